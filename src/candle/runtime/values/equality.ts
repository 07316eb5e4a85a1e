/** Equality and order of values, and the one value that exists only to be an exception to them. */
import { FunctionRef, ModuleRef } from "./functions.js";
import type { Value } from "./values.js";

/** The global `API_VERSION`: the only 1 that is a Number and not a Byte. `Number(value)` gives 1. */
export class ApiVersion {
  valueOf(): number {
    return 1;
  }
}

export const API_VERSION = new ApiVersion();

/** Replaces `API_VERSION` by the number that it acts as. */
export function untagged(value: Value): Value {
  return value === API_VERSION ? 1 : value;
}

/** A ModuleRef or FunctionRef equals nothing, not even itself. */
export function equalsItself(value: Value): boolean {
  return typeof value !== "object" || !(value instanceof FunctionRef || value instanceof ModuleRef);
}

export function equal(a: Value, b: Value): boolean {
  return a === b ? equalsItself(a) : (a === API_VERSION && b === 1) || (b === API_VERSION && a === 1);
}

/** The sign of a - b, or NaN for a pair that has no order. */
export function compare(left: Value, right: Value): number {
  const a = untagged(left);
  const b = untagged(right);
  if (typeof a === "number") return typeof b === "number" ? a - b : Number.NaN;
  if (typeof a === "boolean") return typeof b === "boolean" ? Number(a) - Number(b) : Number.NaN;
  return a === null && b === null ? 0 : Number.NaN;
}
