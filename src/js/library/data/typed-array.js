/** What all typed arrays share. A method that only reads elements is Array's own, once `this` has been checked. */
import { requireValue } from "../core/object.js";
import { Array } from "./array.js";
import { lengthOf } from "./array-likes.js";
import { ArrayBuffer, toIndex } from "./buffers.js";
import { requireCallback, speciesOf } from "./coercion.js";
import { arrayIterator, ENTRIES, KEYS, VALUES } from "./iterators.js";
import { requireComparison, sortList } from "./sort.js";

function checkedTyped(value) {
  js.typedLength(value);
  return value;
}

/** Copies `length` elements of any list into a typed array, from `at` on. */
function storeElements(target, at, list, length) {
  if (js.isTypedArray(list)) return js.typedCopy(target, at, list, 0, length);
  for (let i = js.typedTakeNumbers(target, at, list); i < length; i++) target[at + i] = +list[i];
  return target;
}

/** What an iterable gives, or else the value itself, which is then like an array. */
function listOf(source) {
  if (js.isPlainArray(source)) return js.arraySlice(source, 0, source.length);
  return requireValue(source)[Symbol.iterator] == null ? source : [...source];
}

/** The body of each constructor. */
export function constructTyped(prototype, kind, size, source, offset, length) {
  if (!js.isObject(source)) return js.typedNew(prototype, kind, toIndex(source));
  if (!js.isArrayBuffer(source)) {
    const list = js.isTypedArray(source) ? source : listOf(source);
    const count = lengthOf(list);
    return storeElements(js.typedNew(prototype, kind, count), 0, list, count);
  }
  const start = toIndex(offset);
  if (start % size !== 0) js.raise("RangeError", `The start offset should be a multiple of ${size}`);
  const count = length === undefined ? (js.bufferLength(source) - start) / size : toIndex(length);
  if (count < 0 || count % 1 !== 0) js.raise("RangeError", `The byte length should be a multiple of ${size}`);
  return js.typedView(prototype, kind, source, start, count);
}

function typedOfLength(made, length) {
  const array = new made(length);
  if (js.typedLength(array) < length) js.raise("TypeError", "Derived TypedArray constructor created a short array");
  return array;
}

/** The built-in class of a typed array. */
function classOfTyped(array) {
  let prototype = js.prototypeOf(checkedTyped(array));
  for (let above = js.prototypeOf(prototype); above !== TypedArray.prototype; above = js.prototypeOf(above)) {
    if (above === null) js.refuse("A typed array with the prototype of another class");
    prototype = above;
  }
  return prototype.constructor;
}

function typedSpecies(array) {
  return speciesOf(array, TypedArray, classOfTyped(array));
}

/** A new typed array for the result of one's method. */
function typedResult(array, length) {
  if (js.isPlainTyped(array)) return js.typedNew(js.prototypeOf(array), js.typedKind(array), length);
  return typedOfLength(typedSpecies(array), length);
}

function copyOfTyped(array) {
  const length = js.typedLength(array);
  return js.typedCopy(js.typedNew(classOfTyped(array).prototype, js.typedKind(array), length), 0, array, 0, length);
}

function sortTyped(array, compare) {
  return compare === undefined ? js.typedSort(array) : sortList(array, js.typedLength(array), compare);
}

export class TypedArray {
  constructor() {
    js.raise("TypeError", "Abstract class TypedArray not directly constructable");
  }

  static from(source, convert, self) {
    if (!js.isConstructor(this)) js.raise("TypeError", `${js.describe(this)} is not a constructor`);
    if (convert !== undefined) requireCallback(convert);
    const list = listOf(source);
    const length = lengthOf(list);
    const array = typedOfLength(this, length);
    if (convert === undefined) return storeElements(array, 0, list, length);
    for (let i = 0; i < length; i++) array[i] = +js.call(convert, self, list[i], i);
    return array;
  }

  static of() {
    return storeElements(typedOfLength(this, js.count()), 0, js.arguments(), js.count());
  }

  get length() {
    return js.typedLength(this);
  }

  get byteLength() {
    return js.typedLength(this) * js.typedElementSize(this);
  }

  get byteOffset() {
    return js.typedOffset(this);
  }

  get buffer() {
    return js.typedBuffer(this, ArrayBuffer.prototype);
  }

  get "\ufdd0\ufdd1@toStringTag"() {
    return js.isTypedArray(this) ? classOfTyped(this).name : undefined;
  }

  set(source, offset) {
    const room = js.typedLength(this);
    const at = js.toInteger(offset);
    const length = at < 0 ? 0 : js.isTypedArray(source) ? js.typedLength(source) : lengthOf(source);
    if (at < 0 || at + length > room) js.raise("RangeError", "offset is out of bounds");
    storeElements(this, at, source, length);
  }

  subarray(start, end) {
    const length = js.typedLength(this);
    const from = js.toPosition(start, length, 0);
    const count = js.max(0, js.toPosition(end, length, length) - from);
    const buffer = js.typedBuffer(this, ArrayBuffer.prototype);
    if (js.isPlainTyped(this)) return js.typedPart(this, from, count);
    const offset = js.typedOffset(this) + from * js.typedElementSize(this);
    return checkedTyped(new (typedSpecies(this))(buffer, offset, count));
  }

  slice(start, end) {
    const length = js.typedLength(this);
    const from = js.toPosition(start, length, 0);
    const to = js.toPosition(end, length, length);
    return js.typedCopy(typedResult(this, js.max(0, to - from)), 0, this, from, to);
  }

  fill(value, start, end) {
    const length = js.typedLength(this);
    return js.typedFill(this, +value, js.toPosition(start, length, 0), js.toPosition(end, length, length));
  }

  copyWithin(target, start, end) {
    const length = js.typedLength(this);
    const at = js.toPosition(target, length, 0);
    return js.typedCopy(this, at, this, js.toPosition(start, length, 0), js.toPosition(end, length, length));
  }

  reverse() {
    return js.typedReverse(this);
  }

  toReversed() {
    return js.typedReverse(copyOfTyped(this));
  }

  sort(compare) {
    requireComparison(compare);
    return sortTyped(this, compare);
  }

  toSorted(compare) {
    requireComparison(compare);
    return sortTyped(copyOfTyped(this), compare);
  }

  with(index, value) {
    const length = js.typedLength(this);
    const given = js.toInteger(index);
    const number = +value;
    const i = given < 0 ? given + length : given;
    if (!(i >= 0 && i < length)) js.raise("RangeError", "Invalid typed array index");
    const copy = copyOfTyped(this);
    copy[i] = number;
    return copy;
  }

  map(callback, self) {
    const length = js.typedLength(this);
    requireCallback(callback);
    const array = typedResult(this, length);
    for (let i = 0; i < length; i++) array[i] = +js.call(callback, self, this[i], i, this);
    return array;
  }

  filter(callback, self) {
    const kept = js.call(Array.prototype.filter, checkedTyped(this), callback, self);
    return storeElements(typedResult(this, kept.length), 0, kept, kept.length);
  }

  at(index) {
    return js.call(Array.prototype.at, checkedTyped(this), index);
  }

  indexOf(value, start) {
    return js.call(Array.prototype.indexOf, checkedTyped(this), value, start);
  }

  includes(value, start) {
    return js.call(Array.prototype.includes, checkedTyped(this), value, start);
  }

  join(separator) {
    return js.call(Array.prototype.join, checkedTyped(this), separator);
  }

  toLocaleString(locale, options) {
    return js.call(Array.prototype.toLocaleString, checkedTyped(this), locale, options);
  }

  forEach(callback, self) {
    return js.call(Array.prototype.forEach, checkedTyped(this), callback, self);
  }

  some(callback, self) {
    return js.call(Array.prototype.some, checkedTyped(this), callback, self);
  }

  every(callback, self) {
    return js.call(Array.prototype.every, checkedTyped(this), callback, self);
  }

  find(callback, self) {
    return js.call(Array.prototype.find, checkedTyped(this), callback, self);
  }

  findIndex(callback, self) {
    return js.call(Array.prototype.findIndex, checkedTyped(this), callback, self);
  }

  findLast(callback, self) {
    return js.call(Array.prototype.findLast, checkedTyped(this), callback, self);
  }

  findLastIndex(callback, self) {
    return js.call(Array.prototype.findLastIndex, checkedTyped(this), callback, self);
  }

  lastIndexOf() {
    return js.apply(Array.prototype.lastIndexOf, checkedTyped(this), js.arguments());
  }

  reduce() {
    return js.apply(Array.prototype.reduce, checkedTyped(this), js.arguments());
  }

  reduceRight() {
    return js.apply(Array.prototype.reduceRight, checkedTyped(this), js.arguments());
  }

  keys() {
    return arrayIterator(checkedTyped(this), KEYS);
  }

  entries() {
    return arrayIterator(checkedTyped(this), ENTRIES);
  }

  values() {
    return arrayIterator(checkedTyped(this), VALUES);
  }
}
TypedArray.prototype[Symbol.iterator] = TypedArray.prototype.values;
TypedArray.prototype.toString = Array.prototype.toString;
