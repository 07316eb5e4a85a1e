/** Property keys, as the compiler and the plugin both see them. */

import { unitAt } from "./host-text.js";

/** An array index is a number, and any other key is text. */
export type Key = string | number;

/** The key that a text stands for. */
export function keyOfText(text: string): Key {
  const first = unitAt(text, 0);
  if (!(first >= 48 && first <= 57) || text.length > 10) return text;
  const index = Number(text);
  return isIndex(index) && `${index}` === text ? index : text;
}

export function isIndex(number: number): boolean {
  return number >>> 0 === number && number !== 2 ** 32 - 1;
}
