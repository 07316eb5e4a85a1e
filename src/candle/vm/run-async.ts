/** Running tasks in slices, with the event loop served in between. */
import { AbortError, Cancelled } from "../runtime/errors.js";
import { ASYNC_CALL_SIZE } from "../runtime/memory/sizes.js";
import type { Value } from "../runtime/values/values.js";
import { lateCaller, runAsCaller } from "./late-calls.js";
import type { Scheduler } from "./scheduler.js";
import type { Bounds, Task } from "./task.js";
import { atDeadline, nextEvent, onAbort, SLICE_MILLISECONDS } from "./waiting.js";

/** One `runAsync`, `callAsync` or `resumeAsync` that has not settled. */
interface Run extends Bounds {
  readonly task: Task;
  /** It is part of another run, as a native function's call is, so nobody will resume it if it stops short. */
  readonly isPart: boolean;
  readonly succeed: (result: Value) => void;
  readonly fail: (error: unknown) => void;
  isOver: boolean;
  /** Each calls off a timer or a listener. */
  readonly watches: (() => void)[];
  /** The one behind it in the queue. */
  next: Run | undefined;
}

/**
 * The asynchronous runs of one VM. As with JavaScript's own async functions, one makes way for another only while it
 * waits, and not when it yields to the event loop. So those that can go on form a queue, and only the first runs.
 */
export class AsyncRunner {
  private first: Run | undefined = undefined;
  private last: Run | undefined = undefined;
  /** `work` is running, or is due to. */
  private busy = false;
  private yieldAt = 0;

  /** `hasPlugins` says whether any native function could make a call of its own after an `await`. */
  constructor(
    private readonly scheduler: Scheduler,
    private readonly hasPlugins: boolean,
  ) {}

  /** Runs a task to its end. `convert` is given the result before any other task can change it. */
  finish<T>(task: Task, ownSignal: AbortSignal | undefined, convert: (result: Value) => T): Promise<T> {
    const { scheduler } = this;
    // A call that a native function makes is part of the run that called that function.
    const caller = task.isCall && task.state === "ready" ? (scheduler.current ?? lateCaller(scheduler)) : undefined;
    let deadline = scheduler.deadline;
    if (!scheduler.isRunning) deadline = caller?.bounds?.deadline ?? scheduler.deadlineFromNow();
    if (caller?.state === "cancelled") return Promise.reject(new Cancelled());
    return this.run(task, { deadline, signal: ownSignal ?? caller?.bounds?.signal }, caller !== undefined, convert);
  }

  /** Runs a task that goes on with an earlier one's work, and so has its bounds. */
  finishWithin(task: Task, bounds: Bounds): Promise<void> {
    return this.run(task, bounds, true, () => {});
  }

  private run<T>(task: Task, { deadline, signal }: Bounds, isPart: boolean, convert: (result: Value) => T): Promise<T> {
    return new Promise((resolve, fail) => {
      const succeed = (result: Value): void => resolve(convert(result));
      this.begin({ task, deadline, signal, isPart, succeed, fail, isOver: false, watches: [], next: undefined });
    });
  }

  private begin(run: Run): void {
    const { scheduler } = this;
    const { task, signal } = run;
    task.claimed = true;
    task.bounds = run;
    scheduler.keep(task);
    scheduler.machine.charge(ASYNC_CALL_SIZE);
    if (this.endIfStopped(run)) return;
    const startsNow = !this.busy && !run.isPart && !scheduler.isRunning;
    if (startsNow) this.busy = true;
    this.enqueue(run);
    if (startsNow) this.workForASlice();
    if (run.isOver) return;
    // A native function may fire the signal. The run is then stopped at the end of its slice.
    const stop = (): void => void (task.state === "running" || this.endIfStopped(run) || this.endAtLimit(run));
    run.watches.push(atDeadline(run.deadline, stop));
    if (signal) run.watches.push(onAbort(signal, stop));
  }

  private enqueue(run: Run): void {
    if (this.last) this.last.next = run;
    else this.first = run;
    this.last = run;
    if (this.busy) return;
    this.busy = true;
    Promise.resolve().then(() => this.work());
  }

  private workForASlice(): void {
    this.yieldAt = performance.now() + SLICE_MILLISECONDS;
    this.work();
  }

  /** Runs the queue until it is empty or it is time to yield. */
  private work(): void {
    for (let run = this.first; run !== undefined; run = this.first) {
      if (!run.isOver && (performance.now() >= this.yieldAt || this.runsOn(run))) {
        nextEvent().then(() => this.workForASlice());
        return;
      }
      this.first = run.next;
      run.next = undefined;
      if (this.first === undefined) this.last = undefined;
    }
    this.busy = false;
  }

  /** Gives a run one slice. Gives true if it keeps its turn for another. */
  private runsOn(run: Run): boolean {
    const { task } = run;
    try {
      if (task.canAdvance && !run.signal?.aborted) this.advance(run);
    } catch (thrown) {
      return this.end(run, thrown) && false;
    }
    if (this.endIfStopped(run) || this.endAtLimit(run)) return false;
    if (task.state === "paused") return true;
    task.onChange = () => this.enqueue(run);
    return false;
  }

  private advance({ task, deadline, signal }: Run): void {
    const { scheduler } = this;
    const advance = (): void => scheduler.advance(task, deadline, Math.min(deadline, this.yieldAt));
    const isBounded = deadline !== Number.POSITIVE_INFINITY || signal !== undefined;
    if (isBounded && this.hasPlugins) runAsCaller(scheduler, task, advance);
    else advance();
  }

  /** Ends the run if its task has ended or its signal has fired. */
  private endIfStopped(run: Run): boolean {
    const { task, signal } = run;
    if (task.hasEnded) return this.end(run, task.failure);
    return signal?.aborted === true && this.end(run, this.scheduler.withTrace(new AbortError(signal.reason), task));
  }

  private endAtLimit(run: Run): boolean {
    const limit = this.scheduler.limitReached(run.task, run.deadline);
    return limit !== undefined && this.end(run, limit);
  }

  private end(run: Run, error: unknown): true {
    const { scheduler } = this;
    const { task } = run;
    run.isOver = true;
    task.claimed = false;
    task.onChange = undefined;
    for (const callOff of run.watches) callOff();
    try {
      if (task.state === "exited") run.succeed(task.result);
    } catch (thrown) {
      run.fail(thrown);
    }
    if (task.state !== "exited") run.fail(error);
    if (task.hasEnded) return true;
    task.stopPlugins(error);
    if (run.isPart) scheduler.cancel(task);
    else if (task.isCall) scheduler.tasks.noteInterrupted(task);
    return true;
  }
}

export { nextEvent, SLICE_MILLISECONDS };

export async function waitFor(event: Promise<void>, deadline: number, signal: AbortSignal): Promise<void> {
  const watches: (() => void)[] = [];
  await new Promise<void>((resolve) => {
    event.then(resolve);
    watches.push(atDeadline(deadline, resolve), onAbort(signal, resolve));
  });
  for (const callOff of watches) callOff();
}
