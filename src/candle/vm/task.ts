import type { WickError } from "../../source/errors.js";
import { Frame, Stage } from "../runtime/frame.js";
import type { RunState } from "../runtime/host/task.js";
import type { Callable, ErrorObject, Value } from "../runtime/values/values.js";

/** A call that has not begun. */
export interface Start {
  readonly callee: Callable;
  readonly args: Value[];
}

/** What stops an asynchronous run, and with it the calls that its native functions make. */
export interface Bounds {
  /** On the clock of `performance.now`. */
  readonly deadline: number;
  readonly signal: AbortSignal | undefined;
}

/** One stack of calls: the program's top level, a call by the host, or what `vm.start` made. */
export class Task {
  /** -1 until the scheduler keeps it. A call that returns at once never needs one. */
  id = -1;
  state: RunState = "ready";
  /** The call that it will make when it first runs. The top level has none. */
  start: Start | undefined = undefined;
  /** Outermost first. While it runs, only those that are on the heap. */
  frames: Frame[] = [];
  /** How many of `frames` have been counted against the memory limit. */
  countedFrames = 0;
  /** What the call returned, or the exit status. */
  result: Value = null;
  failure: WickError | undefined = undefined;
  /** The host's own value. */
  tag: Value = null;
  fuelUsed = 0;
  /** What its last share of fuel overdrew, less what has been paid since. */
  debt = 0;
  /** It is a `call` or a `callAsync`, for which `resume` may be used. */
  isCall = false;

  /** An observer stopped at this error, which is raised when the task goes on. */
  raised: ErrorObject | undefined = undefined;
  /** An observer asked for the pause. */
  atBreak = false;
  /** How the promise that it waits for has settled. */
  settlement: PromiseSettledResult<unknown> | undefined = undefined;
  /** A script's stand-ins for the host's promises that it has yet to take in. They are live, and no snapshot can hold them. */
  promised: ReadonlySet<Value> | undefined = undefined;

  /** An asynchronous run is looking after it. */
  claimed = false;
  /** Of the asynchronous run that had it last. */
  bounds: Bounds | undefined = undefined;
  /** Behind `PluginContext.signal`. */
  stopper: AbortController | undefined = undefined;
  /** Called once, when it stops waiting, is woken or is cancelled. */
  onChange: (() => void) | undefined = undefined;
  /** Called once, when it ends. */
  onEnd: (() => void) | undefined = undefined;
  /** The `TaskHandle` through which the host sees it, once it has asked. */
  handle: object | undefined = undefined;

  /** `base` is the depth under its outermost frame. The top level is not a frame that counts, so there it is -1. */
  constructor(readonly base: number) {}

  /** Makes a call that has returned into a new one. */
  restart(start: Start): this {
    this.state = "ready";
    this.start = start;
    this.result = null;
    this.fuelUsed = this.countedFrames = 0;
    return this;
  }

  get hasEnded(): boolean {
    const { state } = this;
    return state === "exited" || state === "failed" || state === "cancelled";
  }

  get canAdvance(): boolean {
    const { state } = this;
    return state === "ready" || state === "paused" || (state === "waiting" && this.settlement !== undefined);
  }

  /** What a suspended task's native function gave to `suspend`. */
  get request(): Value | undefined {
    return this.state === "suspended" ? this.frames.at(-1)!.registers[0] : undefined;
  }

  /** Gives a promise that resolves when this one has settled. */
  awaitPromise(promise: PromiseLike<unknown>): Promise<void> {
    const frame = this.frames.at(-1);
    const settle = (settlement: PromiseSettledResult<unknown>): void => {
      if (this.state !== "waiting" || this.frames.at(-1) !== frame) return;
      this.settlement = settlement;
      this.changed();
    };
    this.state = "waiting";
    return Promise.resolve(promise).then(
      (value) => settle({ status: "fulfilled", value }),
      (reason) => settle({ status: "rejected", reason }),
    );
  }

  /** Stops waiting for a promise, so that the task can be saved. It will call the same native function again. */
  forgetWait(): void {
    if (this.state !== "waiting") return;
    const { fn, registers } = this.frames.pop()!;
    this.frames.push(new Frame(fn, Stage.NotStarted, registers));
    this.settlement = undefined;
    this.state = "paused";
  }

  get settled(): Promise<void> {
    return new Promise((resolve) => {
      if (this.canAdvance) resolve();
      else this.onChange = resolve;
    });
  }

  /** Ends a suspension. The value stays in the native function's frame until the task runs, so it can be saved. */
  wake(stage: Stage.Woken | Stage.WokenToFail, value: Value): void {
    const frame = this.frames.at(-1)!;
    frame.address = stage;
    frame.registers = [value];
    this.state = "paused";
    this.changed();
  }

  /** Sets the state of a task whose frames have just been put on the heap, or read from a snapshot. */
  stopInFrames(): void {
    const { fn, address } = this.frames.at(-1)!;
    this.state = fn.native && address === Stage.Suspended ? "suspended" : "paused";
  }

  /** Tells the native functions that have asked for a signal that their work is no longer awaited. */
  stopPlugins(reason: unknown): void {
    const { stopper } = this;
    this.stopper = undefined;
    stopper?.abort(reason);
  }

  changed(): void {
    const { onChange } = this;
    this.onChange = undefined;
    onChange?.();
  }
}
