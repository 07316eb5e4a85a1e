/** Running a task to its end without returning to the event loop. */
import type { WickError } from "../../source/errors.js";
import { FuelExhausted, RuntimeError, Timeout, UsageError } from "../runtime/errors.js";
import { FRAME_COUNT } from "../runtime/frame.js";
import type { Value } from "../runtime/values/values.js";
import { NESTED_CALL_DEPTH, type Scheduler } from "./scheduler.js";
import { type Start, Task } from "./task.js";

/** Calls from plugins back into the program, one inside another. Each holds native stack that cannot be given back. */
const MAX_NESTING = 200;

/** Refuses a task that something else is running. */
export function checkIdle(scheduler: Scheduler, task: Task): void {
  if (task.claimed || scheduler.running.length > 0) throw new UsageError("The VM is already running");
}

export function canAdvance({ state, settlement }: Task): boolean {
  return state === "ready" || state === "paused" || (state === "waiting" && settlement !== undefined);
}

/** Throws whatever keeps the task from ending. */
export function finish(scheduler: Scheduler, task: Task, start: Start | undefined, deadline: number): Value {
  scheduler.deadline = deadline;
  if (canAdvance(task)) scheduler.advance(task, start, deadline);
  while (task.state === "paused") {
    const limit = scheduler.limitReached(task, deadline);
    if (limit) throw limit;
    scheduler.advance(task, undefined, deadline);
  }
  if (task.state === "exited") return task.result;
  throw task.failure ?? unawaited(scheduler, task);
}

function unawaited(scheduler: Scheduler, task: Task): UsageError {
  const { fn } = task.frames.at(-1)!;
  const advice = scheduler.running.length > 0 ? "callThen or callAsync" : "runAsync, callAsync or resumeAsync";
  const message = `${fn.module.name}::${fn.name} returned a promise, which only ${advice} can wait for`;
  return scheduler.withTrace(new UsageError(message), task);
}

/** Keeps a call by the host for `resume`, if it stopped short of its end. */
export function keepIfInterrupted(scheduler: Scheduler, task: Task): void {
  if (task !== scheduler.main && (task.state === "paused" || task.state === "waiting")) scheduler.interrupted = task;
  else if (scheduler.interrupted === task) scheduler.interrupted = undefined;
}

export function finishCall(scheduler: Scheduler, task: Task, start: Start | undefined): Value {
  try {
    return finish(scheduler, task, start, scheduler.deadlineFromNow());
  } finally {
    keepIfInterrupted(scheduler, task);
  }
}

/** Makes a call from the host. */
export function callOutermost(scheduler: Scheduler, start: Start): Value {
  const task = scheduler.spare ?? new Task(0);
  scheduler.spare = undefined;
  const result = finishCall(scheduler, task, start);
  task.state = "ready";
  task.result = null;
  scheduler.spare = task;
  return result;
}

/** Makes a call from inside a native function, under the limits of the run that it is part of. */
export function callNested(scheduler: Scheduler, start: Start): Value {
  const m = scheduler.machine;
  const { depth, runningNative, pauseAt } = m;
  if (m.overriding) throw m.overriding;
  if (depth === 0) throw new UsageError("A hook of a Native object cannot call into the program");
  if ((depth & FRAME_COUNT) >= m.maxDepth || scheduler.running.length > MAX_NESTING) {
    throw new RuntimeError("CallstackOverflow", "Callstack is full");
  }
  m.image.natives[runningNative]!.native!.needsFrames = true;
  m.depth = 0;
  // The call cannot pause, so it may overrun the share of `runFor`.
  const { fuelShare } = scheduler;
  if (fuelShare !== Number.POSITIVE_INFINITY) scheduler.setFuel(scheduler.fuelLimit, Number.POSITIVE_INFINITY);
  try {
    // A native callee runs no instruction, so nothing else would stop a plugin that calls one for ever.
    if (start.callee.fn.native) chargeNativeCall(scheduler);
    return finish(scheduler, new Task(depth + NESTED_CALL_DEPTH), start, scheduler.deadline);
  } catch (error) {
    if (!(error instanceof RuntimeError || error instanceof UsageError)) m.overriding = error as WickError;
    throw error;
  } finally {
    m.depth = depth;
    m.runningNative = runningNative;
    m.setPauseAt(pauseAt);
    if (fuelShare !== Number.POSITIVE_INFINITY) scheduler.setFuel(scheduler.fuelLimit, fuelShare);
  }
}

function chargeNativeCall({ machine, fuelLimit, deadline, timeout }: Scheduler): void {
  if (machine.fuelUsed >= fuelLimit) throw new FuelExhausted();
  if (deadline !== Number.POSITIVE_INFINITY && performance.now() >= deadline) throw new Timeout(timeout);
  machine.fuel--;
}

/** Runs the top level for about `fuel` units. */
export function runShare(scheduler: Scheduler, fuel: number): "paused" | "waiting" | "exited" {
  const { main, machine } = scheduler;
  const deadline = scheduler.deadlineFromNow();
  scheduler.deadline = deadline;
  scheduler.setFuel(scheduler.fuelLimit, machine.fuelUsed + fuel);
  try {
    if (canAdvance(main)) scheduler.advance(main, undefined, deadline);
  } finally {
    scheduler.setFuel(scheduler.fuelLimit, Number.POSITIVE_INFINITY);
  }
  const failure = main.state === "paused" && !main.atBreak ? scheduler.limitReached(main, deadline) : main.failure;
  if (failure) throw failure;
  return main.state as "paused" | "waiting" | "exited";
}
