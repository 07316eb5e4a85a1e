/** The natives behind Array. Those that change an array take only a plain one, which nothing can have frozen. */
import type { Machine } from "../../candle/runtime/machine.js";
import { ARRAY_SIZE, ELEMENT_SIZE, MAX_ELEMENTS } from "../../candle/runtime/memory/sizes.js";
import { elementAt, setElement } from "../../candle/runtime/values/elements.js";
import { attachmentOf, StringObject, type Value } from "../../candle/runtime/values/values.js";
import { Bill, ITEM_STEPS, payForArray } from "../../candle/std/shared/results.js";
import { TextBuilder } from "../../candle/std/shared/text-builder.js";
import { known } from "../host-text.js";
import { attach } from "../runtime/companions.js";
import { misuse } from "../runtime/errors.js";
import { ARRAY_COMPANION, JsObject } from "../runtime/objects.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { asPrototype } from "../runtime/operations/properties.js";
import { releaseRoom } from "../runtime/truncate.js";
import { fromNumber, HOLE, isNullish, isObjectValue, toText } from "../runtime/values.js";
import { clamp, coercing, toInteger, toPosition } from "./coercion.js";
import { builtString, hasWorkingSpace } from "./texts.js";

/** The engine moves the elements of one array as a block, and this many of them count as one step. */
const MOVES_PER_STEP = 4;
/** The steps for writing a number as text. */
export const NUMBER_STEPS = 4 * ITEM_STEPS;
/** The engine's `splice` takes what it inserts as arguments, so it gets no more than this many at once. */
const MOST_ARGUMENTS = 256;

/** A sort that cannot pause takes no more values than this, and no longer ones. */
const MOST_SORTED = 2 ** 17;
const LONGEST_SORTED = 256;
const SORT_KEY_SIZE = 96;

/** Copying this is much quicker than filling a new array. */
const HOLES: readonly Value[] = Array.from({ length: 256 }, () => HOLE);

/** The engine allocates a literal in line, which is quicker still than copying. This gives at most `FEW_HOLES`. */
function fewHoles(count: number): Value[] {
  const _ = HOLE;
  const array = count <= 4 ? [_, _, _, _] : [_, _, _, _, _, _, _, _, _, _, _, _];
  while (array.length > count) array.pop();
  return array;
}
const FEW_HOLES = 12;

/** An array with no named property, that is neither locked nor `arguments`. */
function isPlainArray(value: Value): value is Value[] {
  return Array.isArray(value) && attachmentOf(value) === null;
}

/** An index from the library, which has already put it within `length`. */
export function within(value: Value, length: number): number {
  return typeof value === "number" ? clamp(Math.trunc(value), length) : 0;
}

function payToGrow(m: Machine, array: Value[], added: number, otherBytes = 0): boolean {
  if (!m.withinCeiling(array.length + added, MAX_ELEMENTS, "An array's length")) return false;
  if (!m.allocate(Math.max(0, added) * ELEMENT_SIZE + otherBytes)) return false;
  m.work(Math.max(0, added));
  return true;
}

function appendAll(target: Value[], source: readonly Value[]): void {
  for (let i = 0, { length } = source; i < length; i++) setElement(target, target.length, elementAt(source, i));
}

function splice(m: Machine, array: Value[], start: number, count: number, items: Value[]): Value {
  if (!payToGrow(m, array, items.length - count, ARRAY_SIZE + count * ELEMENT_SIZE)) return null;
  m.work(count + items.length + (count === items.length ? 0 : (array.length - start) / MOVES_PER_STEP));
  if (items.length <= MOST_ARGUMENTS) {
    const formerLength = array.length;
    const removed = array.splice(start, count, ...items);
    releaseRoom(array, formerLength);
    return removed;
  }
  const tail = array.splice(start + count);
  const removed = array.splice(start);
  appendAll(array, items);
  appendAll(array, tail);
  return removed;
}

export const ARRAYS = {
  ...coercing({
    /** A whole number or an infinity. */
    toInteger: ["n", (m, value) => fromNumber(toInteger(m, value))],
    /** Takes a value, a length, and the position for `undefined`. */
    toPosition: [
      "nnn",
      (m, value, length, otherwise) => fromNumber(toPosition(m, value, toInteger(m, length), toInteger(m, otherwise))),
    ],
  }),
  isPlainArray: (_m, _, value) => isPlainArray(value),
  /** Makes a new array an instance of a subclass. */
  arrayAdopt(m, _, array, prototype) {
    if (!isPlainArray(array)) return misuse(m);
    attach(m, array, new JsObject(ARRAY_COMPANION, array, asPrototype(m, prototype)));
    return array;
  },
  /** An array of `length` holes. */
  holes(m, _, length) {
    const count = within(length, Number.MAX_SAFE_INTEGER);
    if (!payForArray(m, count, 1)) return null;
    if (count <= FEW_HOLES) return fewHoles(count);
    let array = HOLES.slice(0, count);
    while (array.length < count) array = array.concat(array.slice(0, count - array.length));
    return array;
  },
  arrayPop(m, _, array) {
    if (!isPlainArray(array)) return misuse(m);
    const last = array.pop() ?? null;
    return last === HOLE ? null : last;
  },
  arrayShift(m, _, array) {
    if (!isPlainArray(array)) return misuse(m);
    m.work(array.length / MOVES_PER_STEP);
    const first = array.shift() ?? null;
    return first === HOLE ? null : first;
  },
  /** Puts the elements of `items` in the place of `count` from `start`, and gives those. */
  arraySplice(m, _, array, start, count, items) {
    if (!isPlainArray(array) || !Array.isArray(items) || items === array) return misuse(m);
    const from = within(start, array.length);
    return splice(m, array, from, within(count, array.length - from), items);
  },
  arraySlice(m, _, array, start, end) {
    if (!Array.isArray(array)) return misuse(m);
    const from = within(start, array.length);
    const to = Math.max(from, within(end, array.length));
    return payForArray(m, to - from, 1) ? array.slice(from, to) : null;
  },
  /** Adds the elements of `source`, holes too, to the end of `array`. */
  arrayAppend(m, _, array, source) {
    if (!isPlainArray(array) || !Array.isArray(source)) return misuse(m);
    if (payToGrow(m, array, source.length)) appendAll(array, source);
    return array;
  },
  arrayFill(m, _, array, value, start, end) {
    if (!isPlainArray(array)) return misuse(m);
    const [from, to] = [within(start, array.length), within(end, array.length)];
    m.work(Math.max(0, to - from));
    return array.fill(value, from, to);
  },
  arrayReverse(m, _, array) {
    if (!isPlainArray(array)) return misuse(m);
    m.work(array.length);
    return array.reverse();
  },
  /** The first index of a value that is compared by its identity alone, or -1. */
  arrayIndexOf(m, _, array, value, start) {
    if (!Array.isArray(array)) return misuse(m);
    const from = within(start, array.length);
    const found = array.indexOf(value, from);
    m.work((found < 0 ? array.length : found) - from);
    return found;
  },
  /** Sorts strings and numbers by their text. It gives false, having changed nothing, if that might take long. */
  sortByText(m, _, array) {
    if (!isPlainArray(array)) return misuse(m);
    const { length } = array;
    if (length > MOST_SORTED || !hasWorkingSpace(m, length * SORT_KEY_SIZE)) return false;
    m.work(length);
    const isShort = (value: Value): boolean =>
      typeof value === "number" || (value instanceof StringObject && value.text.length <= LONGEST_SORTED);
    if (!array.every(isShort)) return false;
    const keyed = array.map((value) => ({ text: toText(m, value), value }));
    const steps = keyed.reduce((sum, { text }) => sum + 2 * ITEM_STEPS + known(text).length, 0);
    m.work(steps * (32 - Math.clz32(length)));
    keyed.sort((a, b) => (a.text < b.text ? -1 : a.text === b.text ? 0 : 1));
    for (let i = 0; i < length; i++) setElement(array, i, keyed[i]!.value);
    return true;
  },
  /** Gives undefined if an object is among the elements. */
  arrayJoin(m, _, array, between) {
    if (!Array.isArray(array) || !(between instanceof StringObject)) return misuse(m);
    const separator = toText(m, between);
    const bill = new Bill(m);
    const builder = new TextBuilder(bill);
    let isPlain = true;
    for (let i = 0; i < array.length && isPlain && !m.signal; i++) {
      const element = elementAt(array, i);
      bill.steps += typeof element === "number" ? NUMBER_STEPS : ITEM_STEPS;
      if (i > 0 && separator !== "") builder.add(separator);
      if (isObjectValue(element)) isPlain = false;
      else if (element !== HOLE && !isNullish(element)) builder.add(toText(m, element));
    }
    const joined = builtString(builder);
    return isPlain ? joined : null;
  },
} satisfies Bodies;
