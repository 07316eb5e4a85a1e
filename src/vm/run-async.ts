/** Running a task in slices, with the event loop served in between. */
import { AbortError } from "../runtime/errors.js";
import { FRAME_SIZE } from "../runtime/sizes.js";
import type { Value } from "../runtime/values.js";
import { canAdvance, keepIfInterrupted } from "./run-sync.js";
import type { Scheduler, Start } from "./scheduler.js";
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

  /** `start` is called when the task is about to begin, so that no argument is made before it can count as live. */
  async finish(task: Task, start: (() => Start) | undefined, ownSignal: AbortSignal | undefined): Promise<Value> {
    const { scheduler } = this;
    // A call that a native function starts is part of the run that called that function.
    const nested = scheduler.running.length > 0;
    const deadline = nested ? scheduler.deadline : scheduler.deadlineFromNow();
    const signal = ownSignal ?? (nested ? this.signal : undefined);
    task.claimed = true;
    scheduler.inFlight.add(task);
    scheduler.machine.charge(FRAME_SIZE);
    try {
      if (nested) await undefined;
      else if (!this.yielding) this.yieldAt = performance.now() + SLICE_MILLISECONDS;
      for (let first = true; task.state !== "exited"; first = false) {
        if (task.failure) throw task.failure;
        if (signal?.aborted) throw scheduler.withTrace(new AbortError(signal.reason), task);
        if (!first) this.checkTime(task, deadline);
        if (this.yielding) await waitFor(this.yielding, deadline, signal);
        else if (!canAdvance(task)) await waitFor(task.settled!, deadline, signal);
        else await this.runSlices(task, task.state === "ready" ? start?.() : undefined, deadline, signal);
      }
      return task.result;
    } finally {
      task.claimed = false;
      scheduler.inFlight.delete(task);
      keepIfInterrupted(scheduler, task);
    }
  }

  private checkTime(task: Task, deadline: number): void {
    const limit = this.scheduler.limitReached(task, deadline);
    if (limit) throw limit;
  }

  /** Runs until the task is no longer paused, or must stay so. */
  private async runSlices(task: Task, start: Start | undefined, deadline: number, signal?: AbortSignal): Promise<void> {
    const { scheduler } = this;
    let release: (() => void) | undefined;
    try {
      for (let next = start; !signal?.aborted; next = undefined) {
        scheduler.deadline = deadline;
        this.signal = signal;
        scheduler.advance(task, next, Math.min(deadline, this.yieldAt));
        this.signal = undefined;
        if (task.state !== "paused") return;
        this.checkTime(task, deadline);
        this.yielding ??= new Promise((resolve) => {
          release = resolve;
        });
        await nextEvent();
        this.yieldAt = performance.now() + SLICE_MILLISECONDS;
      }
    } finally {
      if (release) this.yielding = undefined;
      release?.();
    }
  }
}
