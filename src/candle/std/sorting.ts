/** A sort in progress, as the memory limit and snapshots see it. */
import { ObjectRef } from "../runtime/host/object-ref.js";
import type { Machine } from "../runtime/machine.js";
import { FunctionRef } from "../runtime/values/functions.js";
import { type Callable, Closure, isObject, type NativeObject, type Value } from "../runtime/values/values.js";
import type { CandleValue, NativeType } from "../vm/index.js";
import { MergeSort } from "./merge-sort.js";
import type { Key } from "./order.js";

/** Working space for each element, besides its place in `items`: its key and two positions. */
export const BYTES_PER_ITEM = 16;

/** The state of one sort. The Array is left alone until the end, so a comparator that fails leaves it as it was. */
export interface Sorting {
  readonly machine: Machine;
  readonly array: Value[];
  readonly comparator: Callable | null;
  /** A copy of the Array that is being sorted. */
  readonly items: Value[];
  readonly merge: MergeSort;
  /** What each item is compared by, if there is no comparator. A snapshot leaves these out. */
  keys: readonly Key[] | undefined;
  /** The object that stands for this sort in a frame, once the sort has had to stop. */
  state: NativeObject | undefined;
}

export function isComparator(value: Value): value is Callable | null {
  return value === null || value instanceof FunctionRef || value instanceof Closure;
}

/** A value in the form that hooks give. The VM does not remember this reference, which would be slow. */
function lend(machine: Machine, value: Value): CandleValue {
  return isObject(value) ? new ObjectRef(machine, value) : value;
}

export const SORTING: NativeType<Sorting> = {
  name: "std.Sorting",
  size: ({ items }) => items.length * BYTES_PER_ITEM,
  children: ({ machine, array, comparator, items }) => [array, comparator, items].map((part) => lend(machine, part)),
  save: ({ machine, array, comparator, items, merge }) => [
    lend(machine, array),
    lend(machine, comparator),
    items.map((item) => lend(machine, item)),
    merge.save(),
  ],
  restore(saved) {
    const { machine, target } = saved as ObjectRef;
    const [array, comparator = null, items, positions] = target as Value[];
    if (!Array.isArray(array) || !isComparator(comparator) || !Array.isArray(items) || !Array.isArray(positions)) {
      throw new TypeError("a sort needs its Array, its comparator, its elements and their positions");
    }
    const merge = MergeSort.restore(items.length, positions);
    return { machine, array, comparator, items: items.slice(), merge, keys: undefined, state: undefined };
  },
};
