/** What the code that evaluates a script's modules calls. */
import { FROZEN } from "./hooks.js";

export function finishNamespace(namespace) {
  js.lock(namespace, FROZEN);
}

/** Called last by the top level, with the promise of the entry module if that awaits. */
export function finishMain() {}
