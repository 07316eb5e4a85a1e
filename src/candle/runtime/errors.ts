import { type Caused, WickError } from "../../source/errors.js";
import { isError } from "./host/realms.js";
import type { Machine } from "./machine.js";
import type { FunctionRef } from "./values/functions.js";
import type { ErrorObject } from "./values/values.js";

const CANDLE_ERROR = Symbol.for("wickvm.RuntimeError");

/** @internal */
export interface Raised {
  readonly machine: Machine;
  readonly error: ErrorObject;
  /** As in `Machine.trace`. */
  readonly trace: readonly (FunctionRef | number)[];
}

/** Kept beside the errors, so that printing or comparing one does not walk a VM. */
const RAISED = new WeakMap<RuntimeError, Raised>();

/** A Candle error: one that `Pcall` can catch. A plugin raises one by throwing it. */
export class RuntimeError extends WickError {
  override name = "RuntimeError";

  /** @internal The Error that went unhandled, with its attachment. A native function that throws this raises it again. */
  get raised(): Raised | undefined {
    return RAISED.get(this);
  }

  /** @internal */
  set raised(raised: Raised) {
    RAISED.set(this, raised);
  }

  /** @internal */
  get [CANDLE_ERROR](): boolean {
    return true;
  }
}

/** Also true of an error made by another copy of Wick, which a plugin loaded by the command may have imported. */
export function isRuntimeError(error: unknown): error is RuntimeError {
  return isError(error) && CANDLE_ERROR in error;
}

/** A limit stopped the program. `Pcall` cannot catch it. */
export class LimitError extends WickError {
  constructor(type: string, message: string, options?: Caused) {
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
  constructor(message: string, options?: Caused) {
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

/** The host cancelled the task. */
export class Cancelled extends LimitError {
  constructor() {
    super("Cancelled", "The task was cancelled");
  }
}

/** Wick itself is at fault, and not the program, a plugin or the host. `cause` is what was thrown. */
export class InternalError extends WickError {
  override name = "InternalError";

  constructor(cause: unknown) {
    super("Internal", `A fault in Wick itself ended the run: ${messageOf(cause)}`, { cause });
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
  if (isError(thrown)) return thrown.message;
  return typeof thrown === "object" ? Object.prototype.toString.call(thrown) : String(thrown);
}

/** Whether a string, an array, a Map or a buffer was too large for the engine. Only the message tells. */
export function isEngineLimit(thrown: unknown): thrown is RangeError {
  const wordings = /^invalid (string|array|typed array) length$|allocation failed|maximum size exceeded|out of memory/i;
  return isError(thrown) && thrown.name === "RangeError" && wordings.test(thrown.message);
}
