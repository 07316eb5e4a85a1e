/** The order of `compare`, which is also that of `sort` with no comparator. */
import { type CandleValue, type Char, native, type ObjectRef, type PluginContext } from "../vm/index.js";
import { isString } from "./arguments.js";
import { invalid, pay } from "./costs.js";

/** What a value is ordered by: a String's text, or a number for anything else. */
export type Key = string | number;

function familyOf(vm: PluginContext, value: CandleValue): string {
  return typeof value === "number" ? "Number" : vm.typeOf(value);
}

/** The keys of values that must all be numbers, all Strings, all Chars or all Bools. */
export function keysOf(vm: PluginContext, values: readonly CandleValue[]): Key[] {
  const first = familyOf(vm, values[0] ?? null);
  return values.map((value) => {
    const family = familyOf(vm, value);
    if (family !== first) throw invalid(vm, `Cannot compare ${first} with ${family}`);
    if (family === "Number" || family === "Bool") return Number(value);
    if (family === "String") return (value as ObjectRef).text;
    if (family === "Char") return (value as Char).codePoint;
    throw invalid(vm, `${family} values have no order`);
  });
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

export const compare = native(["value", "value"], (vm, left, right) => {
  if (typeof left === "number" && typeof right === "number") return Math.sign(left - right);
  if (isString(left) && isString(right)) {
    const { text } = left;
    const order = compareText(text, right.text);
    pay(vm, Math.abs(order) || text.length);
    return Math.sign(order);
  }
  const [a, b] = keysOf(vm, [left, right]) as [number, number];
  return Math.sign(a - b);
});
