/** Finds the variables of the source in a stopped VM, by what the debug information says of where each lives. */
import { type DebugInfo, type LocalName, type RegisterName, rowAt, variablesAt } from "../format/debug-info.js";
import { InstructionDecoder } from "../format/instructions.js";
import { VOID_REGISTER } from "../format/limits.js";
import { type Frame, Stage } from "../runtime/frame.js";
import { readGlobal } from "../runtime/globals.js";
import { TOP_LEVEL } from "../runtime/values/functions.js";
import { type Closure, capturesOf, StringObject, type Value } from "../runtime/values/values.js";
import type { Named, StoppedProgram } from "./language.js";

export interface Local extends Named {
  /** The register that holds it, if one does. */
  readonly register?: number;
}

export function readRegister({ fn, registers }: Frame, register: number): Value {
  return register === 0 && fn.module !== TOP_LEVEL ? fn.module : (registers[register] ?? null);
}

/** A box that has not been made yet holds Null. */
function unbox(held: Value, element: number | undefined): Value {
  if (element === undefined) return held;
  return (Array.isArray(held) ? held[element] : null) ?? null;
}

export function readVariable(frame: Frame, variable: LocalName, { machine }: StoppedProgram): Local {
  const { name } = variable;
  if ("global" in variable) return { name, value: readGlobal(machine, variable.global) };
  if ("constant" in variable) {
    const { constant } = variable;
    return { name, value: typeof constant === "string" ? StringObject.of(constant) : constant };
  }
  const { register, element } = variable;
  const value = unbox(readRegister(frame, register), element);
  return element === undefined ? { name, value, register } : { name, value };
}

/** The named variables of a function and its inline parts, which are given innermost first and so hide its own. */
export function namedLocals(parts: readonly Frame[], program: StoppedProgram): Local[] {
  const locals = new Map<string, Local>();
  for (const frame of parts.toReversed()) {
    if (frame.fn.native || !program.debugInfo) continue;
    for (const variable of variablesAt(program.debugInfo, frame.address)) {
      locals.set(variable.name, readVariable(frame, variable, program));
    }
  }
  return [...locals.values()];
}

/** What a native function's frame holds. */
export function nativeLocals({ registers, address }: Frame): Local[] {
  const calledBack = address === Stage.CallingBack || address === Stage.CalledBack;
  return registers.map((value, i) => ({
    name: calledBack ? ["state", "result"][i]! : `arg${i + 1}`,
    value: value ?? null,
  }));
}

/**
 * As `rN`, the registers without a name that are worth showing: the parameters and captures, those that are not Null,
 * and those that the current instruction reads, since a Null there may be the cause of an error.
 */
export function unnamedLocals(frame: Frame, code: Uint8Array, info: DebugInfo | undefined): Local[] {
  const { fn, address } = frame;
  const names = info ? variablesAt(info, address) : [];
  const named = new Set(names.map((variable) => "register" in variable && variable.register));
  const operands = registersRead(code, address);
  const locals: Local[] = [];
  for (let register = fn.module === TOP_LEVEL ? 0 : 1; register < VOID_REGISTER; register++) {
    const value = readRegister(frame, register);
    const given = register > 0 && register <= fn.parameters + fn.captures;
    if (!named.has(register) && (given || value !== null || operands.includes(register))) {
      locals.push({ name: `r${register}`, value, register });
    }
  }
  return locals;
}

function registersRead(code: Uint8Array, address: number): number[] {
  const { opcode, operands } = new InstructionDecoder(code).at(address);
  return operands.flatMap((operand, i) =>
    ["read", "update", "list"].includes(opcode!.operands[i]!.kind) ? (operand as number | number[]) : [],
  );
}

/** The names of the globals that hold variables which `frame` can see, by variable. Without a frame, all of them. */
export function sharedGlobals(info: DebugInfo | undefined, frame: Frame | undefined): Map<string, string> {
  const row = info && frame && !frame.fn.native ? rowAt(info, frame.address) : -1;
  const here = info?.rows.line[row] ? info.rows.file[row] : undefined;
  const visible = info?.globals?.filter(({ file }) => file === undefined || here === undefined || file === here);
  return new Map(visible?.map(({ name, global }) => [name, global]));
}

/** What a Closure has captured, by the names that its function gives them. One without a name is known by its index. */
export function capturedVariables(closure: Closure, info: DebugInfo | undefined): Named[] {
  const { fn } = closure;
  const names = info && !fn.native ? variablesAt(info, fn.entry) : [];
  return capturesOf(closure).flatMap((held, i) => {
    const variables = names.filter(
      (it): it is RegisterName => "register" in it && it.register === 1 + fn.parameters + i,
    );
    if (variables.length === 0) return { name: `${i}`, value: held };
    return variables.map(({ name, element }) => ({ name, value: unbox(held, element) }));
  });
}
