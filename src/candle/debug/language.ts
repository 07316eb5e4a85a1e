/**
 * What a source language tells the debugger: how its values look, and what its expressions mean. A language reads the
 * runtime's own values. It must not change them, run the program's code, or use fuel or the VM's memory, so that a
 * program does the same whatever is looked at. `candle-language.ts` is the default, and an example.
 */
import type { DebugInfo } from "../format/debug-info.js";
import type { Frame } from "../runtime/frame.js";
import type { Machine } from "../runtime/machine.js";
import type { ErrorObject, HeapObject, Value } from "../runtime/values/values.js";
import type { Program } from "../vm/index.js";

export interface Language {
  /** The `language` of the debug information that it is for. */
  readonly name: string;
  show(value: Value, program: StoppedProgram): Shown;
  /** An object's children from `start` up to but not including `end`, which may be past the last. */
  children(object: HeapObject, start: number, end: number, program: StoppedProgram): Named[];
  /** Throws a `UsageError` if the text is not an expression that the language can evaluate. */
  parse(text: string): Expression;
  /** Whether a breakpoint whose condition has this value stops the program. */
  isTrue(value: Value): boolean;
  /** In place of the variables that the debug information gives for a frame. */
  locals?(frame: Frame, program: StoppedProgram): Named[];
  /** In place of the variables in globals that a frame sees, or without a frame, all of them. */
  globals?(frame: Frame | undefined, program: StoppedProgram): Named[];
  flow?(program: Program): Flow;
}

/** How control moves in a language, where Candle's own calls and errors do not show it. */
export interface Flow {
  /** The addresses at which the source itself asks for a pause. */
  readonly pauses: readonly number[];
  readonly suspensions: readonly Suspension[];
  /** For a frame of a function that has suspensions: a value that is the same whenever that one call is running. */
  callOf(frame: Frame): Value;
  /** `frame` is the hidden one to which a call has returned. Gives the suspended call that was waiting for it, if any. */
  waiterOf(frame: Frame): SuspendedCall | undefined;
  /** Whether the source has something that will handle an error raised under `frames`, which are outermost first. */
  catches(frames: readonly Frame[]): boolean;
  /** An error as the language names it. */
  nameError(error: ErrorObject): { readonly type: string; readonly message: string };
}

export interface SuspendedCall {
  /** What `callOf` gives for it. */
  readonly call: Value;
  readonly resumes: number;
}

/** A place where a call leaves the stack, to be resumed later in another frame. */
export interface Suspension {
  /** The address of its Ret, and the one from which it goes on with its variables in place. */
  readonly leaves: number;
  readonly resumes: number;
  /** Its caller does not go on in its stead, as at an `await`, so every kind of step waits for it to resume. */
  readonly waits: boolean;
}

export interface Shown {
  readonly type: string;
  /** One short line, safe for a terminal. It should take little time, however large the value. */
  readonly text: string;
  /** How many children an object has. */
  readonly children: number;
}

export interface Named {
  readonly name: string;
  readonly value: Value;
  /** For a child: what follows an expression for its parent to make one for it, such as `.x` or `[0]`. */
  readonly access?: string;
}

export interface StoppedProgram {
  readonly machine: Machine;
  readonly debugInfo: DebugInfo | undefined;
  /** Outermost first. */
  readonly frames: readonly Frame[];
  /** The id that the debugger shows for an object. */
  idOf(object: HeapObject): number;
}

/** Gives the value of a name in the frame that is being looked at, or `undefined` if there is no such variable. */
export type LookUp = (name: string) => Value | undefined;

/** Throws a `UsageError` if it has no value, as when a name is unknown. */
export type Expression = (lookUp: LookUp, program: StoppedProgram) => Value;
