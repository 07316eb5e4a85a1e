import {
  type CandleValue,
  type NativeResult,
  type NativeType,
  native,
  type ObjectRef,
  type PluginContext,
} from "../vm/index.js";
import { numberOf, wrongType } from "./arguments.js";
import { invalid, pay } from "./costs.js";
import { MergeSort } from "./merge-sort.js";
import { compareText, type Key, keysOf } from "./order.js";

/** Working space for each element: itself, its key and two positions. */
const BYTES_PER_ITEM = 24;
const STEPS_PER_COMPARISON = 8;
/** With no comparator, the sort lets the VM look at its limits after this many steps. */
const STEPS_PER_TURN = 1 << 16;
/** Up to this many numbers are sorted in one go by the engine, which is several times faster. */
const MAX_NUMBERS_AT_ONCE = 1 << 21;

/** A sort in progress. The Array is left alone until the end, so a comparator that fails leaves it as it was. */
interface Sorting {
  readonly array: ObjectRef;
  readonly comparator: CandleValue;
  readonly items: readonly CandleValue[];
  readonly merge: MergeSort;
  /** Only with no comparator. A snapshot leaves them out. */
  keys?: readonly Key[];
}

export const SORTING: NativeType<Sorting> = {
  name: "std.Sorting",
  size: ({ items }) => items.length * BYTES_PER_ITEM,
  *children({ array, comparator, items }) {
    yield array;
    yield comparator;
    yield* items;
  },
  save: ({ array, comparator, items, merge }) => [array, comparator, items, merge.save()],
  restore(saved) {
    const [array, comparator, items, merge] = (saved as ObjectRef).values() as ObjectRef[];
    return {
      array: array!,
      comparator: comparator as CandleValue,
      items: items!.values(),
      merge: MergeSort.restore(merge!.values() as number[]),
    };
  },
};

function sortNumbers(vm: PluginContext, array: ObjectRef, numbers: number[]): ObjectRef {
  const { length } = numbers;
  pay(vm, length * (32 - Math.clz32(length)) * STEPS_PER_COMPARISON);
  const sorted = new Float64Array(numbers).sort();
  for (let i = 0; i < length; i++) {
    const number = sorted[i]!;
    // What is read from a Float64Array is boxed, unless it is made a small integer again.
    array.set(i, (number | 0) === number ? number | 0 : number);
  }
  return array;
}

/** Makes comparisons in the default order for one turn. */
function compareKeys(vm: PluginContext, merge: MergeSort, keys: readonly Key[]): void {
  let steps = 0;
  while (!merge.done && steps < STEPS_PER_TURN) {
    const a = keys[merge.later]!;
    const b = keys[merge.earlier]!;
    steps += STEPS_PER_COMPARISON;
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
    sorting.keys ??= keysOf(vm, items);
    compareKeys(vm, merge, sorting.keys);
  }
  if (!merge.done) {
    const callee = comparator ?? vm.getFunction("std::compare");
    return vm.callThen(callee, [items[merge.later], items[merge.earlier]], state ?? vm.newNative(SORTING, sorting));
  }
  if (array.length !== items.length) throw invalid(vm, "The Array's length changed while it was being sorted");
  pay(vm, items.length * 8);
  for (let i = 0; i < items.length; i++) array.set(i, items[merge.order[i]!]);
  return array;
}

export const sort = native(
  ["array", "value"],
  (vm, array, comparator) => {
    if (!["Null", "FunctionRef", "Closure"].includes(vm.typeOf(comparator))) {
      throw wrongType(vm, "FunctionRef or Closure", comparator);
    }
    if (array.length < 2) return array;
    vm.reserve(array.length * BYTES_PER_ITEM);
    const items = array.values();
    if (comparator === null && items.length <= MAX_NUMBERS_AT_ONCE && items.every((item) => typeof item === "number")) {
      return sortNumbers(vm, array, items);
    }
    return proceed(vm, { array, comparator, items, merge: new MergeSort(items.length) });
  },
  (vm, state, result) => {
    const sorting = (state as ObjectRef).data(SORTING);
    pay(vm, STEPS_PER_COMPARISON);
    sorting.merge.answer(typeof result === "boolean" ? result : numberOf(vm, result) < 0);
    return proceed(vm, sorting, state as ObjectRef);
  },
);
