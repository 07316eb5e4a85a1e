import type { DebugInfo, GlobalName, RegisterName, Scope } from "../format/debug-info.js";
import type { Code } from "./code.js";
import type { Draft } from "./draft.js";

/** Collects the debug information of a program as its code is placed, in address order. */
export class DebugInfoWriter {
  private readonly files = new Map<string, number>();
  private readonly rows = {
    address: [] as number[],
    file: [] as number[],
    line: [] as number[],
    column: [] as number[],
  };
  private readonly statement: number[] = [];
  private readonly scopes: Scope[] = [];

  constructor(private readonly draft: Draft) {}

  /** `start` is the address that the code was given. */
  add(code: Code, start: number): void {
    this.addRows(code, start);
    const registers: RegisterName[] = [];
    const globals: GlobalName[] = [];
    for (const { name, home, from, to = code.count } of code.variables) {
      const whole = from === 0 && to >= code.count;
      if (from >= to && !whole) continue;
      const range = whole ? undefined : { start: start + code.offsetOf(from), end: start + code.offsetOf(to) };
      if ("global" in home) globals.push({ name, ...home, ...range });
      else registers.push({ name, ...home, ...range });
    }
    const end = start + code.offsetOf(code.count);
    this.scopes.push({ start, end, registers, ...(globals.length > 0 && { globals }), ...code.appearance });
  }

  /** An optional field that would say nothing is left out. */
  finish(): DebugInfo {
    const { rows, statement, scopes } = this;
    const { language, texts, hiddenModules } = this.draft;
    const globals = this.draft.globals.map(({ file, ...names }) =>
      file === undefined ? names : { ...names, file: this.fileIndex(file) },
    );
    const files = [...this.files.keys()];
    return {
      files,
      rows: statement.includes(1) ? { ...rows, statement } : rows,
      scopes,
      ...(language !== undefined && { language }),
      ...(texts.size > 0 && { texts: files.map((file) => texts.get(file) ?? null) }),
      ...(globals.length > 0 && { globals }),
      ...(hiddenModules.size > 0 && { hiddenModules: [...hiddenModules] }),
    };
  }

  /** A row begins wherever the position changes or a statement of the source starts. */
  private addRows(code: Code, start: number): void {
    const { rows } = this;
    const { sources, lines, columns, statementStarts } = code;
    let previous = -1;
    let nextStart = 0;
    for (let i = 0; i < code.count; i++) {
      const source = sources[i];
      const startsStatement = nextStart < statementStarts.length && statementStarts[nextStart] === i;
      if (startsStatement) nextStart++;
      const samePosition =
        previous >= 0 &&
        columns[i] === columns[previous] &&
        lines[i] === lines[previous] &&
        source === sources[previous];
      if ((samePosition && !startsStatement) || code.offsetOf(i) === code.offsetOf(i + 1)) continue;
      rows.address.push(start + code.offsetOf(i));
      rows.file.push(source ? this.fileIndex(source.file) : 0);
      rows.line.push(lines[i]!);
      rows.column.push(columns[i]!);
      this.statement.push(startsStatement && source ? 1 : 0);
      previous = i;
    }
  }

  private fileIndex(file: string): number {
    const index = this.files.get(file);
    if (index !== undefined) return index;
    return this.files.set(file, this.files.size).size - 1;
  }
}
