/** What hosts and plugins see of a task. */
import type { StackFrame, WickError } from "../../../source/errors.js";
import type { CandleValue, Data, Input } from "./plugin.js";

/**
 * - `ready`: not started.
 * - `paused`: out of fuel or time, or just woken. It can go on.
 * - `waiting`: for a plugin's promise.
 * - `suspended`: by a native function, until the host wakes it.
 * - `exited`: by `Exit`, or for a call by returning.
 * - `failed`: by an unhandled error, or a limit that it cannot go on from.
 */
export type RunState = "ready" | "running" | StopState | "failed";

/** How a share of fuel can end without an error. */
export type StopState = "paused" | "waiting" | "suspended" | "exited" | "cancelled";

export interface AsyncOptions {
  readonly signal?: AbortSignal | undefined;
}

/** A frame of a stopped task. Compiled code keeps only the registers that it will read again; the rest show as Null. */
export interface InspectedFrame extends StackFrame {
  readonly registers: readonly CandleValue[];
}

/** One call with a stack of its own, which runs only when the host says. The VM keeps it until it ends or is cancelled. */
export interface Task<Result = Data, Argument = Input> {
  /** Unique in its VM, and the same after a snapshot or a reload. The top level is 0. */
  readonly id: number;
  readonly state: RunState;
  /** Any value that the host wants kept and saved with the task, such as the entity that it belongs to. */
  get tag(): Result;
  set tag(value: Argument);
  /** While it is suspended, a copy of what the native function gave to `suspend`. */
  readonly request: Result | undefined;
  /** A copy of what it returned, once it has. */
  readonly result: Result | undefined;
  /** Why it failed or was cancelled. */
  readonly error: WickError | undefined;
  /** Settles when the task ends, whoever runs it. */
  readonly finished: Promise<Result>;
  readonly fuelUsed: number;

  /** Runs it for this much fuel, less what earlier shares overdrew. Throws if it fails. */
  runFor(fuel: number): StopState;
  /** Runs it to its end. Throws whatever keeps it from ending. */
  run(): Result;
  /** Like `run`, but it waits for promises and to be woken, and lets the event loop run every few milliseconds. */
  runAsync(options?: AsyncOptions): Promise<Result>;
  /** Ends its suspension. When it next runs, the native function returns `value`. */
  wake(value?: Argument): void;
  /** Ends its suspension. When it next runs, the native function raises `error`, which the program can catch. */
  wakeWithError(error: Error): void;
  /** Ends it where it is, and frees its frames. Nothing happens if it has already ended. */
  cancel(): void;
  /** Its frames, innermost first. */
  stack(): InspectedFrame[];
}
