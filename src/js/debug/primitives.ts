/** A script's primitives as the host's own, so that the host's operators give JavaScript's results. */
import { StringObject, type Value } from "../../candle/runtime/values/values.js";
import { fromNumber, INFINITY, MINUS_INFINITY, NAN, NULL } from "../runtime/values.js";

export type Primitive = undefined | null | boolean | number | string;

const RESERVED_VALUES = new Map<Value, Primitive>([
  [null, undefined],
  [NULL, null],
  [NAN, Number.NaN],
  [INFINITY, Number.POSITIVE_INFINITY],
  [MINUS_INFINITY, Number.NEGATIVE_INFINITY],
]);

/** A symbol does not count, since the host has none that stands for it. */
export function isPrimitive(value: Value): boolean {
  return typeof value !== "object" || value instanceof StringObject || RESERVED_VALUES.has(value);
}

/** `value` must be primitive. */
export function toHost(value: Value): Primitive {
  if (typeof value === "number") return value + 0;
  if (typeof value === "boolean") return value;
  return value instanceof StringObject ? value.text : RESERVED_VALUES.get(value);
}

/** A string that is made here belongs to no VM, and counts against no limit. */
export function fromHost(value: Primitive): Value {
  if (typeof value === "string") return new StringObject(value, value.length, false);
  if (typeof value === "number") return fromNumber(value + 0);
  return value === null ? NULL : (value ?? null);
}
