import { ByteWriter } from "../../bytes/writer.js";
import type { DebugInfo, Scope } from "../format/debug-info.js";
import type { ModuleRecord } from "../format/executable.js";
import { encodeInstruction, type OperandValue } from "../format/instructions.js";
import { VOID_REGISTER } from "../format/limits.js";
import { type Code, MNEMONICS } from "./code.js";
import type { Draft, ModuleDraft } from "./draft.js";

/** The standard start-up code: calls `main` in `module`, then exits with status 0. */
export function startupCode(module: string): Uint8Array {
  const writer = new ByteWriter();
  const emit = (mnemonic: string, ...operands: OperandValue[]): void =>
    encodeInstruction(writer, MNEMONICS.get(mnemonic)!, operands);
  emit("load_mod", 0, module);
  emit("load_func", 1, 0, "main");
  emit("call", VOID_REGISTER, 1, []);
  emit("load_const", 2, { type: "Byte", value: 0 });
  emit("exit", 2);
  return writer.written();
}

export interface Layout {
  readonly modules: readonly ModuleRecord[];
  readonly code: Uint8Array;
  readonly debugInfo: DebugInfo;
}

/** Places the start-up code, then each function of `kept` in order, and notes where each statement came from. */
export function layOut({ top, main }: Draft, kept: readonly ModuleDraft[]): Layout {
  const writer = new ByteWriter();
  const files = new Map<string, number>();
  const rows = { address: [] as number[], file: [] as number[], line: [] as number[], column: [] as number[] };
  const scopes: Scope[] = [];

  function place(code: Code): number {
    const start = writer.length;
    writer.bytes(code.bytes);
    scopes.push({ start, end: writer.length, registers: code.registers });
    const { sources, lines, columns } = code;
    for (let i = 0, previous = -1; i < code.count; i++) {
      const source = sources[i];
      const repeated = source === sources[previous] && lines[i] === lines[previous] && columns[i] === columns[previous];
      if (repeated || code.offsetOf(i) === code.offsetOf(i + 1)) continue;
      if (source && !files.has(source.file)) files.set(source.file, files.size);
      rows.address.push(start + code.offsetOf(i));
      rows.file.push(source ? files.get(source.file)! : 0);
      rows.line.push(lines[i]!);
      rows.column.push(columns[i]!);
      previous = i;
    }
    return start;
  }

  if (top) place(top);
  else writer.bytes(startupCode(main));
  const modules = kept.map(({ name, functions }) => ({
    name,
    functions: functions.map(({ name, parameters, captures, code, entry }) => ({
      name,
      parameters,
      captures,
      entry: code ? place(code) : entry!,
    })),
  }));
  return { modules, code: writer.written(), debugInfo: { files: Array.from(files.keys()), rows, scopes } };
}
