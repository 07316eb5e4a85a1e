/** What the code that evaluates a script's modules calls. */
import { FROZEN } from "./attributes.js";
import { FULFILLED, newPromise, REJECTED, settle, stateOf, whenSettled } from "./promise.js";

export function finishNamespace(namespace) {
  js.defineOwn(namespace, "\ufdd0\ufdd1@toStringTag", "Module", 0);
  js.lock(namespace, FROZEN);
}

/** Evaluates a module once the promises of those that it imports are fulfilled, and gives its own promise. */
export function evaluateAfter(evaluate, promises) {
  const state = newPromise();
  let missing = promises.length;
  const onImport = (status, reason) => {
    if (status === REJECTED && missing > 0) {
      missing = 0;
      settle(state, REJECTED, reason);
    } else if (--missing === 0) {
      try {
        const own = stateOf(js.raw(evaluate));
        if (own === undefined) settle(state, FULFILLED, undefined);
        else whenSettled(own, (outcome, value) => settle(state, outcome, value));
      } catch (error) {
        settle(state, REJECTED, error);
      }
    }
  };
  for (const promise of promises) whenSettled(stateOf(promise), onImport);
  return state.promise;
}
