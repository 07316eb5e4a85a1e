/**
 * The form in which the interpreter runs bytecode. A step is two words. The first packs a `Step`, two register slots
 * `a` and `b`, and the step's cost in fuel. The second, `c`, is a slot, an integer, a position in the code or an index
 * into the routine's constants. Steps are numbered apart from opcodes, and closely, so that the switch over them is a
 * jump table.
 */

import type { OpcodeName } from "../format/opcodes.js";
import { STACK_UNIT } from "../runtime/frame.js";
import type { Machine } from "../runtime/machine.js";
import type { FunctionRef, LoopCode, ModuleRef } from "../runtime/values/functions.js";
import type { Value } from "../runtime/values/values.js";

export const enum Step {
  /** a := c */
  LoadInteger,
  /** a := constants[c] */
  LoadValue,

  // These are fast paths of the instructions of the same names. They have the destination and then the inputs in a, b
  // and c, or only the inputs if nothing is written.
  Mov,
  Add,
  Sub,
  Mul,
  Div,
  Mod,
  Inc,
  Dec,
  Eq,
  Ne,
  Lt,
  Lte,
  Gt,
  Gte,
  Not,
  ArrayLen,
  ArrayGet,
  ArraySet,
  ArrayInsert,
  BufferGet,
  BufferSet,

  /** a := the global in slot c */
  LoadGlobal,
  /** The global in slot c := a */
  StoreGlobal,
  /** Goes to c. It is free where it only joins two runs of steps. */
  Jump,
  /** Goes to c if a is true. */
  JumpIf,
  JumpIfNot,
  /** Returns a. */
  Ret,
  /** a := b(arguments), by the `CallSite` at constants[c]. */
  Call,
  /** a := a direct function of b and more, by the `CallSite` at constants[c]. It stands for several instructions. */
  Direct,
  /** Counts a backward jump to the `LoopSite` at constants[c], and enters the compiled loop once there is one. */
  Loop,
  /** Goes on at the address c, in another routine of the same function. */
  Leave,

  /** a := the operation of any other opcode, whose byte and further inputs are packed in c. */
  Operate,
  /** a := a Closure of b over the slots in constants[c]. */
  NewClosure,
  /** a := a copy of constants[c] */
  NewString,
  /** a := a function of the module b, by the `LookupSite` at constants[c]. */
  LoadFunction,
  /** a := constants[c](b), for what is rare or certain to fail. */
  Perform,
  /** Tells the observer about the instruction that follows. */
  Probe,
  /** Tells the collector about the object in a. This is a collection point if c is 1. */
  Allocated,
}

/** The instructions that have a fast path. Any other whose operands are all registers becomes `Step.Operate`. */
export const FAST_STEPS: Partial<Record<OpcodeName, Step>> = {
  Mov: Step.Mov,
  Add: Step.Add,
  Sub: Step.Sub,
  Mul: Step.Mul,
  Div: Step.Div,
  Mod: Step.Mod,
  Inc: Step.Inc,
  Dec: Step.Dec,
  Eq: Step.Eq,
  Ne: Step.Ne,
  Lt: Step.Lt,
  Lte: Step.Lte,
  Gt: Step.Gt,
  Gte: Step.Gte,
  Not: Step.Not,
  ArrayLen: Step.ArrayLen,
  ArrayGet: Step.ArrayGet,
  ArraySet: Step.ArraySet,
  ArrayInsert: Step.ArrayInsert,
  BufferGet: Step.BufferGet,
  BufferSet: Step.BufferSet,
};

export const STEP_MASK = 255;
export const SLOT_BITS = 9;
export const SLOT_MASK = 511;
export const A_SHIFT = 8;
export const B_SHIFT = 17;
/** Set on a step that may give a Bool, if the next step branches on its result. */
export const THEN_BRANCH = 1 << 26;
/** The cost is the number of instructions that a step stands for. A run never pauses at a step that is free. */
export const COST_SHIFT = 27;
export const HIGHEST_COST = 4;

/** What a call adds to the depth: one frame, and the native stack that the interpreter uses for it. */
export const CALL_DEPTH = 1 + 4 * STACK_UNIT;

/** Always Null. */
export const NULL_SLOT = 0;
/** Takes the writes that are dropped. */
export const SCRATCH_SLOT = 1;
export const FIRST_REGISTER = 2;

export type Performer = (machine: Machine, operand: Value, depth: number) => Value;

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
  compiled: LoopCode | undefined;
}
