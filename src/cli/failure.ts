import { LoadError } from "../candle/format/errors.js";
import { OutputClosed, stdout, writeError } from "../node/stdio.js";
import { describeError } from "../source/stack.js";
import { Interrupted } from "./launch/interrupts.js";

const NOT_AN_EXECUTABLE = "this is not an executable; a source is known by its ending, such as .js, .ts or .casm";

/** The command's own error, thrown inside a plugin of its own. It is reported as it is, not as that plugin's failure. */
export class Refusal extends Error {}

/** Whether standard error is a terminal on which colour is wanted. A run that goes well never loads the module. */
export function errorsTakeColor(): boolean {
  const { isatty } = require("node:tty") as typeof import("node:tty");
  return isatty(2) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

/** What the command says about an error that ends it: the cause and the place, and never a JavaScript stack. */
export function describeFailure(error: unknown, color = false): string {
  const cause = (error as Error | undefined)?.cause;
  if (error instanceof LoadError && error.type === "InvalidMagic") error.hint ??= NOT_AN_EXECUTABLE;
  return describeError(cause instanceof Refusal ? cause : error, { color });
}

/** Reports an error that ends the command, and sets the exit status. A reader that has gone away is not an error. */
export function reportFailure(error: unknown, report?: string): void {
  if (error instanceof OutputClosed || (error as Error | undefined)?.cause instanceof OutputClosed) return;
  process.exitCode = 1;
  // Ctrl+C may have stopped Node halfway through loading one of its own modules, and asking about colour needs those.
  report ??= describeFailure(error, !(error instanceof Interrupted) && errorsTakeColor());
  // The first attempt can fail on standard output, which is flushed first. After the second there is no one to tell.
  for (let attempt = 0; attempt < 2; attempt++) {
    try {
      writeError(report);
      return;
    } catch {}
  }
}

export function flushOutput(): void {
  try {
    stdout.flush();
  } catch (error) {
    reportFailure(error);
  }
}
