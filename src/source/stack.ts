/** Shows a running program's errors to people. */
import { hex, printable } from "../bytes/text.js";
import { type StackFrame, WickError } from "./errors.js";

/** A longer trace shows this many frames from each end. */
const FRAMES_AT_EACH_END = 10;
const ADDRESS_DIGITS = 8;

function describeFrame({ module, function: name, displayName, address, source }: StackFrame): string {
  const label = displayName ?? (name === undefined ? "<raw bytecode>" : `${module}::${name}`);
  if (address === undefined) return `at [NATIVE] ${label}`;
  const place = source ? `${source.file}:${source.line}:${source.column}` : `0x${hex(address, ADDRESS_DIGITS)}`;
  return `at ${label} (${place})`;
}

/** One line for each frame of the program, without indentation. */
function frameLines({ trace, origin = [] }: WickError): string[] {
  const omitted = trace.length - 2 * FRAMES_AT_EACH_END;
  const lines =
    omitted > 1
      ? [
          ...trace.slice(0, FRAMES_AT_EACH_END).map(describeFrame),
          `... ${omitted} more frames`,
          ...trace.slice(-FRAMES_AT_EACH_END).map(describeFrame),
        ]
      : trace.map(describeFrame);
  if (origin.length > 0 && lines.length > 0) lines[0] = `thrown again ${lines[0]}`;
  return [...origin.map(describeFrame), ...lines];
}

/** What each error's `stack` said of the host's own frames, before the program's were put in. */
const hostFrames = new WeakMap<WickError, string>();

/** Gives an error the program's frames, in `trace` and also in `stack`, above those of the host. */
export function setTrace<E extends WickError>(error: E, trace: readonly StackFrame[]): E {
  error.trace = trace;
  if (trace.length === 0) return error;
  if (!hostFrames.has(error)) {
    // V8 starts a stack with the message, which may have several lines. Other engines write `name@file` for each frame.
    const stack = error.stack ?? "";
    const firstFrame = stack.indexOf("\n    at ", error.message.length);
    hostFrames.set(error, firstFrame >= 0 ? stack.slice(firstFrame) : /^\S*@/.test(stack) ? `\n${stack}` : "");
  }
  const lines = [...(error.hint ? [`help: ${error.hint}`] : []), ...frameLines(error)];
  error.stack = `${error.name}: ${error.message}${lines.map((line) => `\n    ${printable(line)}`).join("")}${hostFrames.get(error)}`;
  return error;
}

/**
 * The report that the command prints for an error: the cause and the place in the program, and never a JavaScript
 * stack. Control characters are escaped, so it is safe for a terminal. `color` affects errors in source text.
 */
export function describeError(error: unknown, { color = false }: { readonly color?: boolean } = {}): string {
  if (!(error instanceof WickError)) return printable(`error: ${error instanceof Error ? error.message : error}\n`);
  // A source's error is told by this member, so that no compiler need be imported.
  const { report } = error as { report?(color: boolean): string };
  return report ? report.call(error, color) : printable(`${error.heading()}\n`) + describePlace(error);
}

/** @internal The lines of a report that follow its heading: the frames, and any help. */
export function describePlace(error: WickError): string {
  const { offset } = error as { offset?: number };
  const lines = frameLines(error);
  if (error.name === "LoadError" && offset !== undefined) lines.push(`at byte offset ${offset}`);
  if (error.hint) lines.push(`help: ${error.hint}`);
  return printable(lines.map((line) => `   ${line}\n`).join(""));
}
