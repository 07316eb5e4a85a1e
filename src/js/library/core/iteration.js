/** The iteration protocol. `runtime/operations/iteration.ts` describes the sources that these make and read. */
import { Symbol } from "./symbol.js";

/** The `Closing` for an iterator that is closed because of an error. */
const AFTER_ERROR = 2;

export function checkIteratorResult(result) {
  if (!js.isObject(result)) js.raise("TypeError", `Iterator result ${js.describe(result)} is not an object`);
  return result;
}

/** The value in an iterator's result, or a hole if it is done. */
export function valueOfResult(result) {
  return checkIteratorResult(result).done ? js.HOLE : result.value;
}

export function iteratorOf(iterable) {
  const method = iterable?.[Symbol.iterator];
  if (typeof method !== "function") js.raise("TypeError", `${js.describe(iterable)} is not iterable`);
  return checkIteratorResult(js.call(method, iterable));
}

function closeIterator(iterator) {
  const method = iterator.return;
  if (method != null) checkIteratorResult(js.call(method, iterator));
}

export function openIterator(iterable) {
  const iterator = iteratorOf(iterable);
  const { next } = iterator;
  let isOpen = true;
  return (closing) => {
    if (!isOpen) return js.HOLE;
    // An iterator that throws is not closed afterwards.
    isOpen = false;
    if (closing === undefined) {
      const value = valueOfResult(js.call(next, iterator));
      isOpen = value !== js.HOLE;
      return value;
    }
    if (closing !== AFTER_ERROR) return closeIterator(iterator);
    try {
      closeIterator(iterator);
    } catch {
      // The error that is already on its way counts.
    }
  };
}

export function drainInto(array, source) {
  for (let value = source(); value !== js.HOLE; value = source()) array[array.length] = value;
  return array;
}
