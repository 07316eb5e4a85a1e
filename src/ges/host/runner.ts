/** Runs a host from timers. */
import type { Dispatcher } from "./dispatcher.js";
import type { Post } from "./post.js";
import type { RunResult } from "./types.js";

export interface RunnerOptions {
  /** The opcodes after which the event loop gets a turn. */
  readonly opcodeBudget?: number | undefined;
  /** Is given the result of each run. Without this or an observer, failures are logged. */
  readonly onResult?: ((result: RunResult) => void) | undefined;
}

export interface Runner {
  /** Resolves when no message is being handled, waiting or delayed, or the runner is stopped. */
  idle(): Promise<void>;
  /** Cancels the timer. Waiting messages stay with the host. */
  stop(): void;
}

const DEFAULT_BUDGET = 100_000;
const MICROSECONDS_PER_MILLISECOND = 1000;
/** A longer timeout would fire at once. */
const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** A run that stops only because it has done its share loses nothing: the next goes on. */
export function logFailure({ diagnostic, limit }: RunResult): void {
  const isRunsShare = limit?.name === "MaxProcessedEventsPerRun" || limit?.name === "MaxWorkPerRun";
  const failure = diagnostic ?? (isRunsShare ? undefined : limit);
  if (failure) console.error(`Game Event Script, in ${failure.handlerName}: ${failure.message}`);
}

export function startRunner(
  dispatcher: Dispatcher,
  post: Post,
  { opcodeBudget = DEFAULT_BUDGET, onResult }: RunnerOptions,
): Runner {
  if (!(opcodeBudget >= 1)) throw new RangeError("An opcode budget must be at least 1");
  if (post.wake) throw new Error("The host already has a runner");
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isImminent = false;
  const waiting: (() => void)[] = [];

  const after = (milliseconds: number): void => {
    clearTimeout(timer);
    isImminent = milliseconds <= 0;
    timer = setTimeout(pump, Math.min(milliseconds, LONGEST_TIMEOUT));
  };
  const wake = (): void => {
    if (!isImminent) after(0);
  };
  const isStopped = (): boolean => post.wake !== wake;
  const settle = (): void => {
    clearTimeout(timer);
    isImminent = false;
    for (const resolve of waiting.splice(0)) resolve();
  };
  const plan = (): void => {
    if (isStopped() || dispatcher.isIdle) settle();
    else if (dispatcher.active || post.queue.length > 0) after(0);
    else after(Math.ceil(Number(post.queue.timers[0]!.deadline - post.now()) / MICROSECONDS_PER_MILLISECOND));
  };
  const pump = (): void => {
    isImminent = true;
    try {
      const result = dispatcher.run(Math.floor(opcodeBudget));
      onResult?.(result);
    } finally {
      plan();
    }
  };

  post.wake = wake;
  plan();
  return {
    idle: () =>
      isStopped() || dispatcher.isIdle ? Promise.resolve() : new Promise((resolve) => waiting.push(resolve)),
    stop() {
      if (isStopped()) return;
      post.wake = undefined;
      settle();
    },
  };
}
