/** `Promise.all` and its kin. */
import { AggregateError } from "./errors.js";
import { capabilityOf } from "./promise.js";

/** Makes the combined promise. `each` is given every value as a promise, and `finish` is called after the last. */
function combine(Class, values, prepare) {
  const capability = capabilityOf(Class);
  const { each, finish } = prepare(capability);
  try {
    const { resolve } = Class;
    js.callable(resolve);
    for (const value of values) each(js.call(resolve, Class, value));
    finish?.();
  } catch (error) {
    js.call(capability.reject, undefined, error);
  }
  return capability.promise;
}

/** Gathers one outcome for each promise, and calls `done` with them all. `add` gives the function for the next. */
function gathering(done) {
  const outcomes = [];
  let missing = 1;
  const finish = () => {
    if (--missing === 0) done(outcomes);
  };
  const add = () => {
    const index = outcomes.length;
    let isGiven = false;
    outcomes[index] = undefined;
    missing++;
    return (outcome) => {
      if (isGiven) return;
      isGiven = true;
      outcomes[index] = outcome;
      finish();
    };
  };
  return { add, finish };
}

export function allOf(Class, values, takesRejections) {
  return combine(Class, values, ({ resolve, reject }) => {
    const { add, finish } = gathering(resolve);
    const each = (promise) => {
      const give = add();
      if (!takesRejections) return promise.then(give, reject);
      promise.then(
        (value) => give({ status: "fulfilled", value }),
        (reason) => give({ status: "rejected", reason }),
      );
    };
    return { each, finish };
  });
}

export function anyOf(Class, values) {
  return combine(Class, values, ({ resolve, reject }) => {
    const { add, finish } = gathering((errors) => reject(new AggregateError(errors, "All promises were rejected")));
    return { each: (promise) => promise.then(resolve, add()), finish };
  });
}

export function firstOf(Class, values) {
  return combine(Class, values, ({ resolve, reject }) => ({ each: (promise) => promise.then(resolve, reject) }));
}
