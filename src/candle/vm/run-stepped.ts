/** Running a task for a debugger, which needs it to stay wherever its observer stops it. */
import type { WickError } from "../../source/errors.js";
import { checkIdle } from "./run-sync.js";
import type { Scheduler } from "./scheduler.js";
import type { Task } from "./task.js";
import { atDeadline, nextEvent, onAbort, SLICE_MILLISECONDS } from "./waiting.js";

/** Why `runToHalt` has returned. After `break`, the observer knows more. */
export type Halt =
  | { readonly reason: "exited"; readonly status: number }
  | { readonly reason: "failed" | "limit"; readonly error: WickError }
  | { readonly reason: "break" | "pause" };

/**
 * Runs a task until it ends, its observer stops it, a limit is reached or `paused` fires. Unlike an abort of `runAsync`,
 * a pause leaves alone the calls that plugins have started.
 */
export async function runToHalt(scheduler: Scheduler, task: Task, paused: AbortSignal): Promise<Halt> {
  checkIdle(scheduler, task);
  const deadline = scheduler.deadlineFromNow();
  task.claimed = true;
  task.bounds = undefined;
  try {
    for (let yieldAt = performance.now() + SLICE_MILLISECONDS; ; ) {
      // A pause that is already wanted gets this one slice to reach an instruction.
      const isLastSlice = paused.aborted;
      if (task.canAdvance) scheduler.advance(task, deadline, Math.min(deadline, yieldAt));
      const halt = haltOf(scheduler, task, deadline);
      if (halt || isLastSlice) return halt ?? { reason: "pause" };
      const waits = !task.canAdvance;
      if (waits && !paused.aborted) await waitForChange(task, deadline, paused);
      if (waits && performance.now() < yieldAt) continue;
      await nextEvent();
      yieldAt = performance.now() + SLICE_MILLISECONDS;
    }
  } finally {
    task.claimed = false;
  }
}

function haltOf(scheduler: Scheduler, task: Task, deadline: number): Halt | undefined {
  if (task.state === "exited")
    return { reason: "exited", status: task === scheduler.main ? (task.result as number) : 0 };
  if (task.failure) return { reason: "failed", error: task.failure };
  if (task.atBreak) return { reason: "break" };
  const error = scheduler.limitReached(task, deadline);
  return error && { reason: "limit", error };
}

async function waitForChange(task: Task, deadline: number, signal: AbortSignal): Promise<void> {
  const watches: (() => void)[] = [];
  await new Promise<void>((resolve) => {
    task.onChange = resolve;
    watches.push(atDeadline(deadline, resolve), onAbort(signal, resolve));
  });
  for (const callOff of watches) callOff();
}
