import { WickError } from "../../source/errors.js";
import { setTrace } from "../../source/stack.js";
import type { DebugInfo } from "../format/debug-info.js";
import { callFunction } from "../interpreter/calls.js";
import { deliver, raiseIn, runFrames } from "../interpreter/frames.js";
import { nativeThrew, settleNative } from "../interpreter/natives.js";
import {
  Cancelled,
  ExitError,
  FuelExhausted,
  InternalError,
  MemoryLimit,
  type RuntimeError,
  Timeout,
} from "../runtime/errors.js";
import { type Frame, Stage } from "../runtime/frame.js";
import { qualifiedName } from "../runtime/host/parameters.js";
import { type Machine, Signal } from "../runtime/machine.js";
import { frameSize } from "../runtime/memory/sizes.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import type { Value } from "../runtime/values/values.js";
import { bearableBytes, RESERVE } from "./engine-heap.js";
import { notePromise } from "./late-calls.js";
import { type Holdings, makeRoom } from "./memory.js";
import type { Slots } from "./slots.js";
import type { Task } from "./task.js";
import { TASK_SIZE, TaskList } from "./task-list.js";
import { traceOfFrames, unhandledError } from "./trace.js";

/** In place of a deadline: the timeout runs from the end of the first slice of fuel, which a short call never reaches. */
export const FROM_FIRST_SLICE = -1;

/** How a language keeps in order the state that its own code shares between tasks. */
export interface SharedState {
  /** Whether a task is in the middle of changing it. The task then overdraws until it is not, within a bound. */
  isChanging(innermost: Frame): boolean;
  /** These two surround each run of a task that no other is running. */
  enter(task: Task): void;
  leave(task: Task): void;
  /** A task that was not running has been cancelled. */
  forget(task: Task): void;
}

/** The most fuel by which a task puts off a pause to finish such a change. Any executable can claim to be making one. */
const GRACE_FUEL = 200;

/** Runs a VM's tasks, and acts on the signals that bring their frames to the heap. */
export class Scheduler {
  readonly tasks = new TaskList();
  readonly main = this.tasks.main;
  /** The task that ran last. Its frames are kept for inspection even if it failed. */
  latest: Task = this.main;
  /** Milliseconds for each run or call. */
  timeout = Number.POSITIVE_INFINITY;
  /** Names the function that a task has stopped in, for a message. A language can hide its own plugin here. */
  nameOfNative: (fn: FunctionRef) => string = qualifiedName;
  slots: Slots | undefined = undefined;
  sharedState: SharedState | undefined = undefined;
  /** Those that are running, outermost first. There are several when a plugin calls back. */
  readonly running: Task[] = [];
  private knownDeadline = Number.POSITIVE_INFINITY;
  /** The total fuel that may be used. */
  private fuelLimit = Number.POSITIVE_INFINITY;
  /** The total at which `runFor` pauses. */
  private fuelShare = Number.POSITIVE_INFINITY;
  /** The total at which the running task pauses wherever it is, once it has put off a pause. */
  private graceEnd = Number.POSITIVE_INFINITY;
  private onStop: (() => void) | undefined = undefined;
  /** False while a snapshot's Native objects have no data. */
  private measurable = true;

  constructor(
    readonly machine: Machine,
    private readonly maxMemory: number,
    readonly debugInfo: DebugInfo | undefined,
    private readonly explain: (error: RuntimeError) => RuntimeError = (error) => error,
  ) {
    const first = Math.min(maxMemory, RESERVE);
    machine.setRoom(first, () => this.memoryLimit - first);
  }

  /** `maxMemory`, or as much of it as the JavaScript heap can bear. Finding that out first takes milliseconds in Node. */
  get memoryLimit(): number {
    return this.maxMemory <= RESERVE ? this.maxMemory : Math.min(this.maxMemory, bearableBytes());
  }

  isWithinLimit(bytes: number): boolean {
    return bytes <= this.maxMemory && (bytes <= RESERVE || bytes <= bearableBytes());
  }

  /** Of the run in progress, or of the latest, on the clock of `performance.now`. */
  get deadline(): number {
    this.machine.startClock();
    return this.knownDeadline;
  }

  private readonly startClock = (): void => {
    this.knownDeadline = this.deadlineFromNow();
    this.machine.setPauseAt(this.knownDeadline);
  };

  get isRunning(): boolean {
    return this.running.length > 0;
  }

  /** The task that the host is running, whatever calls its native functions are making. */
  get current(): Task | undefined {
    return this.running[0];
  }

  /** Whether a native function's own call into the program is what is running. */
  get isNested(): boolean {
    return this.running.length > 1;
  }

  /** Has `listener` called whenever a task stops, for whatever reason. The command flushes its output there. */
  whenStopped(listener: () => void): void {
    this.onStop = listener;
  }

  /** Makes the running task pause within about this time. Whatever is running it then goes on, or returns "paused". */
  pauseWithin(milliseconds: number): void {
    this.machine.startClock();
    if (this.isRunning) this.machine.setPauseAt(Math.min(this.machine.pauseAt, performance.now() + milliseconds));
  }

  /** Negative while an overdraft has not been paid. */
  get fuelLeft(): number {
    return this.fuelLimit - this.machine.fuelUsed;
  }

  set fuelLeft(amount: number) {
    this.fuelLimit = this.machine.fuelUsed + amount;
    this.pauseAtFuel(this.fuelShare);
  }

  /** Makes tasks pause once the VM has used this much fuel in all. Gives the figure that this replaces. */
  pauseAtFuel(total: number): number {
    const { machine, fuelShare } = this;
    const limit = Math.min(this.fuelLimit, total);
    this.fuelShare = total;
    if (limit !== machine.fuelLimit) {
      machine.fuelLimit = limit;
      machine.endSlice();
    }
    return fuelShare;
  }

  deadlineFromNow(): number {
    return this.timeout === Number.POSITIVE_INFINITY ? this.timeout : performance.now() + this.timeout;
  }

  /** Holds on to a task until it ends. */
  keep(task: Task): void {
    if (task.id >= 0 || task.hasEnded) return;
    this.tasks.add(task);
    this.machine.charge(TASK_SIZE);
  }

  /** Makes a task from a snapshot the latest call that stopped short. */
  restoreInterrupted(call: Task): void {
    call.isCall = true;
    this.tasks.noteInterrupted(call);
    this.latest = call;
  }

  /** Ends a task where it is. One that is running ends when its native function returns. */
  cancel(task: Task): void {
    if (task.hasEnded) return;
    if (task.state === "running") {
      this.machine.overriding ??= new Cancelled();
      return;
    }
    this.sharedState?.forget(task);
    this.fail(task, new Cancelled());
    task.changed();
  }

  /** Runs a task until it is in some other state. It pauses at `pauseAt`, or when the fuel runs out. */
  advance(task: Task, deadline = this.deadline, pauseAt = deadline): void {
    const m = this.machine;
    const { fuelUsed } = m;
    const shared = this.isRunning ? undefined : this.sharedState;
    if (!this.isRunning && this.latest !== task) {
      this.forgetFailedFrames();
      this.latest = task;
    }
    this.knownDeadline = deadline;
    this.running.push(task);
    m.image.running.push(m);
    m.growGlobals();
    this.graceEnd = Number.POSITIVE_INFINITY;
    if (deadline === FROM_FIRST_SLICE) m.deferClock(this.startClock);
    else m.setPauseAt(pauseAt);
    // The interpreter will meet any signal again, with frames to stop in.
    if (m.fuel <= 0 && !m.refill()) m.clearSignal();
    try {
      shared?.enter(task);
      let result = this.begin(task);
      while (!this.settle(task, result)) result = runFrames(m, task.frames, task.base);
    } catch (thrown) {
      m.spilled = [];
      m.depth = 0;
      m.clearSignal();
      this.fail(task, asFailure(thrown));
    } finally {
      m.image.running.pop();
      this.running.pop();
      task.fuelUsed += m.fuelUsed - fuelUsed;
    }
    shared?.leave(task);
    this.onStop?.();
  }

  /** Why an unfinished task cannot go on, if a limit is the reason. */
  limitReached(task: Task, deadline: number): WickError | undefined {
    let limit: WickError | undefined;
    if (task.state === "paused" && this.fuelLeft <= 0) limit = new FuelExhausted();
    else if (deadline !== Number.POSITIVE_INFINITY && performance.now() >= deadline) limit = new Timeout(this.timeout);
    return limit && this.withTrace(limit, task);
  }

  withTrace<E extends WickError>(error: E, task: Task): E {
    return setTrace(error, [...error.trace, ...traceOfFrames(task.frames, this.debugInfo)]);
  }

  /** The frames of every task, as roots for marking. */
  allFrames(): readonly Frame[] {
    return this.holdings().frames;
  }

  /** All that is live besides the machine's own roots. */
  holdings(inHand: readonly Value[] = []): Holdings {
    const frames: Frame[] = [];
    const values = [...inHand];
    const bytes = this.tasks.gather([this.latest, ...this.running], frames, values);
    return { frames, values, bytes: bytes + (this.slots?.gather(values) ?? 0) };
  }

  /** Measures the live data, with `held` as part of it. Gives an error unless `wanted` more bytes will fit. */
  makeRoom(wanted: number, held: readonly Value[], pauseAt?: number): MemoryLimit | undefined {
    const m = this.machine;
    if (!this.measurable) return new MemoryLimit(`Restoring the snapshot takes more than ${this.memoryLimit} bytes`);
    this.forgetFailedFrames();
    const holdings = this.holdings(held);
    // A running native function may have objects in hand, which no measurement can see.
    const complete = m.depth === 0 && this.running.slice(0, -1).every(hasAllFramesOnHeap);
    if (complete) this.collect(holdings);
    m.measuredPartly = !complete;
    m.nativesUntilClock = 0;
    return makeRoom(m, holdings, complete, wanted, this.memoryLimit, pauseAt);
  }

  /** Runs `action` while the heap is not fit to be measured. It gets an allowance of its own, of the whole limit. */
  withoutMeasuring(action: () => void): void {
    this.machine.setRoom(this.memoryLimit);
    this.measurable = false;
    action();
    this.measurable = true;
  }

  private forgetFailedFrames(): void {
    if (this.latest.state === "failed") this.latest.frames = [];
  }

  /** Starts the task, or does what it was stopped in the middle of. */
  private begin(task: Task): Value {
    const m = this.machine;
    const { frames, raised, settlement, start, state } = task;
    task.state = "running";
    task.atBreak = false;
    if (start) {
      task.start = undefined;
      return callFunction(m, task.base + 1, start.callee, start.args);
    }
    if (state === "ready") return callFunction(m, 0, m.image.topLevel, []);
    if (raised) {
      task.raised = undefined;
      m.error = raised;
      this.unwindError(task);
    } else if (settlement) {
      const { fn } = frames.pop()!;
      task.settlement = undefined;
      if (settlement.status === "rejected") nativeThrew(m, fn, settlement.reason);
      const value = settlement.status === "fulfilled" ? settlement.value : undefined;
      const result = settleNative(m, task.base + frames.length + 1, fn, value, []);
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
  private settle(task: Task, result: Value): boolean {
    const m = this.machine;
    const { signal } = m;
    const { frames } = task;
    if (signal === Signal.None) return frames.length === 0 && this.exit(task, result);
    while (m.spilled.length > 0) frames.push(m.spilled.pop()!);
    m.clearSignal();
    switch (signal) {
      case Signal.Error:
        return this.fail(task, this.explain(unhandledError(m, this.debugInfo)));
      case Signal.Inspect:
        if (!m.observer?.raised?.(m.error!, frames)) {
          this.unwindError(task);
          return this.settle(task, null);
        }
        task.raised = m.error!;
        m.error = null;
        return this.pause(task, true);
      case Signal.Unwind:
        if (m.collector?.due) this.collect(this.holdings());
        return false;
      case Signal.Measure: {
        m.startClock();
        const refusal = this.makeRoom(m.wanted, [], this.mayPause(task) ? m.pauseAt : undefined);
        if (refusal) return this.fail(task, refusal);
        // Room that is still negative means that the clock has stopped the measurement. It goes on after the pause.
        return m.room < 0 && this.pause(task, false);
      }
      case Signal.Pause:
        this.graceEnd = Math.min(this.graceEnd, m.fuelUsed + GRACE_FUEL);
        if (m.fuelUsed >= this.graceEnd || this.mayPause(task)) return this.pause(task, false);
        m.overdraw();
        return false;
      case Signal.Break:
        return this.pause(task, true);
      case Signal.Await:
        this.pause(task, false);
        if (m.promise === null) task.stopInFrames();
        else notePromise(task.awaitPromise(m.promise));
        m.promise = null;
        return true;
      case Signal.Exit:
        return task === this.main ? this.exit(task, m.status) : this.fail(task, new ExitError(m.status));
      case Signal.Fail:
        return this.fail(task, m.failure!);
    }
  }

  private collect({ frames, values }: Holdings): void {
    this.machine.collector?.collect(this.machine, frames, values);
  }

  private mayPause({ frames }: Task): boolean {
    return frames.length === 0 || !this.sharedState?.isChanging(frames.at(-1)!);
  }

  private pause(task: Task, atBreak: boolean): true {
    const { frames } = task;
    task.state = "paused";
    task.atBreak = atBreak;
    // One task's frames are bounded, but there may be any number of tasks.
    for (let i = task.countedFrames; i < frames.length; i++)
      this.machine.charge(frameSize(frames[i]!.registers.length));
    task.countedFrames = frames.length;
    return true;
  }

  private exit(task: Task, result: Value): true {
    task.state = "exited";
    task.result = result;
    if (task.frames.length > 0) task.frames = [];
    return this.end(task);
  }

  private fail(task: Task, failure: WickError): true {
    task.failure = this.withTrace(failure, task);
    task.state = "failed";
    if (failure instanceof Cancelled) {
      task.state = "cancelled";
      task.frames = [];
      task.start = task.settlement = undefined;
      task.stopPlugins(failure);
    }
    return this.end(task);
  }

  private end(task: Task): true {
    if (task.id > 0) this.tasks.remove(task);
    task.onEnd?.();
    return true;
  }
}

/** For a task that is in the middle of a native function's call: whether none of its frames is on the native stack. */
function hasAllFramesOnHeap({ frames }: Task): boolean {
  const innermost = frames.at(-1);
  return innermost?.fn.native !== undefined && innermost.address !== Stage.CallingBack;
}

/** No signal accounts for an exception. It is one of the engine's own limits, a guarded hook's fault, or Wick's. */
function asFailure(thrown: unknown): WickError {
  if (thrown instanceof WickError) return thrown;
  return thrown instanceof RangeError ? MemoryLimit.ofEngine(thrown) : new InternalError(thrown);
}
