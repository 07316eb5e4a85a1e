/** Async generators. Each has a queue of the calls of its methods, which are served in turn. */
import { awaitThen, closeAsyncIterator, openAsyncIterator } from "./async.js";
import { errorFrom } from "./errors.js";
import {
  AWAIT,
  delegatedMethod,
  endsAtOnce,
  missingThrow,
  NEXT,
  REASON,
  RETURN,
  STATE,
  THROW,
  YIELD,
} from "./generators.js";
import { checkIteratorResult } from "./iteration.js";
import { newPromise, REJECTED, resolvePromise, settle } from "./promise.js";
import { setTag } from "./symbol.js";

/** The calls that wait to be served, oldest first. */
class Requests {
  #first;
  #last;
  isServing = false;
  /** The iterator of the `yield*` that the generator is in, with its `next`. */
  inner;

  constructor(body, frame) {
    this.body = body;
    this.frame = frame;
  }

  add(how, sent) {
    const request = { how, sent, state: newPromise(), after: undefined };
    if (this.#first === undefined) this.#first = request;
    else this.#last.after = request;
    this.#last = request;
    this.serve();
    return request.state.promise;
  }

  serve() {
    while (this.#first !== undefined && !this.isServing) {
      this.isServing = true;
      const { how, sent } = this.#first;
      const hasEnded = endsAtOnce(this.frame, how);
      if (how !== RETURN) {
        if (hasEnded) this.answer(how, how === THROW ? sent : undefined, true);
        else this.resume(how, sent);
      } else {
        this.wait(sent, (settled, value) =>
          hasEnded ? this.answer(settled, value, true) : this.resume(settled === NEXT ? RETURN : THROW, value),
        );
      }
    }
  }

  /** Awaits a value, and afterwards serves any calls that have come meanwhile. */
  wait(value, then) {
    awaitThen(value, (how, outcome) => {
      then(how, outcome);
      this.serve();
    });
  }

  answer(how, value, done) {
    const { state, after } = this.#first;
    this.#first = after;
    if (how === THROW) settle(state, REJECTED, value);
    else resolvePromise(state, { value, done });
    this.isServing = false;
  }

  resume(how, sent) {
    if (this.inner !== undefined) return this.delegate(how, sent);
    const { frame } = this;
    let value;
    try {
      value = js.raw(this.body, frame, true, how, sent);
    } catch (error) {
      return this.answer(THROW, error, true);
    }
    if (frame[STATE] < 0 || frame[REASON] === YIELD) this.answer(NEXT, value, frame[STATE] < 0);
    else if (frame[REASON] === AWAIT) this.wait(value, (settled, outcome) => this.resume(settled, outcome));
    else {
      try {
        this.inner = openAsyncIterator(value);
      } catch (error) {
        return this.resume(THROW, error);
      }
      this.delegate(NEXT, undefined);
    }
  }

  /** Ends a `yield*`, and goes on with the body. */
  leave(how, sent) {
    this.inner = undefined;
    this.resume(how, sent);
  }

  /** Awaits what `call` gives, and then runs `then` on it. A fault in either is thrown at the `yield*`. */
  step(call, then) {
    let value;
    try {
      value = call();
    } catch (error) {
      return this.leave(THROW, error);
    }
    const goOn = (settled, outcome) => {
      let next;
      try {
        if (settled === THROW) throw outcome;
        next = then(outcome);
      } catch (error) {
        return this.leave(THROW, error);
      }
      next();
    };
    if (value === js.HOLE) goOn(NEXT, value);
    else this.wait(value, goOn);
  }

  delegate(how, sent) {
    const { inner } = this;
    let hasMethod = true;
    const call = () => {
      const method = delegatedMethod(inner, how);
      hasMethod = method != null || how === NEXT;
      if (hasMethod) return js.call(method, inner.iterator, sent);
      return how === THROW ? closeAsyncIterator(inner) : sent;
    };
    this.step(call, (result) => {
      if (!hasMethod) return how === THROW ? missingThrow() : () => this.leave(RETURN, result);
      const { done, value } = checkIteratorResult(result);
      return done ? () => this.leave(how === RETURN ? RETURN : NEXT, value) : () => this.answer(NEXT, value, false);
    });
  }
}

class AsyncGenerator {
  #requests;

  constructor(requests) {
    this.#requests = requests;
  }

  static #ask(generator, how, sent) {
    if (js.isObject(generator) && #requests in generator) return generator.#requests.add(how, sent);
    const state = newPromise();
    settle(state, REJECTED, errorFrom("TypeError", `${js.describe(generator)} is not an async generator`));
    return state.promise;
  }

  next(value) {
    return AsyncGenerator.#ask(this, NEXT, value);
  }

  return(value) {
    return AsyncGenerator.#ask(this, RETURN, value);
  }

  throw(error) {
    return AsyncGenerator.#ask(this, THROW, error);
  }

  [Symbol.asyncIterator]() {
    return this;
  }
}
setTag(AsyncGenerator.prototype, "AsyncGenerator");

export function startAsyncGenerator(body, frame) {
  return new AsyncGenerator(new Requests(body, frame));
}
