/** What the decoders turn instructions into. `code.ts` then packs the steps for the interpreter to run. */
import type { OpcodeName } from "../format/opcodes.js";
import type { Machine } from "../runtime/machine.js";
import type { FunctionRef, LoopCode, ModuleRef } from "../runtime/values/functions.js";
import type { Value } from "../runtime/values/values.js";

/** What a step does. Kinds are numbered apart from opcodes, and closely, so that the switch over them is a jump table. */
export const enum Kind {
  /** d := data */
  Load,

  // Fast paths of the instructions of the same names. Where one does not apply, the step does what `Operate` does.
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

  /** d := the `Operation` in data, of a, b and c. */
  Operate,
  /** d := the global whose slot is c */
  LoadGlobal,
  /** The global whose slot is c := a */
  StoreGlobal,
  /** Goes to target. */
  Jump,
  /** Goes to target if a is true, and to next if it is false. A JumpIfNot is this with the two exchanged. */
  Branch,
  /** Returns a. */
  Ret,
  /** d := a(arguments), by the `CallSite` in data. */
  Call,
  /** d := a direct function of a, b and c, by the `CallSite` in data. It stands for several instructions. */
  Direct,
  /**
   * Goes to target, and counts a down. At 0 it reports the turns to the `LoopSite` in data, or runs the compiled loop
   * once there is one. Counting in the step itself spares most turns a look at the site, which is far away in memory.
   */
  Loop,

  /** Goes on at the address in data, in another routine of the same function. */
  Leave,
  /** d := a Closure of a, over the slots that data lists. */
  NewClosure,
  /** d := a copy of data */
  NewString,
  /** d := a function of the module a, by the `LookupSite` in data. */
  LoadFunction,
  /** d := the `Performer` in data, of a. It is for what is rare or certain to fail. */
  Perform,
  /** Tells the observer about the instruction that follows. */
  Probe,
  /** Tells the collector about the object in a. If data is true, the collector may then run. */
  Allocated,
}

/** The instructions that have a fast path. Any other whose operands are all registers becomes `Kind.Operate`. */
export const FAST_KINDS: Partial<Record<OpcodeName, Kind>> = {
  Mov: Kind.Mov,
  Add: Kind.Add,
  Sub: Kind.Sub,
  Mul: Kind.Mul,
  Div: Kind.Div,
  Mod: Kind.Mod,
  Inc: Kind.Inc,
  Dec: Kind.Dec,
  Eq: Kind.Eq,
  Ne: Kind.Ne,
  Lt: Kind.Lt,
  Lte: Kind.Lte,
  Gt: Kind.Gt,
  Gte: Kind.Gte,
  Not: Kind.Not,
  ArrayLen: Kind.ArrayLen,
  ArrayGet: Kind.ArrayGet,
  ArraySet: Kind.ArraySet,
  ArrayInsert: Kind.ArrayInsert,
  BufferGet: Kind.BufferGet,
  BufferSet: Kind.BufferSet,
};

/** The most instructions that one step stands for. */
export const HIGHEST_COST = 4;

/** How many turns a `Kind.Loop` counts before it reports them. */
export const TURNS_PER_REPORT = 64;

export class Step {
  /** What runs after it, unless it jumps or ends the call. */
  next: Step | null = null;
  /** Where a jump goes. In a step that may give a Bool, it is the `Branch` on that result if one comes next. */
  target: Step | null = null;
  /** Its place in the packed code. */
  position = 0;

  /**
   * `d` is the slot that it writes, and `a`, `b` and `c` are those that it reads. `cost` is its fuel: the number of
   * instructions that it stands for, from `address` on. A run never pauses at a step that is free.
   */
  constructor(
    readonly kind: Kind,
    public cost: number,
    readonly d: number,
    readonly a: number,
    readonly b: number,
    readonly c: number,
    readonly data: unknown,
    readonly address: number,
  ) {}
}

export type Performer = (machine: Machine, operand: Value, depth: number) => Value;

/** For LoadFunction, with the outcome of the last lookup. */
export interface LookupSite {
  readonly name: string;
  module: ModuleRef | undefined;
  found: FunctionRef | null;
}

export interface LoopSite {
  /** The address that the loop jumps back to. */
  readonly head: number;
  /** The loop around this one that no other is around, or this one itself. */
  outermost: LoopSite | undefined;
  /** Interpreted turns. Those of inner loops count for the outermost too. */
  turns: number;
  compiled: LoopCode | undefined;
}
