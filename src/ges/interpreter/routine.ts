/** The decoded form of code, which both tiers work from. */
import type { OpcodeName } from "../format/opcodes.js";
import type { List, Value } from "../runtime/values.js";
import type { Linkage } from "./linkage.js";
import type { Step } from "./steps.js";

export const enum Form {
  /** Does nothing. Staging is this too, since what takes staged values reads them where they are. */
  Skip,
  Jump,
  /** Jumps if `apply` holds for its operand. */
  Branch,
  /** Writes `detail`. */
  Constant,
  /** Writes what `apply` makes of its operands. With a `jump`, it takes that if the result is nothing. */
  Compute,
  /** Writes nothing to all its `targets`. */
  Clear,
  /** Writes an iterator's next item to `target`, or its components to `targets`, and jumps if there is none. */
  Next,
  /** Calls `callee` with its operand, which is a list. */
  Call,
  /** Calls `callee` if the operand is a map, with the arguments that `detail` takes from it. Otherwise as Compute. */
  Convert,
  Parse,
  Return,
}

/** A register, or registers whose values are gathered into a new list. */
export type Operand = number | readonly number[];

// biome-ignore lint/suspicious/noExplicitAny: validation, not the type checker, knows what each operand can hold.
export type Apply = (...operands: any[]) => any;

export const NO_REGISTER = -1;
export const NO_JUMP = -1;

/** What one instruction does. */
export interface Action {
  readonly address: number;
  form: Form;
  /** Set where a tier may take a shortcut of its own for this opcode, instead of calling `apply`. */
  shortcut: OpcodeName | undefined;
  target: number;
  targets: readonly number[] | undefined;
  operands: readonly Operand[];
  apply: Apply | undefined;
  jump: number;
  callee: Routine | undefined;
  /** A call's result is to be a boolean or nothing. */
  isPredicate: boolean;
  /** A constant, or what a shortcut needs. */
  detail: unknown;
  /** How many registers the frame has on arrival. */
  readonly frameSize: number;
}

/** A routine's code. Arrays by address start at the routine's first. */
export interface Body {
  /** An instruction that is never reached has none. */
  readonly actions: readonly (Action | undefined)[];
  /** The most registers that the frame has. */
  readonly size: number;
  /** Staged literals. Operands name them as registers from `size` on. */
  readonly constants: List;
  /** For each address to which some jump leads back, the address of the last such jump. */
  readonly loops: ReadonlyMap<number, number>;
}

/** Gives the result, or `undefined` if it has handed its frames to the interpreter. */
export type Compiled = (...values: Value[]) => Value | undefined;

/** Runs a loop on the interpreter's frame, and leaves the frame at the place where the interpreter is to go on. */
export type CompiledLoop = (frame: Frame) => void;

/** A place at which compiled code hands over to the interpreter. */
export interface Exit {
  readonly routine: Routine;
  readonly address: number;
  /** Fuel is short before the instruction, or its callee has handed over, or it lies outside the compiled loop. */
  readonly reason: "pause" | "call" | "onward";
  /** The registers whose values are handed over. */
  readonly registers: readonly number[];
}

/** Counts the turns of a loop in the interpreter. */
export class Loop {
  heat = 0;
  compiled: CompiledLoop | null = null;
}

/** A handler, function or record constructor. It is decoded when first called. */
export class Routine {
  body: Body | undefined = undefined;
  /** The step that runs from each address on. */
  steps: Step[] = [];
  /** A frame to use again, with nothing in its registers. */
  spare: Frame | null = null;
  /** Calls in the interpreter. */
  heat = 0;
  /** The opcodes that those calls have run in compiled loops. */
  loopOpcodes = 0;
  compiled: Compiled | null = null;

  constructor(
    readonly linkage: Linkage,
    readonly start: number,
    readonly end: number,
    readonly arity: number,
  ) {}
}

/** A call that the interpreter is running, or that is paused. */
export class Frame {
  caller: Frame | null = null;
  /** While its instruction `parse`s a literal with record constructors in it, what is left to make. */
  literal: Generator<[{ readonly entryAddress: number }, List], Value, Value> | null = null;

  constructor(
    readonly routine: Routine,
    /** Besides values, these may hold iterators and builders. */
    readonly registers: Value[],
    /** Where it goes on. In a caller, this is the call. */
    public step: Step,
  ) {}
}
