/**
 * What a source language tells the debugger: how its values look, and what its expressions mean. A language reads the
 * runtime's own values. It must not change them, run the program's code, or use fuel or the VM's memory, so that a
 * program does the same whatever is looked at. `candle-language.ts` is the default, and an example.
 */
import type { DebugInfo } from "../format/debug-info.js";
import type { Machine } from "../runtime/machine.js";
import type { HeapObject, Value } from "../runtime/values/values.js";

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
}

export interface StoppedProgram {
  readonly machine: Machine;
  readonly debugInfo: DebugInfo | undefined;
  /** The id that the debugger shows for an object. */
  idOf(object: HeapObject): number;
}

/** Gives the value of a name in the frame that is being looked at, or `undefined` if there is no such variable. */
export type LookUp = (name: string) => Value | undefined;

/** Throws a `UsageError` if it has no value, as when a name is unknown. */
export type Expression = (lookUp: LookUp, program: StoppedProgram) => Value;
