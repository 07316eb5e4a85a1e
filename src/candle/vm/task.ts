import type { WickError } from "../../source/errors.js";
import type { Frame } from "../runtime/frame.js";
import type { Callable, ErrorObject, Value } from "../runtime/values/values.js";

/**
 * - `ready`: not started.
 * - `paused`: out of fuel or time, and can go on.
 * - `waiting`: for a plugin's promise.
 * - `exited`: by `Exit`, or for a call by returning.
 * - `failed`: by an unhandled error, or a limit that it cannot go on from.
 */
export type RunState = "ready" | "running" | "paused" | "waiting" | "exited" | "failed";

/** A call that has not begun. */
export interface Start {
  readonly callee: Callable;
  readonly args: Value[];
}

/** One stack of calls: the program's top level, or a call by the host. */
export class Task {
  state: RunState = "ready";
  /** Outermost first. While it runs, only those that are on the heap. */
  frames: Frame[] = [];
  /** What the call returned, or the exit status. */
  result: Value = null;
  failure: WickError | undefined = undefined;
  /** An observer stopped at this error, which is raised when the task goes on. */
  raised: ErrorObject | undefined = undefined;
  /** An observer asked for the pause. */
  atBreak = false;
  /** Resolves when the promise that it waits for has settled, as `settlement` then tells. */
  settled: Promise<void> | undefined = undefined;
  settlement: PromiseSettledResult<unknown> | undefined = undefined;
  /** An asynchronous run is looking after it. */
  claimed = false;
  /** The call that it will make when its turn comes. */
  queued: Start | undefined = undefined;

  /** `base` is the depth under its outermost frame. The top level is not a frame that counts, so there it is -1. */
  constructor(readonly base: number) {}

  awaitPromise(promise: PromiseLike<unknown>): void {
    this.settled = Promise.allSettled([promise]).then(([settlement]) => {
      this.settlement = settlement;
    });
  }
}
