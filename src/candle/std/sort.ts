import { ObjectRef } from "../runtime/host/object-ref.js";
import type { Machine } from "../runtime/machine.js";
import { ELEMENT_SIZE } from "../runtime/memory/sizes.js";
import { elementAt, setElement } from "../runtime/values/elements.js";
import { FunctionRef } from "../runtime/values/functions.js";
import { API_VERSION, Closure, isObject, type Value } from "../runtime/values/values.js";
import { type CandleValue, type NativeResult, type NativeType, native, type PluginContext } from "../vm/index.js";
import { mismatch } from "./arguments.js";
import { failure, invalid, pay } from "./costs.js";
import { MergeSort } from "./merge-sort.js";
import { compareText, type Key, keyOf, whyUnordered } from "./order.js";
import { ITEM_STEPS } from "./shared/results.js";

/** Working space for each element: itself, its key and two positions. */
const BYTES_PER_ITEM = ELEMENT_SIZE + 16;
/** For making the working space, however short the Array. */
const START_STEPS = 4 * ITEM_STEPS;
/** With no comparator, the sort lets the VM look at its limits after this many steps. */
const STEPS_PER_TURN = 1 << 16;
/** Up to this many numbers are sorted in one go by the engine, which is several times faster. */
const MAX_NUMBERS_AT_ONCE = 1 << 21;

/** A sort in progress. The Array is left alone until the end, so a comparator that fails leaves it as it was. */
interface Sorting {
  readonly array: ObjectRef;
  readonly comparator: CandleValue;
  readonly items: readonly Value[];
  readonly merge: MergeSort;
  /** Only with no comparator. A snapshot leaves them out. */
  keys?: readonly Key[];
}

/** A value in the form that the plugin API takes. The VM does not remember this reference, which would be slow. */
function lend(machine: Machine, value: Value): CandleValue {
  return typeof value === "object" && isObject(value) ? new ObjectRef(machine, value) : value;
}

function unwrap(value: CandleValue): Value {
  return value instanceof ObjectRef ? value.target : value;
}

export const SORTING: NativeType<Sorting> = {
  name: "std.Sorting",
  // The copy of the elements counts as an Array, among the children.
  size: ({ items }) => items.length * (BYTES_PER_ITEM - ELEMENT_SIZE),
  children: ({ array, comparator, items }) => [array, comparator, lend(array.machine, items as Value[])],
  save: ({ array, comparator, items, merge }) => [
    array,
    comparator,
    items.map((item) => lend(array.machine, item)),
    merge.save(),
  ],
  restore(saved) {
    const [array, comparator = null, ...rest] = (saved as ObjectRef).values();
    const [target, items, positions] = [array ?? null, ...rest].map(unwrap);
    if (!Array.isArray(target) || !Array.isArray(items) || !Array.isArray(positions)) {
      throw new TypeError("a sort needs its Array, its elements and their positions");
    }
    const merge = MergeSort.restore(items.length, positions);
    return { array: array as ObjectRef, comparator, items: items.slice(), merge };
  },
};

/** Sorts an Array that holds only numbers, and gives false for any other. */
function sortNumbers(vm: PluginContext, array: Value[]): boolean {
  const { length } = array;
  let allSmall = true;
  for (let i = 0; i < length; i++) {
    const item = elementAt(array, i);
    if (typeof item !== "number") return false;
    allSmall &&= (item | 0) === item;
  }
  pay(vm, length * (32 - Math.clz32(length)) * ITEM_STEPS);
  const sorted = (allSmall ? new Int32Array(array as number[]) : new Float64Array(array as number[])).sort();
  for (let i = 0; i < length; i++) {
    const number = sorted[i]!;
    // What is read from a Float64Array is boxed, unless it is made a small integer again.
    setElement(array, i, (number | 0) === number ? number | 0 : number);
  }
  return true;
}

function keysOf(vm: PluginContext, { array, items }: Sorting): Key[] {
  const first = elementAt(items, 0);
  return items.map((item) => {
    const problem = whyUnordered(first, item);
    if (problem) throw invalid(vm, problem);
    return keyOf(array.machine, item);
  });
}

/** Makes comparisons in the default order for one turn. */
function compareKeys(vm: PluginContext, merge: MergeSort, keys: readonly Key[]): void {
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
  pay(vm, steps);
}

/** Asks for the next comparison, or finishes. `state` is the Native object that holds `sorting`, once there is one. */
function proceed(vm: PluginContext, sorting: Sorting, state?: ObjectRef): NativeResult {
  const { array, comparator, items, merge } = sorting;
  if (comparator === null) {
    sorting.keys ??= keysOf(vm, sorting);
    compareKeys(vm, merge, sorting.keys);
  }
  if (!merge.done) {
    const { machine } = array;
    const pair = [lend(machine, elementAt(items, merge.later)), lend(machine, elementAt(items, merge.earlier))];
    return vm.callThen(comparator ?? vm.getFunction("std::compare"), pair, state ?? vm.newNative(SORTING, sorting));
  }
  const target = array.target as Value[];
  if (target.length !== items.length) throw invalid(vm, "The Array's length changed while it was being sorted");
  pay(vm, items.length * ITEM_STEPS);
  for (let i = 0; i < items.length; i++) setElement(target, i, elementAt(items, merge.order[i]!));
  return array;
}

function laterGoesFirst(vm: PluginContext, answer: CandleValue): boolean {
  if (typeof answer === "boolean") return answer;
  if (typeof answer === "number" || answer === API_VERSION) return Number(answer) < 0;
  throw failure(vm, "ValueTypeMismatch", mismatch("Number or Byte", unwrap(answer)));
}

/** It calls back and can be saved midway, so it needs a frame, which a direct function does not have. */
export const sort = native(
  ["array", "value"],
  (vm, array, comparator) => {
    const callee = unwrap(comparator);
    if (callee !== null && !(callee instanceof FunctionRef || callee instanceof Closure)) {
      throw failure(vm, "ValueTypeMismatch", mismatch("FunctionRef or Closure", callee));
    }
    const target = array.target as Value[];
    const { length } = target;
    if (length < 2) return array;
    vm.reserve(length * BYTES_PER_ITEM);
    pay(vm, START_STEPS + length * ITEM_STEPS);
    if (callee === null && length <= MAX_NUMBERS_AT_ONCE && sortNumbers(vm, target)) return array;
    return proceed(vm, { array, comparator, items: target.slice(), merge: new MergeSort(length) });
  },
  (vm, state, answer) => {
    const sorting = (state as ObjectRef).data(SORTING);
    pay(vm, ITEM_STEPS);
    sorting.merge.answer(laterGoesFirst(vm, answer));
    return proceed(vm, sorting, state as ObjectRef);
  },
);
