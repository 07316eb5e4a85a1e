/**
 * The form in which the interpreter runs bytecode. A step is two words. The first packs an opcode with two register
 * slots, `a` and `b`. The second, `c`, is a slot, an integer, a jump target or an index into the routine's constants.
 * An instruction whose operands are all registers keeps its opcode byte and has them in `a`, `b` and `c`.
 */

import type { Machine } from "../runtime/machine.js";
import type { CompiledLoop, FunctionRef, ModuleRef } from "../runtime/values/functions.js";
import type { Value } from "../runtime/values/values.js";

export const enum Step {
  /** a := c */
  LoadInteger = 69,
  /** a := constants[c] */
  LoadValue,
  /** a := constants[c](b), for what is rare or certain to fail. */
  Perform,
  /** Tells the observer about the instruction that follows. */
  Probe,
  /** Goes to c. From here on, a step finishes an instruction or joins two, so a run never pauses at one. */
  Goto,
  /** Counts a backward jump to the `LoopSite` at constants[c], and enters the compiled loop once there is one. */
  Loop,
  /** Like `Perform`, for a jump out of the code. */
  BadJump,
  /** Tells the collector about the object in a. This is a collection point if c is 1. */
  Allocated,
}

export const A_SHIFT = 8;
export const B_SHIFT = 17;
export const SLOT_MASK = 511;
/** Set on a comparison that the next step branches on. */
export const THEN_BRANCH = 1 << 26;

/** Always Null. */
export const NULL_SLOT = 0;
/** Takes the writes that are dropped. */
export const SCRATCH_SLOT = 1;
export const FIRST_REGISTER = 2;

export type Performer = (machine: Machine, operand: Value, depth: number) => Value;

/** For Call, Pcall and NewClosure. */
export interface ListSite {
  readonly slots: readonly number[];
  /** Pcall's error register, or -1. */
  readonly errorSlot: number;
}

/** For LoadFunction, with the outcome of the last lookup. */
export interface LookupSite {
  readonly name: string;
  module: ModuleRef | undefined;
  found: FunctionRef | null;
}

export interface LoopSite {
  readonly head: number;
  readonly target: number;
  /** The loop around this one that no other is around, or this one itself. */
  outermost: LoopSite | undefined;
  /** Interpreted turns. Those of inner loops count for the outermost too. */
  turns: number;
  compiled: CompiledLoop | undefined;
}
