import { MAX_FRAMES } from "../format/limits.js";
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
}

/*
 * A depth is one integer that is passed down every call. The low 11 bits count Candle frames, and the rest estimate
 * the native stack in use, in units of 200 bytes. One mask tests both against their limits.
 */
export const FRAME_COUNT = 2 * MAX_FRAMES - 1;
export const FRAMES_FULL = MAX_FRAMES;
export const STACK_UNIT = 2 * MAX_FRAMES;
export const STACK_LOW = 2048 * STACK_UNIT;
