import type { ConstantName, DebugInfo, GlobalName, RegisterName, Scope } from "../format/debug-info.js";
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
    const constants: ConstantName[] = [];
    for (const { name, home, from, to = code.count } of code.variables) {
      const whole = from === 0 && to >= code.count;
      if (from >= to && !whole) continue;
      const range = whole ? undefined : { start: start + code.offsetOf(from), end: start + code.offsetOf(to) };
      if ("global" in home) globals.push({ name, ...home, ...range });
      else if ("constant" in home) constants.push({ name, ...home, ...range });
      else registers.push({ name, ...home, ...range });
    }
    const end = start + code.offsetOf(code.count);
    const others = { ...(globals.length > 0 && { globals }), ...(constants.length > 0 && { constants }) };
    this.scopes.push({ start, end, registers, ...others, ...code.appearance });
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

  /** A row for each run that has any bytes. */
  private addRows(code: Code, start: number): void {
    const { rows } = this;
    const { runs } = code;
    let offset = 0;
    for (let i = 0; i < runs.length; i++) {
      const { source, line, column, marked } = runs[i]!;
      const end = code.offsetOf(i + 1 < runs.length ? runs[i + 1]!.index : code.count);
      if (end === offset) continue;
      rows.address.push(start + offset);
      rows.file.push(source ? this.fileIndex(source.file) : 0);
      rows.line.push(line);
      rows.column.push(column);
      this.statement.push(marked && source ? 1 : 0);
      offset = end;
    }
  }

  private fileIndex(file: string): number {
    const index = this.files.get(file);
    if (index !== undefined) return index;
    return this.files.set(file, this.files.size).size - 1;
  }
}
