/** Running a task without returning to the event loop. */
import type { WickError } from "../../source/errors.js";
import { FuelExhausted, RuntimeError, Timeout, UsageError } from "../runtime/errors.js";
import { FRAME_COUNT, STACK_UNIT } from "../runtime/frame.js";
import type { StopState } from "../runtime/host/task.js";
import type { Value } from "../runtime/values/values.js";
import { lateCaller } from "./late-calls.js";
import type { Scheduler } from "./scheduler.js";
import { type Start, Task } from "./task.js";

/** Calls from plugins back into the program, one inside another. Each holds native stack that cannot be given back. */
const MAX_NESTING = 200;
/** What a nested call adds to the depth, for the native stack that the plugin and the scheduler use. */
const NESTED_CALL_DEPTH = 8 * STACK_UNIT;

/** Refuses a task that something else is running. */
export function checkIdle(scheduler: Scheduler, task: Task): void {
  if (task.claimed || scheduler.isRunning) throw new UsageError("The VM is already running");
}

/** Runs a task to its end, and throws whatever keeps it from ending. */
export function finish(scheduler: Scheduler, task: Task, deadline: number): Value {
  if (task.canAdvance) scheduler.advance(task, deadline);
  while (task.state === "paused") {
    const limit = scheduler.limitReached(task, deadline);
    if (limit) throw limit;
    scheduler.advance(task, deadline);
  }
  if (task.state === "exited") return task.result;
  throw task.failure ?? scheduler.withTrace(new UsageError(whyStuck(scheduler, task)), task);
}

function whyStuck({ isRunning, nameOfNative }: Scheduler, { frames, state }: Task): string {
  const culprit = nameOfNative(frames.at(-1)!.fn);
  if (state === "suspended") {
    const advice = isRunning ? "call back with callThen" : "use start and runFor, or an asynchronous run";
    return `${culprit} suspended its task, which a synchronous call cannot wait for; ${advice}`;
  }
  const advice = isRunning ? "callThen or callAsync" : "runAsync, callAsync or resumeAsync";
  return `${culprit} returned a promise, which only ${advice} can wait for`;
}

/** Runs a task that the host has a handle for, or goes on with one. A call that stops short is kept for `resume`. */
export function finishOutermost(scheduler: Scheduler, task: Task, deadline = scheduler.deadlineFromNow()): Value {
  task.bounds = undefined;
  try {
    return finish(scheduler, task, deadline);
  } finally {
    if (task.isCall && !task.hasEnded) {
      scheduler.keep(task);
      scheduler.tasks.noteInterrupted(task);
    }
  }
}

export function newCall(start: Start, base = 0): Task {
  const task = new Task(base);
  task.start = start;
  task.isCall = true;
  return task;
}

/** Makes a call for the host or for a native function, and gives its result. */
export function callNow(scheduler: Scheduler, start: Start): Value {
  if (scheduler.isRunning) return callNested(scheduler, start);
  return finishOutermost(scheduler, newCall(start), lateCaller(scheduler)?.bounds?.deadline);
}

/** Makes a call from inside a native function, under the limits of the run that it is part of. */
function callNested(scheduler: Scheduler, start: Start): Value {
  const m = scheduler.machine;
  m.startClock();
  const { depth, runningNative, pauseAt } = m;
  if (m.overriding) throw m.overriding;
  if (depth === 0) throw new UsageError("A hook of a Native object cannot call into the program");
  if ((depth & FRAME_COUNT) >= m.maxDepth || scheduler.running.length > MAX_NESTING) {
    throw new RuntimeError("CallstackOverflow", "Callstack is full");
  }
  m.image.natives[runningNative]!.native!.needsFrames = true;
  m.depth = 0;
  // The call cannot pause, so it may overrun the share of `runFor`.
  const share = scheduler.pauseAtFuel(Number.POSITIVE_INFINITY);
  try {
    // A native callee runs no instruction, so nothing else would stop a plugin that calls one for ever.
    if (start.callee.fn.native) chargeNativeCall(scheduler);
    return finish(scheduler, newCall(start, depth + NESTED_CALL_DEPTH), scheduler.deadline);
  } catch (error) {
    if (!(error instanceof RuntimeError || error instanceof UsageError)) m.overriding = error as WickError;
    throw error;
  } finally {
    m.depth = depth;
    m.runningNative = runningNative;
    m.setPauseAt(pauseAt);
    scheduler.pauseAtFuel(share);
  }
}

function chargeNativeCall({ machine, fuelLeft, deadline, timeout }: Scheduler): void {
  if (fuelLeft <= 0) throw new FuelExhausted();
  if (deadline !== Number.POSITIVE_INFINITY && performance.now() >= deadline) throw new Timeout(timeout);
  machine.spend();
}

/** Runs a task for `fuel` units, less its debt. What it overdraws becomes its debt, and what it leaves is lost. */
export function runShare(scheduler: Scheduler, task: Task, fuel: number): StopState {
  const { machine } = scheduler;
  const deadline = scheduler.deadlineFromNow();
  const end = machine.fuelUsed + fuel - task.debt;
  // Even a task that only starts or is woken would run a native function before it met the end of its share.
  if (task.canAdvance && (task.debt === 0 || fuel > task.debt)) {
    task.bounds = undefined;
    scheduler.pauseAtFuel(end);
    try {
      scheduler.advance(task, deadline);
    } finally {
      scheduler.pauseAtFuel(Number.POSITIVE_INFINITY);
    }
  }
  task.debt = Math.max(0, machine.fuelUsed - end);
  if (task.state === "failed") throw task.failure;
  const limit = task.state === "paused" && !task.atBreak ? scheduler.limitReached(task, deadline) : undefined;
  if (limit) throw limit;
  return task.state as StopState;
}

export function canAdvance(task: Task): boolean {
  return task.canAdvance;
}
