/**
 * The plugin's functions for iterating. What `iterate` gives is a source: an array, which is read by index, a `Cursor`, or a
 * function from the library. Called with no argument, that gives the next value, or a hole at the end. Called with a
 * `Closing`, it closes the iterator unless that has ended.
 */
import { callFunction } from "../../../candle/interpreter/calls.js";
import { type Machine, WORK_PER_FUEL } from "../../../candle/runtime/machine.js";
import { ARRAY_SIZE, ELEMENT_SIZE, MAX_ELEMENTS } from "../../../candle/runtime/memory/sizes.js";
import { elementAt, newArray, setElement } from "../../../candle/runtime/values/elements.js";
import { Closure, type Value } from "../../../candle/runtime/values/values.js";
import { existingCompanion } from "../companions.js";
import { Cursor, cursorOf, ITERATOR } from "../cursors.js";
import { misuse } from "../errors.js";
import { ARRAY_COMPANION } from "../objects.js";
import { callHook, realmOf } from "../realm.js";
import { HOLE, toNumber } from "../values.js";
import type { Bodies } from "./declare.js";
import { denseCopy } from "./functions.js";

/** An array whose iterator is the built-in one. */
function isOrdinaryArray(m: Machine, value: Value): value is Value[] {
  if (!Array.isArray(value)) return false;
  const companion = existingCompanion(value);
  if (companion === null) return true;
  const isSubclass = companion.type === ARRAY_COMPANION && companion.proto !== realmOf(m).prototypes.Array;
  return !isSubclass && !companion.hasOwn(ITERATOR);
}

function pull(m: Machine, depth: number, source: Value, ...args: Value[]): Value {
  return source instanceof Closure ? callFunction(m, depth, source, [null, args.length, ...args]) : misuse(m);
}

/** Appends all that is left in a source that is not an array. */
function drain(m: Machine, depth: number, target: Value[], source: Value): Value {
  if (!(source instanceof Cursor)) return callHook(m, depth, "drainInto", target, source);
  const { left } = source;
  // The cursor counts the values themselves, but they must be known to fit before the first is taken.
  const bytes = left * (ELEMENT_SIZE + source.valueSize);
  if (!m.withinCeiling(target.length + left, MAX_ELEMENTS, "An array's length")) return null;
  if (!m.hasRoom(bytes) && !m.allocate(bytes)) return null;
  m.charge(left * ELEMENT_SIZE);
  m.work(left * WORK_PER_FUEL);
  // The count matters only to bytecode that has a cursor append to the array that it is going through.
  for (let i = 0, value = source.next(m); value !== HOLE && i < left; i++, value = source.next(m)) {
    setElement(target, target.length, value);
  }
  return target;
}

export const ITERATION = {
  iterate(m, depth, value) {
    return isOrdinaryArray(m, value) ? value : (cursorOf(m, value) ?? callHook(m, depth, "openIterator", value));
  },
  /** The value at `index`, or a hole at the end. A source that is a function must be asked for each index in turn. */
  step(m, depth, source, index) {
    if (!Array.isArray(source)) return source instanceof Cursor ? source.next(m) : pull(m, depth, source);
    if (typeof index !== "number" || !(index >= 0 && index < source.length)) return HOLE;
    const element = elementAt(source, index);
    return element === HOLE ? null : element;
  },
  /** `how` is a `Closing`. */
  close: (m, depth, source, how) => (source instanceof Closure ? pull(m, depth, source, how) : null),
  /** A new array of what a source has from `index` on. */
  rest(m, depth, source, index) {
    if (Array.isArray(source)) return denseCopy(m, source, toNumber(m, index));
    return m.allocate(ARRAY_SIZE) ? drain(m, depth, newArray(), source) : null;
  },
  /** Appends all that a source has to an array. */
  spread(m, depth, target, source) {
    if (!Array.isArray(target)) return misuse(m);
    if (!Array.isArray(source)) return drain(m, depth, target, source);
    const { length } = source;
    if (!m.withinCeiling(target.length + length, MAX_ELEMENTS, "An array's length")) return null;
    if (!m.allocate(length * ELEMENT_SIZE)) return null;
    m.work(length);
    for (let i = 0; i < length; i++) target.push(elementAt(source, i) === HOLE ? null : elementAt(source, i));
    return target;
  },
  /** An array of `length` times `undefined`: the frame of a generator, or the variables that have no register. */
  slots(m, _, length) {
    if (typeof length !== "number" || length >>> 0 !== length) return misuse(m);
    if (!m.withinCeiling(length, MAX_ELEMENTS, "An array's length")) return null;
    if (!m.allocate(ARRAY_SIZE + length * ELEMENT_SIZE)) return null;
    m.work(length);
    const slots: Value[] = [];
    while (slots.length < length) slots.push(null);
    return slots;
  },
} satisfies Bodies;
