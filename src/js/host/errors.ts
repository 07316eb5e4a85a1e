/** A script's errors, as its host sees them. */
import { RuntimeError } from "../../candle/runtime/errors.js";
import type { Machine } from "../../candle/runtime/machine.js";
import { ErrorObject, StringObject, type Value } from "../../candle/runtime/values/values.js";
import { traceOfPairs } from "../../candle/vm/trace.js";
import { setTrace } from "../../source/stack.js";
import { JsObject } from "../runtime/objects.js";
import { ERROR_BRAND, ERROR_ORIGIN, languageError, thrownValue } from "../runtime/operations/control.js";
import { dataProperty } from "../runtime/read.js";
import { bridges } from "./host-functions.js";
import { vmOf } from "./library.js";

/**
 * A script threw something and did not catch it, or handed the host an error object. `name` and `type` are the error's
 * own name, such as `TypeError`, or `Uncaught` for any other value. `trace` and `stack` have the script's frames.
 */
export class ScriptError extends RuntimeError {
  #value: (() => unknown) | undefined;

  /** @internal */
  constructor(name: string, message: string, value?: () => unknown) {
    super(name, message);
    this.name = name;
    this.#value = value;
  }

  /** @internal */
  override heading(): string {
    if (this.type === "Uncaught") return `Uncaught ${this.message}`;
    return this.message === "" ? this.name : `${this.name}: ${this.message}`;
  }

  /** A copy of what was thrown. For an error object, that is its own enumerable properties, such as `code`. */
  get value(): unknown {
    return this.#value?.();
  }
}

/** Narrower than `JsObject`, so that an object that fails the test keeps its type. */
type ErrorInstance = JsObject & { readonly proto: JsObject };

export function isErrorObject(value: Value | undefined): value is ErrorInstance {
  return value instanceof JsObject && value.hasOwn(ERROR_BRAND);
}

function textOf(object: JsObject, key: string): string {
  const text = dataProperty(object, key);
  return text instanceof StringObject ? text.text : "";
}

/** What the host threw, for each error object that a script was given in its place. */
export const hostCauses = new WeakMap<JsObject, unknown>();

function newScriptError(m: Machine, thrown: Value | undefined, name: string, message: string): ScriptError {
  const isError = isErrorObject(thrown);
  const value = (): unknown => (thrown === undefined ? undefined : bridges.get(m)?.thrownToHost(thrown));
  const error = isError
    ? new ScriptError(textOf(thrown, "name") || "Error", textOf(thrown, "message"), value)
    : new ScriptError(name, message, value);
  if (isError && hostCauses.has(thrown)) error.cause = hostCauses.get(thrown);
  return error;
}

/** For an error object that is passed as a value, or for the reason of a rejected promise. */
export function errorForValue(m: Machine, thrown: Value, description: string): ScriptError {
  const error = newScriptError(m, thrown, "Uncaught", description);
  const carrier = isErrorObject(thrown) ? thrown.props[ERROR_ORIGIN] : undefined;
  const origin = carrier instanceof ErrorObject ? carrier.origin : null;
  return setTrace(error, traceOfPairs(origin ?? [], vmOf(m).program.debugInfo));
}

/** Gives an unhandled Candle error the name and the message that JavaScript would, and the frames where it began. */
export function explainError(original: RuntimeError): RuntimeError {
  const { raised, origin, type, message } = original;
  const thrown = thrownValue(raised!.error);
  const [name, text] = thrown === undefined ? languageError(type, message) : [type, message];
  const error = newScriptError(raised!.machine, thrown, name, text);
  error.raised = raised!;
  // An origin has only the innermost frames. If it was thrown again from among them, the rest of the trace is theirs.
  const last = origin?.at(-1);
  const from = original.trace.findIndex((frame) => frame.function === last?.function);
  error.trace = origin?.length ? [...origin, ...(from < 0 ? [] : original.trace.slice(from + 1))] : original.trace;
  return error;
}
