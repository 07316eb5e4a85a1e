import { WickError } from "../../source/errors.js";

const CANDLE_ERROR = Symbol.for("wickvm.RuntimeError");

/** A Candle error: one that `Pcall` can catch. A plugin raises one by throwing it. */
export class RuntimeError extends WickError {
  override name = "RuntimeError";

  /** @internal */
  get [CANDLE_ERROR](): boolean {
    return true;
  }
}

/** Also true of an error made by another copy of Wick, which a plugin loaded by the command may have imported. */
export function isRuntimeError(error: unknown): error is RuntimeError {
  return error instanceof Error && CANDLE_ERROR in error;
}

/** A limit stopped the program. `Pcall` cannot catch it. */
export class LimitError extends WickError {
  constructor(type: string, message: string, options?: ErrorOptions) {
    super(type, message, options);
    this.name = type;
  }
}

export class FuelExhausted extends LimitError {
  constructor() {
    super("FuelExhausted", "The program ran out of fuel");
  }
}

export class MemoryLimit extends LimitError {
  constructor(message: string, options?: ErrorOptions) {
    super("MemoryLimit", message, options);
  }

  /** @internal */
  static ofEngine(cause: RangeError): MemoryLimit {
    return new MemoryLimit(`The JavaScript engine reached a limit of its own: ${cause.message}`, { cause });
  }

  /** @internal */
  static ofCeiling(count: number, ceiling: number, what: string): MemoryLimit {
    return new MemoryLimit(`${what} is limited to ${ceiling}, but the program asked for ${count}`);
  }
}

export class Timeout extends LimitError {
  constructor(milliseconds: number) {
    super("Timeout", `The program ran for more than ${milliseconds} ms`);
  }
}

/** The run's `AbortSignal` fired. `cause` is the signal's reason. */
export class AbortError extends LimitError {
  constructor(cause: unknown) {
    super("AbortError", "The run was aborted", { cause });
  }
}

/** A plugin threw something other than a Candle error. `cause` is what it threw. */
export class PluginError extends WickError {
  override name = "PluginError";

  constructor(culprit: string, cause: unknown) {
    super("Plugin", `${culprit} failed: ${messageOf(cause)}`, { cause });
  }
}

/** The program exited during a call by the host, so the call has no result. */
export class ExitError extends WickError {
  override name = "ExitError";

  constructor(readonly status: number) {
    super("Exit", `The program exited with status ${status}`);
  }
}

/** The host asked for something that the API does not allow. */
export class UsageError extends WickError {
  override name = "UsageError";

  constructor(message: string) {
    super("Usage", message);
  }
}

export function messageOf(thrown: unknown): string {
  if (thrown instanceof Error) return thrown.message;
  return typeof thrown === "object" ? Object.prototype.toString.call(thrown) : String(thrown);
}

/** Whether a string, an array, a Map or a buffer was too large for the engine. Only the message tells. */
export function isEngineLimit(thrown: unknown): thrown is RangeError {
  const wordings = /^invalid (string|array|typed array) length$|allocation failed|maximum size exceeded|out of memory/i;
  return thrown instanceof RangeError && wordings.test(thrown.message);
}
