/** The iterators of arrays and strings. Each is a cursor, as `runtime/cursors.ts` describes. */
import { Iterator } from "../core/iteration.js";
import { requireValue } from "../core/object.js";
import { setTag } from "../core/symbol.js";
import { wrongReceiver } from "./coercion.js";

/** The values of `Yield`. */
export const VALUES = 0;
export const KEYS = 1;
export const ENTRIES = 2;

/** `next` of a cursor whose class is `kind`. */
export function nextResult(cursor, kind) {
  if (!js.isCursor(cursor, kind.prototype)) wrongReceiver(cursor, "a built-in iterator");
  const value = js.step(cursor, 0);
  return value === js.HOLE ? { value: undefined, done: true } : { value, done: false };
}

class ArrayIterator extends Iterator {
  next() {
    return nextResult(this, ArrayIterator);
  }
}
setTag(ArrayIterator.prototype, "Array Iterator");

export function arrayIterator(list, yields) {
  return js.arrayCursor(requireValue(list), ArrayIterator.prototype, yields);
}

class StringIterator extends Iterator {
  next() {
    return nextResult(this, StringIterator);
  }
}
setTag(StringIterator.prototype, "String Iterator");

export function stringIterator(text) {
  return js.stringCursor(text, StringIterator.prototype);
}
