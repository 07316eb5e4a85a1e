import { runInThisContext } from "node:vm";
import { Timeout, type Vm } from "../../candle/vm/index.js";

/** The user pressed Ctrl+C. */
export class Interrupted extends Error {}

/** Lets Ctrl+C stop synchronous code. The other way, yielding to the event loop, would slow every program. */
function interruptibly<T>(action: () => T): T {
  Object.assign(globalThis, { wickAction: action });
  try {
    return runInThisContext("wickAction()", { breakOnSigint: true, displayErrors: false });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_INTERRUPTED" ? new Interrupted() : error;
  }
}

/** Runs the program, synchronously until a plugin returns a promise. Gives its exit status. */
export async function runToExit(vm: Vm): Promise<number> {
  const { timeout } = vm;
  const deadline = vm.scheduler.deadlineFromNow();
  const useTimeLeft = (): void => {
    if (timeout !== Number.POSITIVE_INFINITY) vm.timeout = Math.max(0, deadline - performance.now());
  };
  try {
    interruptibly(() => {
      while (vm.runFor(Number.POSITIVE_INFINITY) === "paused") useTimeLeft();
    });
    if (vm.exitStatus !== undefined) return vm.exitStatus;
    useTimeLeft();
    return await new Promise((resolve, reject) => {
      process.once("SIGINT", () => reject(new Interrupted()));
      process.once("beforeExit", () => reject(new Error("The program is waiting for a promise that can never settle")));
      vm.runAsync().then(resolve, reject);
    });
  } catch (error) {
    throw error instanceof Timeout ? Object.assign(new Timeout(timeout), { trace: error.trace }) : error;
  }
}
