/**
 * `sort` is the one direct function that can stop midway. It then puts a frame of its own on the heap, which holds a
 * `Sorting` and the comparator's last answer. The VM goes on by calling it with those two as its arguments.
 */
import { callFunction } from "../interpreter/calls.js";
import { Frame, STACK_UNIT, Stage } from "../runtime/frame.js";
import { type DirectBody, direct } from "../runtime/host/direct.js";
import { declaredType } from "../runtime/host/native-types.js";
import { type Machine, Signal } from "../runtime/machine.js";
import { ARRAY_SIZE, ELEMENT_SIZE, NATIVE_SIZE } from "../runtime/memory/sizes.js";
import { asArray, checkCall } from "../runtime/operations/checks.js";
import { elementAt, setElement } from "../runtime/values/elements.js";
import { API_VERSION, type Callable, NativeObject, type Value } from "../runtime/values/values.js";
import type { NativeFunction, NativeType } from "../vm/index.js";
import { mismatch, refuse } from "./arguments.js";
import { MergeSort } from "./merge-sort.js";
import { compareText, type Key, keyOf, whyUnordered } from "./order.js";
import { ITEM_STEPS } from "./shared/results.js";
import { BYTES_PER_ITEM, isComparator, SORTING, type Sorting } from "./sorting.js";

/** For making the working space, however short the Array. */
const START_STEPS = 4 * ITEM_STEPS;
/** With no comparator, the sort lets the VM look at its limits after this many steps. */
const STEPS_PER_TURN = 1 << 16;
/** Up to this many numbers are sorted in one go by the engine, which is several times faster. */
const MAX_NUMBERS_AT_ONCE = 1 << 21;
/** The depth of the comparator is one frame more, and the native stack that the sort itself uses. */
const CALLBACK_DEPTH = 1 + 2 * STACK_UNIT;

/** Sorts an Array that holds only numbers, and gives false for any other. */
function sortNumbers(m: Machine, array: Value[]): boolean {
  const { length } = array;
  let allSmall = true;
  for (let i = 0; i < length; i++) {
    const item = elementAt(array, i);
    if (typeof item !== "number") return false;
    allSmall &&= (item | 0) === item;
  }
  m.work(length * (32 - Math.clz32(length)) * ITEM_STEPS);
  const sorted = (allSmall ? new Int32Array(array as number[]) : new Float64Array(array as number[])).sort();
  for (let i = 0; i < length; i++) {
    const number = sorted[i]!;
    // What is read from a Float64Array is boxed, unless it is made a small integer again.
    setElement(array, i, (number | 0) === number ? number | 0 : number);
  }
  return true;
}

/** Gives undefined if it raises an error. */
function keysOf(m: Machine, items: readonly Value[]): Key[] | undefined {
  const keys: Key[] = [];
  for (let i = 0; i < items.length; i++) {
    const problem = whyUnordered(elementAt(items, 0), elementAt(items, i));
    if (problem) return refuse(m, problem) ?? undefined;
    keys.push(keyOf(m, elementAt(items, i)));
  }
  return keys;
}

/** Makes comparisons in the default order for one turn. */
function compareKeys(m: Machine, sorting: Sorting): null {
  sorting.keys ??= keysOf(m, sorting.items);
  const { keys, merge } = sorting;
  if (keys === undefined) return null;
  let steps = 0;
  while (!merge.done && steps < STEPS_PER_TURN) {
    const a = keys[merge.later]!;
    const b = keys[merge.earlier]!;
    steps += ITEM_STEPS;
    if (typeof a === "number") merge.answer(a < (b as number));
    else {
      const order = compareText(a, b as string);
      steps += Math.abs(order) || a.length;
      merge.answer(order < 0);
    }
  }
  m.work(steps);
  return null;
}

function ask(m: Machine, depth: number, comparator: Callable, { items, merge }: Sorting): Value {
  if (checkCall(m, depth, comparator) === null) return null;
  m.spend();
  const pair = [elementAt(items, merge.later), elementAt(items, merge.earlier)];
  return callFunction(m, depth + CALLBACK_DEPTH, comparator, pair);
}

/** Acts on a comparator's answer. A turn in the default order ends with no answer, which is Null. */
function accept(m: Machine, { comparator, merge }: Sorting, answer: Value): void {
  if (merge.done || (answer === null && comparator === null)) return;
  m.spend();
  if (typeof answer === "boolean") merge.answer(answer);
  else if (typeof answer === "number") merge.answer(answer < 0);
  else if (answer === API_VERSION) merge.answer(false);
  else m.fail("ValueTypeMismatch", mismatch("Number or Byte", answer));
}

/** Leaves the sort's frame for the signal that is set. `answer` is undefined while the comparator is still running. */
function stop(m: Machine, sorting: Sorting, answer: Value | undefined): null {
  const self = m.image.natives.find(({ native }) => native!.direct === body)!;
  if (m.signal === Signal.Error) return m.leave(self, Stage.CallingBack);
  let { state } = sorting;
  if (state === undefined) {
    state = sorting.state = new NativeObject(SORTING as NativeType, sorting);
    m.collector?.allocated(state);
  }
  if (answer === undefined) m.spilled.push(new Frame(self, Stage.CallingBack, [state]));
  else m.spilled.push(new Frame(self, Stage.CalledBack, [state, answer]));
  return null;
}

function proceed(m: Machine, depth: number, sorting: Sorting): Value {
  const { array, comparator, items, merge } = sorting;
  while (!merge.done && !m.signal) {
    const answer = comparator === null ? compareKeys(m, sorting) : ask(m, depth, comparator, sorting);
    if (m.signal) return stop(m, sorting, undefined);
    if (!merge.done && m.fuel <= 0 && !m.refill()) return stop(m, sorting, answer);
    accept(m, sorting, answer);
  }
  if (m.signal) return null;
  if (array.length !== items.length) return refuse(m, "The Array's length changed while it was being sorted");
  m.work(items.length * ITEM_STEPS);
  for (let i = 0; i < items.length; i++) setElement(array, i, elementAt(items, merge.order[i]!));
  return array;
}

function start(m: Machine, depth: number, array: Value[], comparator: Value): Value {
  if (!isComparator(comparator)) return m.fail("ValueTypeMismatch", mismatch("FunctionRef or Closure", comparator));
  const { length } = array;
  if (length < 2) return array;
  if (!m.allocate(NATIVE_SIZE + ARRAY_SIZE + length * (ELEMENT_SIZE + BYTES_PER_ITEM))) return null;
  m.work(START_STEPS + length * ITEM_STEPS);
  if (comparator === null && length <= MAX_NUMBERS_AT_ONCE && sortNumbers(m, array)) return array;
  const merge = new MergeSort(length);
  return proceed(m, depth, {
    machine: m,
    array,
    comparator,
    items: array.slice(),
    merge,
    keys: undefined,
    state: undefined,
  });
}

const body: DirectBody = (m, depth, first, second) => {
  if (!(first instanceof NativeObject && declaredType(first) === SORTING))
    return start(m, depth, asArray(m, first), second);
  const sorting = first.data as Sorting;
  sorting.state = first;
  accept(m, sorting, second);
  return proceed(m, depth, sorting);
};

/** `resume` is never called. It tells a snapshot's reader that this function may be in the middle of a callback. */
export const sort: NativeFunction = { ...direct(2, body), resume: () => null };
