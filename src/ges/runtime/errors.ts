import { WickError } from "../../source/errors.js";
import type { Program } from "../format/model.js";
import { LimitError } from "./limits.js";

/** Where something happened. `sourceLocation(program, address)` gives the line. */
export interface Place {
  readonly programName?: string | undefined;
  /** The handler's signature, such as `Hit(target,amount)`. */
  readonly handlerName?: string | undefined;
  readonly program?: Program | undefined;
  readonly address?: number | undefined;
}

/** A failure to load or run a program. */
export interface Diagnostic extends Place {
  readonly phase: "decode" | "link" | "runtime";
  /** Stable, and the same in every implementation, such as `link.missingExtension`. */
  readonly code: string;
  readonly message: string;
  /** The extension, type or field at fault. */
  readonly symbol?: string | undefined;
  /** What the host's own code threw. */
  readonly cause?: unknown;
}

/** Carries diagnostics. Its `type` is the code of the first. */
export class GesError extends WickError {
  override name = "GesError";

  constructor(readonly diagnostics: readonly Diagnostic[]) {
    const { code, cause } = diagnostics[0]!;
    const messages = [...new Set(diagnostics.map(({ message }) => message))];
    super(code, messages.join("\n"), cause === undefined ? undefined : { cause });
  }
}

/** Thrown by a host's handler, extension or external type to end the handler with a code of its own. */
export class Fault extends GesError {
  override name = "Fault";

  constructor(
    code: string,
    message: string = code,
    details: Pick<Diagnostic, "symbol" | "programName" | "handlerName"> = {},
  ) {
    if (code.trim() === "" || code.startsWith("runtime.")) {
      throw new TypeError("A fault needs a code that does not start with 'runtime.'");
    }
    super([{ ...details, phase: "runtime", code, message }]);
  }
}

/** A failure that the runtime itself found. */
export class RuntimeFailure extends GesError {
  constructor(code: string, message: string, symbol?: string, cause?: unknown) {
    super([{ phase: "runtime", code: `runtime.${code}`, message, symbol, cause }]);
  }
}

export function describeThrown(thrown: unknown): string {
  return thrown instanceof Error
    ? thrown.message
    : typeof thrown === "object"
      ? "an object was thrown"
      : String(thrown);
}

/** What to throw when the host's code for `subject` threw `thrown`: a fault or a limit as it is, and else `code`. */
export function callbackFailure(thrown: unknown, code: string, subject: string, symbol?: string): Error {
  if (thrown instanceof Fault || thrown instanceof RuntimeFailure || thrown instanceof LimitError) return thrown;
  return new RuntimeFailure(code, `${subject} failed: ${describeThrown(thrown)}`, symbol, thrown);
}
