/** The order of `compare`, which is also that of `sort` with no comparator. */
import { direct } from "../runtime/host/direct.js";
import type { Machine } from "../runtime/machine.js";
import { textOf } from "../runtime/values/text.js";
import { Char, StringObject, type Value } from "../runtime/values/values.js";
import { refuse, typeName } from "./arguments.js";

/** What a value is ordered by: a String's text, or a number for anything else. */
export type Key = string | number;

const ORDERED_FAMILIES = ["Number", "String", "Char", "Bool"];

function familyOf(value: Value): string {
  if (value instanceof StringObject) return "String";
  return typeof value === "number" ? "Number" : typeName(value);
}

/** Why two values cannot be compared, or undefined if they can. */
export function whyUnordered(a: Value, b: Value): string | undefined {
  const family = familyOf(a);
  if (!ORDERED_FAMILIES.includes(family)) return `${family} values have no order`;
  return family === familyOf(b) ? undefined : `Cannot compare ${family} with ${familyOf(b)}`;
}

/** The key of a value that has an order. */
export function keyOf(m: Machine, value: Value): Key {
  if (value instanceof StringObject) return textOf(m, value);
  return value instanceof Char ? value.codePoint : Number(value);
}

/**
 * Negative, zero or positive, by code point. The magnitude is the number of units looked at, so that the caller can
 * pay for them; equal texts were looked at in full.
 */
export function compareText(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let i = 0;
  while (i < shorter && a.charCodeAt(i) === b.charCodeAt(i)) i++;
  const difference = i < shorter ? a.codePointAt(i)! - b.codePointAt(i)! : a.length - b.length;
  return difference < 0 ? -1 - i : difference > 0 ? 1 + i : 0;
}

export const compare = direct(2, (m, _depth, a, b) => {
  if (typeof a === "number" && typeof b === "number") return a < b ? -1 : a > b ? 1 : 0;
  if (a instanceof StringObject && b instanceof StringObject) {
    const order = compareText(textOf(m, a), textOf(m, b));
    m.work(Math.abs(order) || a.text.length);
    return Math.sign(order);
  }
  const problem = whyUnordered(a, b);
  return problem ? refuse(m, problem) : Math.sign((keyOf(m, a) as number) - (keyOf(m, b) as number));
});
