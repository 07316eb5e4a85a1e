/**
 * Which members JavaScript's built-ins have, to tell one that it lacks from one that only Wick lacks. The host's own
 * built-ins are the list of names; no value of theirs is ever given to a script.
 */
import { HIDDEN_KEY } from "./abi.js";

const generatorPrototype = Object.getPrototypeOf(function* () {}).prototype;

/** The host's classes that have no global name. */
const UNNAMED: Record<string, unknown> = {
  TypedArray: Object.getPrototypeOf(Uint8Array),
  AsyncGenerator: { prototype: Object.getPrototypeOf(async function* () {}).prototype },
  Generator: { prototype: generatorPrototype },
  Iterator: { prototype: Object.getPrototypeOf(generatorPrototype) },
};

function hostTwin(name: string): unknown {
  const [head = "", part] = name.split(".", 2);
  const twin = Object.hasOwn(UNNAMED, head) ? UNNAMED[head] : Object.getOwnPropertyDescriptor(globalThis, head)?.value;
  return part === undefined ? twin : (twin as { prototype?: unknown } | undefined)?.prototype;
}

/** The `length` of a built-in function, by a name such as `parseInt` or `Array.map`. */
export function hostLength(path: string, isStatic: boolean): number | undefined {
  const [owner = "", key] = path.replace(/\.\[Symbol\.(\w+)\]$/, ".@$1").split(".");
  const twin = hostTwin(isStatic || key === undefined ? owner : `${owner}.prototype`);
  const hostKey = key?.startsWith("@") ? Reflect.get(Symbol, key.slice(1)) : key;
  const fn = key === undefined ? twin : Object.getOwnPropertyDescriptor(Object(twin), hostKey)?.value;
  return typeof fn === "function" ? fn.length : undefined;
}

const twins = new Map<string, object>();

/** Whether the built-in of that name, such as `Array.prototype`, has such a property of its own. */
export function hostHas(name: string, key: string): boolean {
  let twin: unknown = twins.get(name);
  if (twin === undefined) {
    twin = hostTwin(name);
    if (Object(twin) !== twin) return false;
    twins.set(name, twin as object);
  }
  const isWellKnown = key.startsWith(`${HIDDEN_KEY}@`);
  return Object.hasOwn(twin as object, isWellKnown ? Reflect.get(Symbol, key.slice(HIDDEN_KEY.length + 1)) : key);
}
