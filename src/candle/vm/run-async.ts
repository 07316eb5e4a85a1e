/** Running a task in slices, with the event loop served in between. */

import { AbortError } from "../runtime/errors.js";
import { toData } from "../runtime/host/convert.js";
import type { Data } from "../runtime/host/plugin.js";
import { ASYNC_CALL_SIZE } from "../runtime/memory/sizes.js";
import { canAdvance, keepIfInterrupted } from "./run-sync.js";
import type { Scheduler } from "./scheduler.js";
import type { Task } from "./task.js";

export const SLICE_MILLISECONDS = 5;
/** A longer timer would fire at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** A message is the one way to yield that browsers do not delay. */
export function nextEvent(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Waits for `event`, but no longer than the deadline or the abort. */
export async function waitFor(event: Promise<void>, deadline: number, signal: AbortSignal | undefined): Promise<void> {
  let wake!: () => void;
  const woken = new Promise<void>((resolve) => {
    wake = resolve;
  });
  const timed = deadline !== Number.POSITIVE_INFINITY;
  const timer = timed ? setTimeout(wake, Math.min(deadline - performance.now(), LONGEST_TIMER)) : undefined;
  signal?.addEventListener("abort", wake);
  event.then(wake);
  await woken;
  clearTimeout(timer);
  signal?.removeEventListener("abort", wake);
}

/**
 * The asynchronous runs of one VM. As with JavaScript's own async functions, one makes way for another only while it
 * waits for a promise, and not when it yields to the event loop.
 */
export class AsyncRunner {
  private yielding: Promise<void> | undefined;
  /** Of the slice that is running. */
  private signal: AbortSignal | undefined;
  private yieldAt = 0;

  constructor(private readonly scheduler: Scheduler) {}

  /** Gives a copy of the result, made before any other task can change it. */
  async finish(task: Task, ownSignal: AbortSignal | undefined): Promise<Data> {
    const { scheduler } = this;
    // A call that a native function starts is part of the run that called that function.
    const nested = scheduler.running.length > 0;
    const deadline = nested ? scheduler.deadline : scheduler.deadlineFromNow();
    const signal = ownSignal ?? (nested ? this.signal : undefined);
    task.claimed = true;
    scheduler.inFlight.add(task);
    scheduler.machine.charge(ASYNC_CALL_SIZE);
    let release: (() => void) | undefined;
    try {
      if (nested) await undefined;
      else if (!this.yielding) this.yieldAt = performance.now() + SLICE_MILLISECONDS;
      for (let first = true; task.state !== "exited"; first = false) {
        if (task.failure) throw task.failure;
        if (signal?.aborted) throw scheduler.withTrace(new AbortError(signal.reason), task);
        if (!first) this.checkTime(task, deadline);
        if (this.yielding) await waitFor(this.yielding, deadline, signal);
        else if (!canAdvance(task)) await waitFor(task.settled!, deadline, signal);
        else {
          this.runSlice(task, deadline, signal);
          while (isPaused(task) && !signal?.aborted) {
            this.checkTime(task, deadline);
            release ??= this.takeTurn();
            await nextEvent();
            this.yieldAt = performance.now() + SLICE_MILLISECONDS;
            if (!signal?.aborted) this.runSlice(task, deadline, signal);
          }
          release?.();
          release = undefined;
        }
      }
      return toData(scheduler.machine, task.result);
    } finally {
      release?.();
      task.claimed = false;
      scheduler.inFlight.delete(task);
      keepIfInterrupted(scheduler, task);
    }
  }

  private checkTime(task: Task, deadline: number): void {
    const limit = this.scheduler.limitReached(task, deadline);
    if (limit) throw limit;
  }

  private runSlice(task: Task, deadline: number, signal: AbortSignal | undefined): void {
    const { queued } = task;
    task.queued = undefined;
    this.scheduler.deadline = deadline;
    this.signal = signal;
    this.scheduler.advance(task, queued, Math.min(deadline, this.yieldAt));
    this.signal = undefined;
  }

  /** Keeps the other tasks waiting until the function that it gives is called. */
  private takeTurn(): () => void {
    let wake!: () => void;
    this.yielding = new Promise((resolve) => {
      wake = resolve;
    });
    return () => {
      this.yielding = undefined;
      wake();
    };
  }
}

function isPaused({ state }: Task): boolean {
  return state === "paused";
}
