/**
 * The methods of Array, one element at a time, for what the natives do not take: an object with a `length`, and an array
 * that is locked or has named properties.
 */
import { requireUnwrapped, requireValue } from "../core/object.js";
import { Array } from "./array.js";
import { requireCallback, speciesOf } from "./coercion.js";

const LONGEST_LIST = 9007199254740991;
const LONGEST_ARRAY = 4294967295;

export function lengthOf(list) {
  return js.isPlainArray(list) ? list.length : lengthOfArrayLike(list);
}

function lengthOfArrayLike(list) {
  const length = js.toInteger(requireValue(list).length);
  return js.max(0, js.min(length, LONGEST_LIST));
}

/** The length of a list that a method will change. */
export function lengthToChange(list) {
  return js.isPlainArray(list) ? list.length : lengthOfArrayLike(requireUnwrapped(list));
}

/** The length of a list whose elements go to `callback`. That gets the list too, as its parameter at `position`. */
export function lengthToVisit(list, callback, position) {
  if (js.isPlainArray(list) && typeof callback === "function") return list.length;
  const length = lengthOfArrayLike(list);
  requireCallback(callback);
  // JavaScript would wrap a string in an object, which matters only to a callback that takes it.
  if (typeof list !== "string" || callback.length === 0 || callback.length > position) requireUnwrapped(list);
  return length;
}

export function checkArrayLength(length) {
  if (length > LONGEST_ARRAY) js.raise("RangeError", "Invalid array length");
  return length;
}

export function checkListLength(length) {
  if (length > LONGEST_LIST) js.raise("TypeError", "Invalid array length");
  return length;
}

export function moveElement(list, from, to) {
  if (from in list) list[to] = list[from];
  else delete list[to];
}

/** Checks what a subclass of Array has made for a method to fill. */
export function checkedResult(array) {
  if (!js.isArray(array) || js.lockLevel(array) > 0) js.refuse("A result that is not an extensible array");
  return array;
}

/** The array for the result of a method: of the list's own class if that extends Array, and otherwise an empty one. */
export function resultFor(list, length) {
  if (js.isPlainArray(list) || !isRealArray(list)) return [];
  const made = speciesOf(list, Array, Array);
  return made === Array ? [] : checkedResult(new made(length));
}

/** A new array of the elements from `start` to `end`, with the same holes. */
export function sliceOfList(list, start, end) {
  if (js.isPlainArray(list) && end <= list.length) return js.arraySlice(list, start, end);
  const length = checkArrayLength(js.max(0, end - start));
  const part = resultFor(list, length);
  for (let i = start; i < end; i++) if (js.has(list, i)) part[i - start] = list[i];
  part.length = length;
  return part;
}

/** Adds the elements from `start` to `end` to an array, with `undefined` for each hole. */
export function appendValues(array, list, start, end) {
  for (let i = start; i < end; i++) array[array.length] = list[i];
  return array;
}

/** Puts `items` in the place of `count` elements from `start`, and gives the new length. */
export function replaceRange(list, length, start, count, items) {
  const growth = items.length - count;
  checkListLength(length + growth);
  if (growth < 0) {
    for (let i = start + count; i < length; i++) moveElement(list, i, i + growth);
    for (let i = length - 1; i >= length + growth; i--) delete list[i];
  } else if (growth > 0) {
    for (let i = length - 1; i >= start + count; i--) moveElement(list, i, i + growth);
  }
  for (let i = 0; i < items.length; i++) list[start + i] = items[i];
  list.length = length + growth;
  return length + growth;
}

export function pushAll(list, items) {
  if (js.isPlainArray(list)) return js.arrayAppend(list, items).length;
  const length = lengthToChange(list);
  return replaceRange(list, length, length, 0, items);
}

/** Removes the first or the last element, and gives it. */
export function takeFromList(list, isLast) {
  const length = lengthToChange(list);
  const index = isLast && length > 0 ? length - 1 : 0;
  const value = length > 0 ? list[index] : undefined;
  replaceRange(list, length, index, length > 0 ? 1 : 0, []);
  return value;
}

export function reverseList(list) {
  for (let low = 0, high = lengthToChange(list) - 1; low < high; low++, high--) {
    const lowValue = low in list ? list[low] : js.HOLE;
    moveElement(list, high, low);
    if (lowValue === js.HOLE) delete list[high];
    else list[high] = lowValue;
  }
  return list;
}

/** The first index from `start` whose element is `===` to `value`, or -1. A hole is skipped. */
export function indexInList(list, length, value, start) {
  const isPlain = js.isArray(list) && list.length === length;
  if (isPlain && (js.isFinite(value) || js.isObject(value))) return js.arrayIndexOf(list, value, start);
  for (let i = start; i < length; i++) if (list[i] === value && (value !== undefined || js.has(list, i))) return i;
  return -1;
}

/** The lists that are being joined. One that holds itself is left out of its own text. */
const joining = [];

export function joinList(list, length, separator, isLocal, locale, options) {
  if (js.arrayIndexOf(joining, list, 0) >= 0) return "";
  const texts = [];
  joining[joining.length] = list;
  try {
    for (let i = 0; i < length; i++) {
      const value = list[i];
      texts[i] = value == null ? "" : `${isLocal ? value.toLocaleString(locale, options) : value}`;
    }
  } finally {
    js.arrayPop(joining);
  }
  return js.arrayJoin(texts, separator);
}

export function isRealArray(value) {
  return js.isArray(value) && !js.isArguments(value);
}

/** Puts the elements of a list in an array from `start` on, and gives where they end. */
export function flattenInto(array, start, list, length, depth) {
  let end = start;
  for (let i = 0; i < length; i++) {
    const value = list[i];
    if (depth > 0 && isRealArray(value)) end = flattenInto(array, end, value, value.length, depth - 1);
    else if (value !== undefined || js.has(list, i)) array[end++] = value;
  }
  return end;
}
