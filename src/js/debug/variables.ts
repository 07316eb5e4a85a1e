/** Which variables a frame of a script shows: its own, and those of its module. */
import type { Named, StoppedProgram } from "../../candle/debug/language.js";
import { readVariable, sharedGlobals } from "../../candle/debug/variables.js";
import { type DebugInfo, type LocalName, locate, scopeAt, variablesAt } from "../../candle/format/debug-info.js";
import type { Frame } from "../../candle/runtime/frame.js";
import { readGlobal } from "../../candle/runtime/globals.js";
import { MARK_PREFIX, MARKS } from "../debug-marks.js";
import { HOLE } from "../runtime/values.js";

/** A variable holds a hole until its declaration has run. */
export function isDeclared({ name, value }: Named): boolean {
  return value !== HOLE && !name.startsWith(MARK_PREFIX);
}

export function isModuleCode(info: DebugInfo, address: number): boolean {
  return scopeAt(info, address)?.registers.some(({ name }) => name === MARKS.module) ?? false;
}

/** The variables that the code at `frame` has in its registers, or borrows: those of a module itself, or the others. */
function ownVariables(frame: Frame, program: StoppedProgram, ofModule: boolean): Named[] {
  const info = program.debugInfo!;
  const { address } = frame;
  const lastAddress = isModuleCode(info, address) ? scopeAt(info, address)!.end : Number.NaN;
  const belongsToModule = ({ end = lastAddress }: LocalName): boolean => end === lastAddress;
  // Parameters come first, then declarations in their order. What is from outside holds throughout, and goes last.
  const rank = (variable: LocalName): number => {
    const register = "register" in variable ? variable.register : Number.MAX_VALUE;
    if (variable.name === "this") return -1;
    return register <= frame.fn.parameters ? 0 : (variable.start ?? Number.MAX_VALUE);
  };
  return variablesAt(info, address)
    .filter((variable) => belongsToModule(variable) === ofModule)
    .sort((a, b) => rank(a) - rank(b))
    .map((variable) => ({ name: variable.name, value: readVariable(frame, variable, program).value }))
    .filter(isDeclared);
}

export function localsOf(frame: Frame, program: StoppedProgram): Named[] {
  return ownVariables(frame, program, false);
}

/** A module's variables that no function uses are in its frame, so they are known only while its code is on the stack. */
export function moduleVariables(frame: Frame | undefined, program: StoppedProgram): Named[] {
  const { machine, frames } = program;
  const info = program.debugInfo!;
  const fileOf = ({ address }: Frame): string | undefined => locate(info, address)?.file;
  const file = frame && fileOf(frame);
  // A module is never called by a script's function, so its frame is the outermost that has a source.
  const outermost = frames.find((it) => !it.fn.native && fileOf(it) !== undefined);
  const inFrame = outermost && (!frame || fileOf(outermost) === file) ? ownVariables(outermost, program, true) : [];
  const shared = Array.from(sharedGlobals(info, frame), ([name, global]) => ({
    name,
    value: readGlobal(machine, global),
  }));
  return [...inFrame, ...shared.filter(isDeclared)];
}
