import type { FunctionRef } from "./values/functions.js";
import type { Value } from "./values/values.js";

/** A call that is not on the native stack: paused, or waiting for the frame above it. */
export class Frame {
  /** The observer has already been told about the instruction at `address`. */
  observed = false;

  /**
   * `address` is the next instruction of the innermost frame, the call instruction of any other, and a `Stage` for a
   * native function. A missing register is Null.
   */
  constructor(
    readonly fn: FunctionRef,
    public address: number,
    public registers: (Value | undefined)[],
  ) {}
}

/** How far a native function has got, and what its frame's registers hold. */
export const enum Stage {
  /** The arguments. */
  NotStarted,
  /** The state that it will be resumed with. */
  CallingBack,
  /** That state, and the callback's result. */
  CalledBack,
  /** The arguments, while its promise is pending. */
  Awaiting,
  /** What it asked the host for, while its task is suspended. */
  Suspended,
  /** The value that the host woke it with. */
  Woken,
  /** The Error that the host woke it with. */
  WokenToFail,
}

/*
 * A depth is one integer that is passed down every call. The low 18 bits count Candle frames. The bits above them
 * estimate the native stack in use, in units of `STACK_UNIT_BYTES`. The whole stays below 2^30, a small integer.
 */
export const STACK_UNIT = 2 ** 18;
export const STACK_UNIT_BYTES = 200;
/** The mask that gives a depth's number of frames. */
export const FRAME_COUNT = STACK_UNIT - 1;
/** From this depth on, frames move to the heap before the next call. */
export const STACK_LOW = 2048 * STACK_UNIT;
/** The highest that `Machine.maxDepth` may be. It leaves the count room for inlined frames. */
export const HIGHEST_MAX_DEPTH = 250_000;
