/** The parts of the language's own operations that can run a script's code. The plugin hands over to these. */
import { Array } from "../data/array.js";
import { retryCoerced } from "../data/coercion.js";
import { Boolean, Number } from "../data/number.js";
import { String } from "../data/string.js";
import { ALL_KEYS, ENUMERABLE, FROZEN } from "./attributes.js";
import { linkedForHost } from "./host.js";
import { Function } from "./function.js";
import { Object } from "./object.js";

/** Names what every script links. It is never called. */
export function alwaysLinked(any) {
  retryWithPrimitives();
  retryWithKey();
  retryCoerced();
  linkedForHost();
  // Any word can be a key of a table, and these must then be found as they are in Node.
  const words = [any.hasOwnProperty, any.isPrototypeOf, any.propertyIsEnumerable, "__proto__"];
  return [Object, Function, Array, String, Number, Boolean, words];
}

export function toPrimitive(value, hint) {
  if (!js.isObject(value)) return value;
  const exotic = value[Symbol.toPrimitive];
  if (exotic != null) {
    const result = js.call(exotic, value, hint);
    if (!js.isObject(result)) return result;
  } else {
    for (let i = 0; i < 2; i++) {
      const method = (i === 0) === (hint === "string") ? value.toString : value.valueOf;
      if (typeof method !== "function") continue;
      const result = js.call(method, value);
      if (!js.isObject(result)) return result;
    }
  }
  js.raise("TypeError", "Cannot convert object to primitive value");
}

export function retryWithPrimitives(operation, hint, a, b) {
  if (hint === "numeric") return js.raw(operation, +a, +b);
  return js.raw(operation, toPrimitive(a, hint), toPrimitive(b, hint));
}

export function retryWithKey(operation, base, key, value) {
  return js.raw(operation, base, toPrimitive(key, "string"), value);
}

/** A method that is not plain data: a getter's result, or else a function that reports the fault when it is called. */
export function notCallable(base, name) {
  const method = js.get(base, name);
  if (typeof method === "function") return method;
  return () => js.raise("TypeError", `${js.describeKey(name)} is not a function, on ${js.describe(base)}`);
}

const HAS_INSTANCE = "\ufdd0\ufdd1@hasInstance";

/** Function.prototype lacks the method here, since `hasInstance` below does its work. */
function customHasInstance(target) {
  for (let object = target; object !== null && object !== Function.prototype; object = js.prototypeOf(object)) {
    if (js.ownAttributes(object, HAS_INSTANCE) !== undefined) return target[HAS_INSTANCE];
  }
}

export function hasInstance(value, target) {
  if (!js.isObject(target)) js.raise("TypeError", "Right-hand side of 'instanceof' is not an object");
  const method = customHasInstance(target);
  if (method != null) return !!js.call(method, target, value);
  if (typeof target !== "function") js.raise("TypeError", "Right-hand side of 'instanceof' is not callable");
  if (!js.isObject(value)) return false;
  const { prototype } = target;
  if (!js.isObject(prototype)) js.raise("TypeError", "Function has non-object prototype in instanceof check");
  return js.inherits(value, prototype);
}

export function copyProperties(target, source, skipped) {
  for (const key of js.ownKeys(source, ALL_KEYS)) {
    let isSkipped = false;
    for (const other of skipped ?? []) isSkipped ||= key === (typeof other === "symbol" ? other : `${other}`);
    if (!isSkipped && js.ownAttributes(source, key) & ENUMERABLE) js.define(target, key, source[key]);
  }
}

export function finishTemplate(cooked, raw) {
  js.lock(raw, FROZEN);
  js.defineOwn(cooked, "raw", raw, 0);
  js.lock(cooked, FROZEN);
}
