/** The iteration protocol. `runtime/operations/iteration.ts` describes the sources that these make and read. */

/** The `Closing` for an iterator that is closed because of an error. */
const AFTER_ERROR = 2;

/** The key of a method by which a built-in iterator gives a source at once, if its `next` is the built-in one. */
export const AS_SOURCE = "\ufdd0\ufdd1#source";

/** The base of the built-in iterators. `source` is a function that gives each value, and after the last, holes. */
export class Iterator {
  #source;

  constructor(source) {
    this.#source = source;
  }

  next() {
    const source = this.#source;
    const value = source();
    return value === js.HOLE ? { value: undefined, done: true } : { value, done: false };
  }

  [Symbol.iterator]() {
    return this;
  }

  "\ufdd0\ufdd1#source"(next) {
    if (next !== Iterator.prototype.next || this.return !== undefined) return undefined;
    const source = this.#source;
    return (closing) => (closing === undefined ? source() : undefined);
  }
}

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

export function closeIterator(iterator, closing) {
  if (closing !== AFTER_ERROR) {
    const method = iterator.return;
    if (method != null) checkIteratorResult(js.call(method, iterator));
    return;
  }
  try {
    closeIterator(iterator);
  } catch {
    // The error that is already on its way counts.
  }
}

export function openIterator(iterable) {
  const iterator = iteratorOf(iterable);
  const { next } = iterator;
  return iterator[AS_SOURCE]?.(next) ?? protocolSource(iterator, next);
}

function protocolSource(iterator, next) {
  let isOpen = true;
  return (closing) => {
    if (!isOpen) return js.HOLE;
    // An iterator that throws is not closed afterwards.
    isOpen = false;
    if (closing !== undefined) return closeIterator(iterator, closing);
    const value = valueOfResult(js.call(next, iterator));
    isOpen = value !== js.HOLE;
    return value;
  };
}

export function drainInto(array, source) {
  for (let value = source(); value !== js.HOLE; value = source()) array[array.length] = value;
  return array;
}
