/** Promises. Each has a state, which is all that the library itself works on. */
import { allOf, anyOf, firstOf } from "./combinators.js";
import { errorFrom } from "./errors.js";
import { enqueueJob, noteRejection } from "./jobs.js";
import { setTag } from "./symbol.js";

export const PENDING = 0;
export const FULFILLED = 1;
export const REJECTED = 2;

/** The private key of a promise's state. It is `privateKey("Promise", "state")`. */
const PROMISE_STATE = "\ufdd0\ufdd1#Promise#state";

/** The state of a new promise, which is `state.promise`. */
export function newPromise(promise = js.instantiate(Promise)) {
  const state = { status: PENDING, value: undefined, reactions: undefined, isHandled: false, promise };
  js.definePrivate(promise, PROMISE_STATE, state);
  return state;
}

/** Gives undefined for anything but a promise. */
export function stateOf(value) {
  return js.isObject(value) ? js.ownValue(value, PROMISE_STATE) : undefined;
}

export function settle(state, status, value) {
  state.status = status;
  state.value = value;
  const { reactions } = state;
  state.reactions = undefined;
  if (status === REJECTED && !state.isHandled) noteRejection(state);
  for (let i = 0; i < (reactions?.length ?? 0); i++) enqueueJob(reactions[i], status, value);
}

/** Has `reaction` called, as a job, with the promise's status and value once it has settled. */
export function whenSettled(state, reaction) {
  state.isHandled = true;
  if (state.status !== PENDING) enqueueJob(reaction, state.status, state.value);
  else if (state.reactions === undefined) state.reactions = [reaction];
  else state.reactions[state.reactions.length] = reaction;
}

/** Fulfils a promise, or has it follow a value that has a `then`. */
export function resolvePromise(state, value) {
  let then;
  try {
    if (value === state.promise) throw errorFrom("TypeError", "Chaining cycle detected for promise #<Promise>");
    if (js.isObject(value)) then = value.then;
  } catch (error) {
    return settle(state, REJECTED, error);
  }
  if (typeof then === "function") enqueueJob(() => runResolver(state, then, value));
  else settle(state, FULFILLED, value);
}

/** Calls an executor or a `then` with the two functions that settle a promise. Only the first call of either counts. */
function runResolver(state, resolver, self) {
  let isResolved = false;
  const once = (status) => (value) => {
    if (isResolved) return;
    isResolved = true;
    if (status === FULFILLED) resolvePromise(state, value);
    else settle(state, REJECTED, value);
  };
  const reject = once(REJECTED);
  try {
    js.call(resolver, self, once(FULFILLED), reject);
  } catch (error) {
    reject(error);
  }
}

/** A new promise of a class, with the functions that settle it. */
export function capabilityOf(Class) {
  let resolve;
  let reject;
  const promise = new Class((givenResolve, givenReject) => {
    if (resolve !== undefined || reject !== undefined)
      js.raise("TypeError", "Promise executor has already been invoked");
    resolve = givenResolve;
    reject = givenReject;
  });
  js.callable(resolve);
  js.callable(reject);
  return { promise, resolve, reject };
}

/** `Class.resolve(value)`. */
export function promiseOf(Class, value) {
  if (stateOf(value) !== undefined && value.constructor === Class) return value;
  if (Class === Promise) {
    const state = newPromise();
    resolvePromise(state, value);
    return state.promise;
  }
  const { promise, resolve } = capabilityOf(Class);
  resolve(value);
  return promise;
}

/** The class of the promises that follow from this one. `Symbol.species` is refused, so only inheriting it counts. */
function followingClass(promise) {
  const Class = promise.constructor;
  if (Class !== undefined && !js.isObject(Class)) js.raise("TypeError", "The .constructor property is not an object");
  return js.inherits(Class, Promise) ? Class : Promise;
}

export class Promise {
  constructor(executor) {
    if (typeof executor !== "function")
      js.raise("TypeError", `Promise resolver ${js.describe(executor)} is not a function`);
    runResolver(newPromise(this), executor, undefined);
  }

  static resolve(value) {
    if (!js.isObject(this)) js.raise("TypeError", "Promise.resolve called on non-object");
    return promiseOf(this, value);
  }

  static reject(reason) {
    const { promise, reject } = capabilityOf(this);
    reject(reason);
    return promise;
  }

  static all(values) {
    return allOf(this, values, false);
  }

  static allSettled(values) {
    return allOf(this, values, true);
  }

  static any(values) {
    return anyOf(this, values);
  }

  static race(values) {
    return firstOf(this, values);
  }

  then(onFulfilled, onRejected) {
    const state = stateOf(this);
    if (state === undefined) js.raise("TypeError", "Promise.prototype.then called on something that is not a promise");
    const { promise, resolve, reject } = capabilityOf(followingClass(this));
    whenSettled(state, (status, value) => {
      const handler = status === FULFILLED ? onFulfilled : onRejected;
      if (typeof handler !== "function") return status === FULFILLED ? resolve(value) : reject(value);
      let result;
      try {
        result = handler(value);
      } catch (error) {
        return reject(error);
      }
      resolve(result);
    });
    return promise;
  }

  catch(onRejected) {
    return this.then(undefined, onRejected);
  }

  finally(onSettled) {
    if (!js.isObject(this)) js.raise("TypeError", "Promise.prototype.finally called on non-object");
    const Class = followingClass(this);
    if (typeof onSettled !== "function") return this.then(onSettled, onSettled);
    return this.then(
      (value) => promiseOf(Class, onSettled()).then(() => value),
      (reason) =>
        promiseOf(Class, onSettled()).then(() => {
          throw reason;
        }),
    );
  }
}
setTag(Promise.prototype, "Promise");
