import { WickError } from "../../source/errors.js";
import type { DebugInfo } from "../format/debug-info.js";
import { callFunction } from "../interpreter/calls.js";
import { deliver, raiseIn, runFrames } from "../interpreter/frames.js";
import { finishNative, nativeThrew } from "../interpreter/natives.js";
import { closeWindows, windows } from "../interpreter/registers.js";
import { ExitError, FuelExhausted, MemoryLimit, PluginError, RuntimeError, Timeout } from "../runtime/errors.js";
import { type Frame, STACK_UNIT, Stage } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import { ASYNC_CALL_SIZE } from "../runtime/memory/sizes.js";
import type { Value } from "../runtime/values/values.js";
import { bearableBytes } from "./engine-heap.js";
import { type Holdings, makeRoom } from "./memory.js";
import { type Start, Task } from "./task.js";
import { traceOfError, traceOfFrames } from "./trace.js";

/** Runs a VM's tasks, and acts on the signals that bring their frames to the heap. */
export class Scheduler {
  readonly main = new Task(-1);
  /** The latest call by the host that fuel, time or a promise stopped. */
  interrupted: Task | undefined = undefined;
  /** The task that ran last. Its frames are kept for inspection even if it failed. */
  latest: Task = this.main;
  /** Those that are running, outermost first. There are several when a plugin calls back. */
  readonly running: Task[] = [];
  /** Calls that asynchronous runs are looking after. */
  readonly inFlight = new Set<Task>();
  /** Of the run in progress, on the clock of `performance.now`. */
  deadline = Number.POSITIVE_INFINITY;
  timeout = Number.POSITIVE_INFINITY;
  /** The total fuel that may be used. */
  fuelLimit = Number.POSITIVE_INFINITY;
  /** The total at which `runFor` pauses. */
  fuelShare = Number.POSITIVE_INFINITY;
  /** A task whose call has returned, to use for the next. */
  spare: Task | undefined = undefined;
  /** Called whenever a task stops, for whatever reason. The command flushes its output here. */
  onStop: (() => void) | undefined = undefined;
  /** False while a snapshot's Native objects have no data. */
  measurable = true;
  /** `maxMemory`, or as much of it as the JavaScript heap can bear. */
  readonly memoryLimit: number;

  constructor(
    readonly machine: Machine,
    maxMemory: number,
    readonly debugInfo: DebugInfo | undefined,
  ) {
    this.memoryLimit = Math.min(maxMemory, bearableBytes());
    machine.setRoom(this.memoryLimit);
  }

  /** The frames of every task, as roots for marking. */
  allFrames(): Frame[] {
    const tasks = new Set([this.main, this.interrupted, this.latest, ...this.running, ...this.inFlight]);
    return [...tasks].flatMap((task) => task?.frames ?? []);
  }

  /** All that is live besides the machine's own roots. */
  holdings(inHand: readonly Value[] = []): Holdings {
    const queued = [...this.inFlight].flatMap(({ queued }) => (queued ? [queued.callee, ...queued.args] : []));
    return { frames: this.allFrames(), values: [...inHand, ...queued], bytes: this.inFlight.size * ASYNC_CALL_SIZE };
  }

  setFuel(limit: number, share: number): void {
    this.fuelLimit = limit;
    this.fuelShare = share;
    this.machine.fuelLimit = Math.min(limit, share);
    this.machine.endSlice();
  }

  deadlineFromNow(): number {
    return this.timeout === Number.POSITIVE_INFINITY ? this.timeout : performance.now() + this.timeout;
  }

  /** Runs a task until it is in some other state. It pauses at `pauseAt`, or when the fuel runs out. */
  advance(task: Task, start: Start | undefined, pauseAt: number): void {
    const m = this.machine;
    const outerWindows = windows.top;
    if (this.running.length === 0 && this.latest !== task) {
      if (this.latest.state === "failed") this.latest.frames = [];
      this.latest = task;
    }
    this.running.push(task);
    m.image.running.push(m);
    m.growGlobals();
    m.setPauseAt(pauseAt);
    // The interpreter will meet any signal again, with frames to stop in.
    if (m.fuel <= 0 && !m.refill()) m.clearSignal();
    try {
      let result = this.begin(task, start);
      while (!this.settle(task, result, outerWindows)) result = runFrames(m, task.frames, task.base);
    } catch (thrown) {
      m.spilled = [];
      m.depth = 0;
      m.clearSignal();
      this.fail(task, asFailure(thrown));
    } finally {
      closeWindows(outerWindows);
      m.image.running.pop();
      this.running.pop();
    }
    this.onStop?.();
  }

  /** Why a paused task cannot go on, if a limit is the reason. */
  limitReached(task: Task, deadline: number): WickError | undefined {
    const m = this.machine;
    let limit: WickError | undefined;
    if (task.state === "paused" && m.fuelUsed >= this.fuelLimit) limit = new FuelExhausted();
    else if (performance.now() >= deadline) limit = new Timeout(this.timeout);
    return limit && this.withTrace(limit, task);
  }

  withTrace<E extends WickError>(error: E, task: Task): E {
    error.trace = [...error.trace, ...traceOfFrames(task.frames, this.debugInfo)];
    return error;
  }

  /** Does what the task was stopped in the middle of. */
  private begin(task: Task, start: Start | undefined): Value {
    const m = this.machine;
    const { frames, raised, settlement, state } = task;
    task.state = "running";
    task.atBreak = false;
    if (start) return callFunction(m, task.base + 1, start.callee, start.args);
    if (state === "ready") return callFunction(m, 0, m.image.topLevel, []);
    if (raised) {
      task.raised = undefined;
      m.error = raised;
      this.unwindError(task);
    } else if (settlement) {
      const { fn } = frames.pop()!;
      task.settled = task.settlement = undefined;
      if (settlement.status === "rejected") nativeThrew(m, fn, settlement.reason);
      const value = settlement.status === "fulfilled" ? settlement.value : undefined;
      const result = finishNative(m, task.base + frames.length + 1, fn, value, []);
      if (m.signal <= Signal.Error) deliver(m, frames, result);
      return result;
    }
    return null;
  }

  private unwindError({ frames }: Task): void {
    const m = this.machine;
    m.traceLength = 0;
    m.raise(Signal.Error);
    raiseIn(m, frames);
  }

  /** Acts on the signal that stopped the task. Gives false if the task is to go on at once. */
  private settle(task: Task, result: Value, outerWindows: number): boolean {
    const m = this.machine;
    const { signal } = m;
    const { frames } = task;
    if (signal === Signal.None) {
      if (frames.length > 0) return false;
      task.state = "exited";
      task.result = result;
      return true;
    }
    while (m.spilled.length > 0) frames.push(m.spilled.pop()!);
    m.clearSignal();
    closeWindows(outerWindows);
    switch (signal) {
      case Signal.Error: {
        const error = new RuntimeError(m.error!.errorType, m.error!.message.text);
        error.trace = traceOfError(m, this.debugInfo);
        m.error = null;
        return this.fail(task, error);
      }
      case Signal.Inspect:
        if (!m.observer?.raised?.(m.error!, frames)) {
          this.unwindError(task);
          return this.settle(task, null, outerWindows);
        }
        task.raised = m.error!;
        m.error = null;
        return this.pause(task, true);
      case Signal.Unwind:
        if (m.collector?.due) this.collect(this.holdings());
        return false;
      case Signal.Measure: {
        const refusal = this.makeRoom(m.wanted);
        return refusal !== undefined && this.fail(task, refusal);
      }
      case Signal.Pause:
      case Signal.Break:
        return this.pause(task, signal === Signal.Break);
      case Signal.Await:
        task.awaitPromise(m.promise!);
        m.promise = null;
        task.state = "waiting";
        return true;
      case Signal.Exit:
        if (task !== this.main) return this.fail(task, new ExitError(m.status));
        task.state = "exited";
        task.result = m.status;
        task.frames = [];
        return true;
      case Signal.Fail:
        return this.fail(task, m.failure!);
    }
  }

  makeRoom(wanted: number, held?: readonly Value[]): MemoryLimit | undefined {
    const m = this.machine;
    if (!this.measurable) return new MemoryLimit(`Restoring the snapshot takes more than ${this.memoryLimit} bytes`);
    if (this.latest.state === "failed") this.latest.frames = [];
    const holdings = this.holdings(held);
    // A native function may have objects in hand. And a task whose innermost heap frame is not a running native
    // function has more frames on the native stack.
    const complete =
      m.depth === 0 &&
      this.running
        .slice(0, -1)
        .every(({ frames }) => frames.at(-1)?.fn.native && frames.at(-1)!.address !== Stage.CallingBack);
    if (complete) this.collect(holdings);
    m.measuredPartly = !complete;
    m.nativesUntilClock = 0;
    return makeRoom(m, holdings, complete, wanted, this.memoryLimit);
  }

  private collect({ frames, values }: Holdings): void {
    this.machine.collector?.collect(this.machine, frames, values);
  }

  private pause(task: Task, atBreak: boolean): true {
    task.state = "paused";
    task.atBreak = atBreak;
    return true;
  }

  private fail(task: Task, failure: WickError): true {
    task.state = "failed";
    task.failure = this.withTrace(failure, task);
    return true;
  }
}

/** What a nested call adds to the depth, for the native stack that the plugin and the scheduler use. */
export const NESTED_CALL_DEPTH = 8 * STACK_UNIT;

/** An exception that no signal accounts for comes from the engine's own limits, or from a Native object's hook. */
function asFailure(thrown: unknown): WickError {
  if (thrown instanceof WickError) return thrown;
  if (!(thrown instanceof RangeError)) return new PluginError("A hook of a Native object", thrown);
  return MemoryLimit.ofEngine(thrown);
}
