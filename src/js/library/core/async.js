/** Async functions, and the iteration that `for await` does. */
import { NEXT, STATE, THROW } from "./generators.js";
import { checkIteratorResult, iteratorOf } from "./iteration.js";
import {
  FULFILLED,
  newPromise,
  Promise,
  promiseOf,
  REJECTED,
  resolvePromise,
  settle,
  stateOf,
  whenSettled,
} from "./promise.js";

/** Calls `resume` with how an awaited value settles: as a `Resume`, and the value or the reason. */
export function awaitThen(value, resume) {
  let state;
  try {
    state = stateOf(promiseOf(Promise, value));
  } catch (error) {
    return resume(THROW, error);
  }
  whenSettled(state, (status, outcome) => resume(status === FULFILLED ? NEXT : THROW, outcome));
}

export function startAsync(body, frame) {
  const state = newPromise();
  const resume = (how, sent) => {
    let value;
    try {
      value = js.raw(body, frame, true, how, sent);
    } catch (error) {
      return settle(state, REJECTED, error);
    }
    if (frame[STATE] < 0) resolvePromise(state, value);
    else awaitThen(value, resume);
  };
  resume(NEXT, undefined);
  return state.promise;
}

/** Calls a method of an ordinary iterator, and gives a promise of its result with the value awaited. */
function awaitedResult(iterator, name, next, args) {
  const state = newPromise();
  try {
    const method = next ?? iterator[name];
    if (method == null && name === "throw") throw args[0];
    if (method == null && name === "return") resolvePromise(state, { value: args[0], done: true });
    else {
      const result = checkIteratorResult(js.apply(method, iterator, args));
      const done = !!result.done;
      awaitThen(result.value, (how, value) =>
        how === NEXT ? resolvePromise(state, { value, done }) : settle(state, REJECTED, value),
      );
    }
  } catch (error) {
    settle(state, REJECTED, error);
  }
  return state.promise;
}

/** Gives an async iterator, and its `next`. An ordinary iterable is wrapped to act as one. */
export function openAsyncIterator(iterable) {
  const method = iterable?.[Symbol.asyncIterator];
  let iterator;
  if (method != null) iterator = checkIteratorResult(js.call(method, iterable));
  else {
    const inner = iteratorOf(iterable);
    const { next } = inner;
    iterator = {
      next: (...args) => awaitedResult(inner, "next", next, args),
      return: (...args) => awaitedResult(inner, "return", undefined, args),
      throw: (...args) => awaitedResult(inner, "throw", undefined, args),
    };
  }
  return { iterator, next: iterator.next };
}

export function stepAsyncIterator({ iterator, next }) {
  return js.call(next, iterator);
}

/** What its `return` gives, or a hole if it has none. */
export function closeAsyncIterator({ iterator }) {
  const method = iterator.return;
  return method == null ? js.HOLE : js.call(method, iterator);
}
