import { constructWith } from "../core/function.js";
import { requireUnwrapped, requireValue } from "../core/object.js";
import {
  appendValues,
  checkArrayLength,
  checkedResult,
  checkListLength,
  flattenInto,
  indexInList,
  isRealArray,
  joinList,
  lengthOf,
  lengthToChange,
  lengthToVisit,
  moveElement,
  pushAll,
  replaceRange,
  resultFor,
  reverseList,
  sliceOfList,
  takeFromList,
} from "./array-likes.js";
import { prototypeFor, requireCallback } from "./coercion.js";
import { arrayIterator, ENTRIES, KEYS, VALUES } from "./iterators.js";
import { requireComparison, sortList } from "./sort.js";

/** Where a callback gets the list itself: after the value and the index, and for `reduce`, the total too. */
const LIST_PARAMETER = 2;

function adopted(array, target) {
  return target === undefined || target === Array ? array : js.arrayAdopt(array, prototypeFor(target, Array));
}

/** `Array.from` and `Array.of`, when they are called on another class. `values` are for its constructor. */
function fillInstance(made, values, items, length, convert, self) {
  const array = checkedResult(constructWith(made, values, made));
  let count = 0;
  const add = (item) => {
    js.define(array, count, convert === undefined ? item : js.call(convert, self, item, count));
    count++;
  };
  if (length === undefined) for (const item of items) add(item);
  else while (count < length) add(items[count]);
  array.length = count;
  return array;
}

function findFrom(list, callback, self, isLast, wantsIndex) {
  const length = lengthToVisit(list, callback, LIST_PARAMETER);
  for (let n = 0; n < length; n++) {
    const i = isLast ? length - 1 - n : n;
    const value = list[i];
    if (js.call(callback, self, value, i, list)) return wantsIndex ? i : value;
  }
  return wantsIndex ? -1 : undefined;
}

function pushFew(array, count, a, b, c) {
  if (count > 0) array[array.length] = a;
  if (count > 1) array[array.length] = b;
  if (count > 2) array[array.length] = c;
  return array.length;
}

function checkTotal(total) {
  if (total === js.HOLE) js.raise("TypeError", "Reduce of empty array with no initial value");
  return total;
}

/** How many elements `splice` removes, given how many arguments it has. */
function countToRemove(argumentCount, count, available) {
  if (argumentCount < 2) return argumentCount === 0 ? 0 : available;
  const wanted = js.toInteger(count);
  return js.max(0, js.min(wanted, available));
}

export class Array {
  constructor(length) {
    if ((js.count() !== 1 && js.count() !== ~1) || typeof length !== "number")
      return adopted(js.arguments(), new.target);
    if (length >>> 0 !== length) js.raise("RangeError", "Invalid array length");
    return adopted(js.holes(length), new.target);
  }

  static isArray(value) {
    return isRealArray(value);
  }

  static of() {
    if (this === Array || !js.isConstructor(this)) return js.arguments();
    return fillInstance(this, [js.count()], js.arguments(), js.count());
  }

  static from(items, convert, self) {
    if (convert !== undefined) requireCallback(convert);
    const isSubclass = this !== Array && js.isConstructor(this);
    const array = [];
    if (requireValue(items)[Symbol.iterator] != null) {
      if (isSubclass) return fillInstance(this, [], items, undefined, convert, self);
      if (convert === undefined) return [...items];
      for (const item of items) array[array.length] = js.call(convert, self, item, array.length);
      return array;
    }
    const length = checkArrayLength(lengthOf(items));
    if (isSubclass) return fillInstance(this, [length], items, length, convert, self);
    for (let i = 0; i < length; i++) array[i] = convert === undefined ? items[i] : js.call(convert, self, items[i], i);
    return array;
  }

  push(a, b, c) {
    if (js.count() !== 1 || !js.isPlainArray(this)) {
      return js.count() <= 3 && js.isPlainArray(this)
        ? pushFew(this, js.count(), a, b, c)
        : pushAll(this, js.arguments());
    }
    const { length } = this;
    this[length] = a;
    return length + 1;
  }

  pop() {
    return js.isPlainArray(this) ? js.arrayPop(this) : takeFromList(this, true);
  }

  shift() {
    return js.isPlainArray(this) ? js.arrayShift(this) : takeFromList(this, false);
  }

  unshift() {
    if (!js.isPlainArray(this)) return replaceRange(this, lengthToChange(this), 0, 0, js.arguments());
    js.arraySplice(this, 0, 0, js.arguments());
    return this.length;
  }

  splice(start, count) {
    const length = lengthToChange(this);
    const from = js.toPosition(start, length, 0);
    const removing = countToRemove(js.count(), count, length - from);
    const items = js.count() > 2 ? js.arraySlice(js.arguments(), 2, js.count()) : [];
    if (js.isPlainArray(this) && this.length === length) return js.arraySplice(this, from, removing, items);
    checkListLength(length + items.length - removing);
    const removed = sliceOfList(this, from, from + removing);
    replaceRange(this, length, from, removing, items);
    return removed;
  }

  toSpliced(start, count) {
    const length = lengthOf(this);
    const from = js.toPosition(start, length, 0);
    const removing = countToRemove(js.count(), count, length - from);
    const items = js.arraySlice(js.arguments(), 2, js.count());
    checkArrayLength(checkListLength(length + items.length - removing));
    return appendValues(js.arrayAppend(appendValues([], this, 0, from), items), this, from + removing, length);
  }

  slice(start, end) {
    const length = lengthOf(this);
    return sliceOfList(this, js.toPosition(start, length, 0), js.toPosition(end, length, length));
  }

  concat() {
    const items = js.arguments();
    const result = js.isPlainArray(this) ? undefined : resultFor(this, 0);
    const array = isRealArray(this) ? js.arraySlice(this, 0, lengthOf(this)) : [requireUnwrapped(this)];
    for (let i = 0; i < items.length; i++) {
      if (isRealArray(items[i])) js.arrayAppend(array, items[i]);
      else array[array.length] = items[i];
    }
    if (result === undefined) return array;
    for (let i = 0; i < array.length; i++) if (i in array) result[i] = array[i];
    result.length = array.length;
    return result;
  }

  at(index) {
    const length = lengthOf(this);
    const given = js.toInteger(index);
    const i = given < 0 ? given + length : given;
    return i >= 0 && i < length ? this[i] : undefined;
  }

  with(index, value) {
    const length = lengthOf(this);
    const given = js.toInteger(index);
    const i = given < 0 ? given + length : given;
    if (!(i >= 0 && i < length)) js.raise("RangeError", `Invalid index : ${given}`);
    checkArrayLength(length);
    const array = appendValues([], this, 0, i);
    array[i] = value;
    return appendValues(array, this, i + 1, length);
  }

  fill(value, start, end) {
    const length = lengthToChange(this);
    const from = js.toPosition(start, length, 0);
    const to = js.toPosition(end, length, length);
    if (js.isPlainArray(this) && this.length === length) return js.arrayFill(this, value, from, to);
    for (let i = from; i < to; i++) this[i] = value;
    return this;
  }

  copyWithin(target, start, end) {
    const length = lengthToChange(this);
    const to = js.toPosition(target, length, 0);
    const from = js.toPosition(start, length, 0);
    const count = js.min(js.toPosition(end, length, length) - from, length - to);
    if (from < to && to < from + count) for (let i = count - 1; i >= 0; i--) moveElement(this, from + i, to + i);
    else for (let i = 0; i < count; i++) moveElement(this, from + i, to + i);
    return this;
  }

  reverse() {
    return js.isPlainArray(this) ? js.arrayReverse(this) : reverseList(this);
  }

  toReversed() {
    const array = [];
    for (let i = checkArrayLength(lengthOf(this)) - 1; i >= 0; i--) array[array.length] = this[i];
    return array;
  }

  sort(compare) {
    requireComparison(compare);
    return sortList(this, lengthToChange(this), compare);
  }

  toSorted(compare) {
    requireComparison(compare);
    const array = appendValues([], this, 0, checkArrayLength(lengthOf(this)));
    return sortList(array, array.length, compare);
  }

  indexOf(value, start) {
    const length = lengthOf(this);
    return length === 0 ? -1 : indexInList(this, length, value, js.toPosition(start, length, 0));
  }

  lastIndexOf(value, start) {
    const length = lengthOf(this);
    if (length === 0) return -1;
    const given = js.count() > 1 ? js.toInteger(start) : length;
    for (let i = given < 0 ? given + length : js.min(given, length - 1); i >= 0; i--) {
      if (this[i] === value && (value !== undefined || js.has(this, i))) return i;
    }
    return -1;
  }

  includes(value, start) {
    const length = lengthOf(this);
    if (length === 0) return false;
    const from = js.toPosition(start, length, 0);
    if (value !== undefined && value === value) return indexInList(this, length, value, from) >= 0;
    for (let i = from; i < length; i++) {
      const element = this[i];
      if (value === undefined ? element === undefined : element !== element) return true;
    }
    return false;
  }

  join(separator) {
    const length = lengthOf(this);
    const between = separator === undefined ? "," : `${separator}`;
    const isPlain = js.isArray(this) && this.length === length;
    return (isPlain ? js.arrayJoin(this, between) : undefined) ?? joinList(this, length, between, false);
  }

  toString() {
    const { join } = requireValue(this);
    return js.call(typeof join === "function" ? join : Object.prototype.toString, this);
  }

  toLocaleString(locale, options) {
    return joinList(this, lengthOf(this), ",", true, locale, options);
  }

  forEach(callback, self) {
    const length = lengthToVisit(this, callback, LIST_PARAMETER);
    for (let i = 0; i < length; i++) {
      const value = this[i];
      if (value !== undefined || js.has(this, i)) js.call(callback, self, value, i, this);
    }
  }

  map(callback, self) {
    const length = checkArrayLength(lengthToVisit(this, callback, LIST_PARAMETER));
    const array = resultFor(this, length);
    for (let i = 0; i < length; i++) {
      const value = this[i];
      if (value !== undefined || js.has(this, i)) array[i] = js.call(callback, self, value, i, this);
    }
    if (array.length < length && js.isPlainArray(array)) array.length = length;
    return array;
  }

  filter(callback, self) {
    const length = lengthToVisit(this, callback, LIST_PARAMETER);
    const array = resultFor(this, 0);
    for (let i = 0, count = 0; i < length; i++) {
      const value = this[i];
      if ((value !== undefined || js.has(this, i)) && js.call(callback, self, value, i, this)) array[count++] = value;
    }
    return array;
  }

  some(callback, self) {
    const length = lengthToVisit(this, callback, LIST_PARAMETER);
    for (let i = 0; i < length; i++) {
      const value = this[i];
      if ((value !== undefined || js.has(this, i)) && js.call(callback, self, value, i, this)) return true;
    }
    return false;
  }

  every(callback, self) {
    const length = lengthToVisit(this, callback, LIST_PARAMETER);
    for (let i = 0; i < length; i++) {
      const value = this[i];
      if ((value !== undefined || js.has(this, i)) && !js.call(callback, self, value, i, this)) return false;
    }
    return true;
  }

  find(callback, self) {
    return findFrom(this, callback, self, false, false);
  }

  findIndex(callback, self) {
    return findFrom(this, callback, self, false, true);
  }

  findLast(callback, self) {
    return findFrom(this, callback, self, true, false);
  }

  findLastIndex(callback, self) {
    return findFrom(this, callback, self, true, true);
  }

  reduce(callback, initial) {
    const length = lengthToVisit(this, callback, LIST_PARAMETER + 1);
    let total = js.count() > 1 ? initial : js.HOLE;
    for (let i = 0; i < length; i++) {
      const value = this[i];
      if (value !== undefined || js.has(this, i)) total = total === js.HOLE ? value : callback(total, value, i, this);
    }
    return checkTotal(total);
  }

  reduceRight(callback, initial) {
    let total = js.count() > 1 ? initial : js.HOLE;
    for (let i = lengthToVisit(this, callback, LIST_PARAMETER + 1) - 1; i >= 0; i--) {
      const value = this[i];
      if (value !== undefined || js.has(this, i)) total = total === js.HOLE ? value : callback(total, value, i, this);
    }
    return checkTotal(total);
  }

  flat(depth) {
    const length = lengthOf(this);
    const levels = depth === undefined ? 1 : js.toInteger(depth);
    const array = resultFor(this, 0);
    flattenInto(array, 0, this, length, levels);
    return array;
  }

  flatMap(callback, self) {
    const length = lengthToVisit(this, callback, LIST_PARAMETER);
    const array = resultFor(this, 0);
    for (let i = 0, count = 0; i < length; i++) {
      const value = this[i];
      if (value === undefined && !js.has(this, i)) continue;
      const result = js.call(callback, self, value, i, this);
      if (isRealArray(result)) count = flattenInto(array, count, result, result.length, 0);
      else array[count++] = result;
    }
    return array;
  }

  keys() {
    return arrayIterator(this, KEYS);
  }

  entries() {
    return arrayIterator(this, ENTRIES);
  }

  values() {
    return arrayIterator(this, VALUES);
  }
}
Array.prototype[Symbol.iterator] = Array.prototype.values;
