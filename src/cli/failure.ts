import { hex, printable } from "../bytes/text.js";
import type { AssemblyError } from "../candle/build/diagnostics.js";
import { LoadError } from "../candle/format/errors.js";
import { OutputClosed, stdout, writeError } from "../node/stdio.js";
import { type StackFrame, WickError } from "../source/errors.js";

/** A longer trace shows this many frames from each end. */
const FRAMES_AT_EACH_END = 10;

/** Whether standard error is a terminal on which colour is wanted. A run that goes well never loads the module. */
export function errorsTakeColor(): boolean {
  const { isatty } = require("node:tty") as typeof import("node:tty");
  return isatty(2) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

function describeFrame({ module, function: name, address, source }: StackFrame): string {
  if (address === undefined) return `   at [NATIVE] ${module}::${name}`;
  const place = source ? `${source.file}:${source.line}:${source.column}` : `0x${hex(address, 8)}`;
  return `   at ${name === undefined ? "<raw bytecode>" : `${module}::${name}`} (${place})`;
}

/** What the command says about an error that ends it: the cause and the place, and never a JavaScript stack. */
export function describeFailure(error: unknown, color = false): string {
  if (!(error instanceof WickError)) return printable(`error: ${error instanceof Error ? error.message : error}\n`);
  // Not `instanceof`, which would load the assembler with every run.
  if (error.name === "AssemblyError") return (error as AssemblyError).report(color);
  const frames = error.trace.map(describeFrame);
  const omitted = frames.length - 2 * FRAMES_AT_EACH_END;
  if (omitted > 1) frames.splice(FRAMES_AT_EACH_END, omitted, `   ... ${omitted} more frames`);
  if (error instanceof LoadError && error.offset !== undefined) frames.push(`   at byte offset ${error.offset}`);
  return printable(`${[`${error.type} Error: ${error.message}`, ...frames].join("\n")}\n`);
}

/** Reports an error that ends the command, and sets the exit status. A reader that has gone away is not an error. */
export function reportFailure(error: unknown): void {
  if (error instanceof OutputClosed || (error as Error | undefined)?.cause instanceof OutputClosed) return;
  process.exitCode = 1;
  const report = describeFailure(error, errorsTakeColor());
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
