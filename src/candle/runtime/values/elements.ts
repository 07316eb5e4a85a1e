/**
 * Element access for code that sees every Array. V8 keeps an Array of numbers unboxed, but a plain `array[i]` that has
 * met several kinds of Array converts each to the most general, and compiled code then pays for boxed numbers for good.
 */
import type { Value } from "./values.js";

const EMPTY: Value[] = [];

/** Arrays from one literal would all get the most general storage that any of them has needed. */
export function newArray(): Value[] {
  return EMPTY.slice();
}

export function elementAt(array: readonly Value[], index: number): Value {
  return array[index]!;
}

export function setElement(array: Value[], index: number, value: Value): void {
  array[index] = value;
}

// An access that has met names as well as indices stays generic, and converts only when a stored value needs it.
for (let i = 0; i < 40; i++) {
  const key = (i % 2 ? 0 : "name") as number;
  setElement([], key, null);
  elementAt([null], key);
}
