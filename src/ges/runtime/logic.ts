/** Truth with three values, presence, and the comparisons. */
import { compareNumbers } from "./numbers.js";
import { rangeLength } from "./ranges.js";
import { isList, Kind, MapValue, numberOf, Quantity, unitOf, type Value } from "./values.js";

/** `null` is unknown. */
export type Truth = boolean | null;

export function truthOf(value: Value): Truth {
  if (typeof value === "boolean" || value === null) return value;
  if (typeof value === "string") return value === "1" || (value.length === 4 && /^true$/i.test(value));
  if (typeof value !== "object") return value !== 0;
  if (isList(value)) return null;
  switch (value.kind) {
    case Kind.Tag:
      return false;
    case Kind.Quantity:
      return value.value !== 0;
    case Kind.Percentage:
      return value.ratio !== 0;
    case Kind.Vector:
    case Kind.Point:
      return value.x !== 0 || value.y !== 0 || value.z !== 0;
    default:
      return null;
  }
}

export function not(value: Value): Truth {
  const truth = truthOf(value);
  return truth === null ? null : !truth;
}

export function or(a: Value, b: Value): Truth {
  const x = truthOf(a);
  const y = truthOf(b);
  return x || y ? true : x === null ? null : y;
}

export function and(a: Value, b: Value): Truth {
  const x = truthOf(a);
  const y = truthOf(b);
  return x === false || y === false ? false : x && y;
}

export function xor(a: Value, b: Value): Truth {
  const x = truthOf(a);
  const y = truthOf(b);
  return x === null || y === null ? null : x !== y;
}

export function implies(a: Value, b: Value): Truth {
  return or(not(a), b);
}

/** What a predicate gives: a boolean, or else nothing. */
export function asPredicate(value: Value): Truth {
  return typeof value === "boolean" ? value : null;
}

export function hasValue(value: Value): boolean {
  if (typeof value !== "object") return value !== "";
  if (value === null) return false;
  if (isList(value)) return value.length > 0;
  if (value instanceof MapValue) return value.values.length > 0 || value.type !== undefined;
  if (value.kind === Kind.Dice) return value.rolls.length > 0;
  return value.kind !== Kind.Range || rangeLength(value) !== 0;
}

/** NaN unless both are numeric and have one unit, so that every comparison is then false. */
function numericOrder(a: Value, b: Value): number {
  if (a instanceof Quantity && b instanceof Quantity) return a.unit === b.unit ? compareNumbers(a.value, b.value) : NaN;
  const x = numberOf(a);
  const y = numberOf(b);
  return x === undefined || y === undefined || unitOf(a) !== unitOf(b) ? NaN : compareNumbers(x, y);
}

export function less(a: Value, b: Value): Truth {
  return a === null || b === null ? null : numericOrder(a, b) < 0;
}

export function greater(a: Value, b: Value): Truth {
  return less(b, a);
}

export function lessOrEqual(a: Value, b: Value): Truth {
  return a === null || b === null ? null : numericOrder(a, b) <= 0;
}

export function greaterOrEqual(a: Value, b: Value): Truth {
  return lessOrEqual(b, a);
}
