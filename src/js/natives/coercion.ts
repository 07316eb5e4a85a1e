/**
 * Natives work on primitives, as turning an object into one runs script code. Those declared here hand an object to the
 * library's `retryCoerced`, which converts it and calls again. So the common case pays for no conversion.
 */
import { callFunction } from "../../candle/interpreter/calls.js";
import type { DirectBody } from "../../candle/runtime/host/direct.js";
import type { Machine } from "../../candle/runtime/machine.js";
import { textOf } from "../../candle/runtime/values/text.js";
import { StringObject, type Value } from "../../candle/runtime/values/values.js";
import { LIBRARY_MODULE, PLUGIN_MODULE } from "../abi.js";
import { type ErrorName, misuse, raise, typeError } from "../runtime/errors.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { functionIn } from "../runtime/realm.js";
import { isNullish, isObjectValue, newString, toNumber, toText } from "../runtime/values.js";

/** A letter for each of up to three parameters: `s` if an object there becomes a string, and `n` if a number. */
type Kinds = string;

export type Coerced = readonly [Kinds, (m: Machine, a: Value, b: Value, c: Value) => Value];

/** A method of strings. It gets the text of `this`, which `Kinds` leaves out. */
export type TextMethod = readonly [Kinds, (m: Machine, text: string, a: Value, b: Value) => Value];

function retry(m: Machine, depth: number, name: string, kinds: Kinds, ...args: Value[]): Value {
  const hook = functionIn(m, LIBRARY_MODULE, "retryCoerced");
  if (hook === undefined) return misuse(m);
  const operation = functionIn(m, PLUGIN_MODULE, name)!;
  return callFunction(m, depth, hook, [null, 2 + args.length, operation, newString(m, kinds), ...args]);
}

function coercingBody(name: string, [kinds, body]: Coerced): DirectBody {
  if (kinds.length === 1) {
    return (m, depth, a) => (isObjectValue(a) ? retry(m, depth, name, kinds, a) : body(m, a, null, null));
  }
  if (kinds.length === 2) {
    return (m, depth, a, b) =>
      isObjectValue(a) || isObjectValue(b) ? retry(m, depth, name, kinds, a, b) : body(m, a, b, null);
  }
  return (m, depth, a, b, c) =>
    isObjectValue(a) || isObjectValue(b) || isObjectValue(c) ? retry(m, depth, name, kinds, a, b, c) : body(m, a, b, c);
}

export function coercing(table: Record<string, Coerced>): Bodies {
  return Object.fromEntries(Object.entries(table).map(([name, entry]) => [name, coercingBody(name, entry)]));
}

function textMethodBody(name: string, [kinds, body]: TextMethod): DirectBody {
  const slowly = (m: Machine, depth: number, self: Value, a: Value, b: Value): Value => {
    if (isNullish(self)) return typeError(m, "A method of String.prototype was called on null or undefined");
    if ([self, a, b].some(isObjectValue)) return retry(m, depth, name, `s${kinds}`, self, a, b);
    const text = toText(m, self);
    return m.signal ? null : body(m, text, a, b);
  };
  if (kinds.length === 0) {
    return (m, depth, self) =>
      self instanceof StringObject ? body(m, textOf(m, self), null, null) : slowly(m, depth, self, null, null);
  }
  if (kinds.length === 1) {
    return (m, depth, self, a) =>
      self instanceof StringObject && !isObjectValue(a)
        ? body(m, textOf(m, self), a, null)
        : slowly(m, depth, self, a, null);
  }
  return (m, depth, self, a, b) =>
    self instanceof StringObject && !isObjectValue(a) && !isObjectValue(b)
      ? body(m, textOf(m, self), a, b)
      : slowly(m, depth, self, a, b);
}

export function textMethods(table: Record<string, TextMethod>): Bodies {
  return Object.fromEntries(Object.entries(table).map(([name, entry]) => [name, textMethodBody(name, entry)]));
}

/** A primitive as a whole number or an infinity. NaN is 0. */
export function toInteger(m: Machine, value: Value): number {
  return Math.trunc(typeof value === "number" ? value : toNumber(m, value)) || 0;
}

export function clamp(number: number, length: number): number {
  return number < 0 ? 0 : Math.min(number, length);
}

/** A position from 0 to `length`, counted from the end if it is negative. `otherwise` stands for `undefined`. */
export function toPosition(m: Machine, value: Value, length: number, otherwise: number): number {
  if (value === null) return otherwise;
  const number = toInteger(m, value);
  return clamp(number < 0 ? number + length : number, length);
}

/** The steps for an error that the host throws, as it records its own stack. */
export const HOST_ERROR_STEPS = 4000;

/** Runs a built-in of the host, and raises what it throws as the script's own error. Then it gives undefined. */
export function tryHost<T>(m: Machine, action: () => T): T | undefined {
  if (m.signal) return undefined;
  try {
    return action();
  } catch (error) {
    m.work(HOST_ERROR_STEPS);
    raise(m, (error as Error).name as ErrorName, (error as Error).message);
    return undefined;
  }
}
