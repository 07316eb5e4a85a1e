import { hex, printable } from "../bytes/text.js";
import { LoadError, type StackFrame, WickError } from "../format/errors.js";
import { OutputClosed, stdout, writeError } from "../node/stdio.js";

/** A longer trace shows this many frames from each end. */
const FRAMES_AT_EACH_END = 10;

function describeFrame({ module, function: name, address, source }: StackFrame): string {
  if (address === undefined) return `   at [NATIVE] ${module}::${name}`;
  const place = source ? `${source.file}:${source.line}:${source.column}` : `0x${hex(address, 8)}`;
  return `   at ${name === undefined ? "<raw bytecode>" : `${module}::${name}`} (${place})`;
}

/** What the command says about an error that ends it: the cause and the place, and never a JavaScript stack. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof WickError)) return printable(`error: ${error instanceof Error ? error.message : error}\n`);
  // Its message is the assembler's whole report.
  if (error.type === "Assembly") return `${printable(error.message).trimEnd()}\n`;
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
  const report = describeFailure(error);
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
