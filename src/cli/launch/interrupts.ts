import { runInThisContext } from "node:vm";

/** The signals that ask a run to stop, each with the status that a shell gives a process that it has killed. */
export const STOP_SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

export type StopSignal = keyof typeof STOP_SIGNALS;

/** The user pressed Ctrl+C, or the system asked the process to end. */
export class Interrupted extends Error {
  constructor(readonly signal: StopSignal = "SIGINT") {
    super(`Received ${signal === "SIGINT" ? "Ctrl+C" : signal}, terminating Wick...`);
  }
}

/**
 * Lets Ctrl+C stop synchronous code, which then throws `Interrupted`. It stops wherever it is, without running any
 * `finally`, so what it was changing cannot be used again.
 */
export function interruptibly<T>(action: () => T): T {
  Object.assign(globalThis, { wickAction: action });
  try {
    return runInThisContext("wickAction()", { breakOnSigint: true, displayErrors: false });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_INTERRUPTED" ? new Interrupted() : error;
  }
}
