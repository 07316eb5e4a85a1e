/** Generators. `abi.ts` describes their frames, and how they are resumed. */
import { checkIteratorResult, closeIterator, Iterator, iteratorOf } from "./iteration.js";
import { setTag } from "./symbol.js";

/** `Resume` in abi.ts. */
export const NEXT = 0;
export const THROW = 1;
export const RETURN = 2;

/** `FrameSlot` in abi.ts. The state is 0 before the body has begun, and negative once it has ended. */
export const STATE = 0;
export const REASON = 1;

/** `Suspend` in abi.ts. */
export const YIELD = 0;
export const AWAIT = 1;

/** Ends a generator that has not begun, or has ended, as a `return` or a `throw` does. Says whether it has ended. */
export function endsAtOnce(frame, how) {
  if (frame[STATE] === 0 && how !== NEXT) frame[STATE] = -1;
  return frame[STATE] < 0;
}

/** The method of an inner iterator that a `yield*` passes a resumption on to. */
export function delegatedMethod({ iterator, next }, how) {
  return how === NEXT ? next : how === THROW ? iterator.throw : iterator.return;
}

export function missingThrow() {
  js.raise("TypeError", "The iterator does not provide a 'throw' method");
}

class Generator extends Iterator {
  #body;
  #frame;
  #isRunning = false;
  /** The iterator of the `yield*` that it is in, with its `next` and its latest result. */
  #inner;

  constructor(body, frame) {
    super();
    this.#body = body;
    this.#frame = frame;
  }

  /** Runs to the next `yield` or to the end, and gives that value. Within a `yield*`, the result is left in `#inner`. */
  #resume(how, sent) {
    if (this.#isRunning) js.raise("TypeError", "Generator is already running");
    const frame = this.#frame;
    if (endsAtOnce(frame, how)) {
      if (how === THROW) throw sent;
      return how === RETURN ? sent : undefined;
    }
    this.#isRunning = true;
    try {
      if (this.#inner !== undefined) return this.#delegate(undefined, how, sent);
      const value = js.raw(this.#body, frame, true, how, sent);
      return frame[REASON] === YIELD || frame[STATE] < 0 ? value : this.#delegate(value, NEXT, undefined);
    } finally {
      this.#isRunning = false;
    }
  }

  /** Runs a `yield*`, starting it on `iterable` if it is new, and the body after it, until something is yielded. */
  #delegate(iterable, firstHow, firstSent) {
    const frame = this.#frame;
    for (let value = iterable, how = firstHow, sent = firstSent; ; how = NEXT, sent = undefined) {
      try {
        if (this.#inner === undefined) {
          const iterator = iteratorOf(value);
          this.#inner = { iterator, next: iterator.next, result: undefined };
        }
        const inner = this.#inner;
        const method = delegatedMethod(inner, how);
        if (method == null && how === THROW) {
          closeIterator(inner.iterator);
          missingThrow();
        } else if (method != null || how === NEXT) {
          inner.result = checkIteratorResult(js.call(method, inner.iterator, sent));
          if (!inner.result.done) return undefined;
          sent = inner.result.value;
          if (how === THROW) how = NEXT;
        }
      } catch (error) {
        how = THROW;
        sent = error;
      }
      this.#inner = undefined;
      value = js.raw(this.#body, frame, true, how, sent);
      if (frame[REASON] === YIELD || frame[STATE] < 0) return value;
    }
  }

  #result(how, sent) {
    const value = this.#resume(how, sent);
    return this.#inner === undefined ? { value, done: this.#frame[STATE] < 0 } : this.#inner.result;
  }

  next(value) {
    return this.#result(NEXT, value);
  }

  return(value) {
    return this.#result(RETURN, value);
  }

  throw(error) {
    return this.#result(THROW, error);
  }

  "\ufdd0\ufdd1#source"(next) {
    if (next !== Generator.prototype.next || !(#frame in this)) return undefined;
    const frame = this.#frame;
    return (closing) => {
      if (closing !== undefined) return frame[STATE] < 0 ? undefined : closeIterator(this, closing);
      const value = this.#resume(NEXT, undefined);
      return frame[STATE] < 0 ? js.HOLE : this.#inner === undefined ? value : this.#inner.result.value;
    };
  }
}
setTag(Generator.prototype, "Generator");

export function startGenerator(body, frame) {
  return new Generator(body, frame);
}
