import { ByteWriter } from "../../bytes/writer.js";
import type { DebugInfo } from "../format/debug-info.js";
import type { ModuleRecord } from "../format/executable.js";
import { encodeInstruction, type OperandValue } from "../format/instructions.js";
import { VOID_REGISTER } from "../format/limits.js";
import { type Code, MNEMONICS } from "./code.js";
import { DebugInfoWriter } from "./debug-info-writer.js";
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
export function layOut(draft: Draft, kept: readonly ModuleDraft[]): Layout {
  const { top, main } = draft;
  const writer = new ByteWriter();
  const debugInfo = new DebugInfoWriter(draft);

  function place(code: Code): number {
    const start = writer.length;
    writer.bytes(code.bytes);
    debugInfo.add(code, start);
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
  return { modules, code: writer.written(), debugInfo: debugInfo.finish() };
}
