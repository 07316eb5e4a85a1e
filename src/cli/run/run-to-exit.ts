/** Runs a program so that a signal or the time limit can stop it whatever it is doing. */
import type { Vm } from "../../candle/vm/index.js";
import { limitWaits } from "../../node/stdio.js";
import { Interrupted, interruptibly, STOP_SIGNALS, type StopSignal } from "../launch/interrupts.js";

/** How long a stream may hold the thread while signals can be seen only by the event loop. */
const BRIEF_WAIT_MILLISECONDS = 5;

/**
 * Gives the program's exit status. It runs synchronously, which is fastest, until a plugin returns a promise. One that
 * `isSaved` runs asynchronously from the start, since only then does a signal leave the VM whole.
 */
export async function runToExit(vm: Vm, deadline: number, isSaved: boolean): Promise<number> {
  const useTimeLeft = (): void => {
    vm.timeout = Math.max(0, deadline - performance.now());
  };
  if (!isSaved) {
    limitWaits(() => deadline);
    interruptibly(() => {
      while (vm.runFor(Number.POSITIVE_INFINITY) === "paused") useTimeLeft();
    });
    if (vm.exitStatus !== undefined) return vm.exitStatus;
  }
  limitWaits(() => Math.min(deadline, performance.now() + BRIEF_WAIT_MILLISECONDS));
  useTimeLeft();
  return runUntilSignal(vm, isSaved ? (Object.keys(STOP_SIGNALS) as StopSignal[]) : ["SIGINT"]);
}

/** The signals stay handled afterwards, so that a second one cannot cut short the writing of a snapshot. */
async function runUntilSignal(vm: Vm, signals: readonly StopSignal[]): Promise<number> {
  const stop = new AbortController();
  for (const signal of signals) process.on(signal, () => stop.abort(new Interrupted(signal)));
  process.once("beforeExit", () => stop.abort(new Error("The program is waiting for a promise that can never settle")));
  try {
    return await vm.runAsync({ signal: stop.signal });
  } catch (error) {
    throw stop.signal.aborted ? stop.signal.reason : error;
  }
}
