/** The global names that Node has and a script does not, each with a hint where there is another way. */

type Hints = ReadonlyMap<string, string | undefined>;

function hints(groups: readonly (readonly [names: string, hint?: string])[]): Hints {
  return new Map(groups.flatMap(([names, hint]) => names.split(" ").map((name) => [name, hint] as const)));
}

/** Parts of the language. The compiler refuses these, unless the library has them. */
export const REFUSED_GLOBALS = hints([
  ["eval", "write the code as a function"],
  ["Proxy", "use getters and setters, or a Map"],
  ["BigInt BigInt64Array BigUint64Array", "numbers are exact up to 2^53"],
  ["WeakRef FinalizationRegistry", "keep an ordinary reference"],
  ["SharedArrayBuffer Atomics", "a script has one thread"],
  ["Intl WebAssembly"],
]);

/** Parts of Node. A host may give a global of such a name, so these are refused only when they are reached. */
export const ABSENT_GLOBALS = hints([
  ["process Buffer global navigator", "a script has only what its host gives it"],
  ["setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate", "await a function of the host"],
  ["performance crypto fetch URL URLSearchParams Blob WebSocket", "the host can give it"],
  ["AbortController AbortSignal Event EventTarget CustomEvent DOMException MessageChannel BroadcastChannel"],
  ["Headers Request Response FormData File ReadableStream WritableStream TransformStream"],
]);
