/** The plugin's functions for properties: those that syntax compiles to, and those that `Object` is written on. */
import type { Machine } from "../../../candle/runtime/machine.js";
import { Closure, StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { PLUGIN_MODULE, privateKey } from "../../abi.js";
import { type Key, keyOfText } from "../../keys.js";
import { existingCompanion, infoOf, newObject, storeOf } from "../companions.js";
import { misuse, refuse, typeError } from "../errors.js";
import { describeKey, FREE_KEY_LENGTH, inheritedKeys, keyValues, ownKeys, toKey } from "../keys.js";
import { builtinName } from "../missing.js";
import {
  Attribute,
  Flag,
  FUNCTION_COMPANION,
  flagsUnder,
  hasOnlyData,
  JsObject,
  PLAIN,
  PROTOTYPE_SIZE,
  propertySize,
} from "../objects.js";
import { copyData, dataValues } from "../plain-data.js";
import {
  builtInProperty,
  dataProperty,
  getProperty,
  hasProperty,
  ownAttributes,
  ownHolder,
  searchStart,
} from "../read.js";
import { callHook, functionIn, realmOf } from "../realm.js";
import { TypedArrayObject } from "../typed-arrays.js";
import { describe, isNullish, isObjectValue, NULL, newString, toNumber } from "../values.js";
import { defineOwn, deleteProperty, setProperty } from "../write.js";
import type { Bodies } from "./declare.js";

/** The flags of each level of `lock`. */
const LOCKS = [0, Flag.Closed, Flag.Closed | Flag.Sealed, Flag.Closed | Flag.Sealed | Flag.Frozen];

/** Has the library turn an object that is used as a key into a primitive, and then calls the function again. */
function retry(m: Machine, depth: number, name: string, base: Value, key: Value, value: Value = null): Value {
  return callHook(m, depth, "retryWithKey", functionIn(m, PLUGIN_MODULE, name)!, base, key, value);
}

/** An object as the key of `undefined` or `null` is never converted, since the access fails first. */
function mustConvert(base: Value, key: Value): boolean {
  return isObjectValue(key) && !isNullish(base);
}

/** A pattern with more keys than this leaves its rest to the library. */
const MOST_SKIPPED = 16;

/** The keys in a short array, if they are all strings that cost nothing to read. */
function freeKeys(list: Value): Key[] | undefined {
  if (!Array.isArray(list) || list.length > MOST_SKIPPED) return undefined;
  const keys: Key[] = [];
  for (const key of list) {
    if (!(key instanceof StringObject) || key.joined || key.text.length > FREE_KEY_LENGTH) return undefined;
    keys.push(keyOfText(key.text));
  }
  return keys;
}

/** Checks the object of a private field, and gives where the field is. */
function privateHolder(m: Machine, base: Value, key: Key): JsObject | null {
  return (
    ownHolder(m, base, key) ??
    typeError(m, `Cannot use private member ${describeKey(key)} of an object whose class did not declare it`)
  );
}

/** The prototype that a value stands for, ready to be inherited from. */
export function asPrototype(m: Machine, value: Value): JsObject | null {
  if (value === NULL) return null;
  if (!isObjectValue(value)) return typeError(m, `A prototype must be an object or null, unlike ${describe(m, value)}`);
  if (Array.isArray(value) || value instanceof TypedArrayObject) return refuse(m, "An array as a prototype");
  const store = storeOf(m, value);
  if (!(store.flags & Flag.Prototype)) m.charge(PROTOTYPE_SIZE);
  return store.becomePrototype() ? store : refuse(m, "So long a chain of prototypes");
}

/** Whether an object is a class with `extends`, or the prototype of one. Its `super` was fixed when it was made. */
function isOfDerivedClass(m: Machine, store: JsObject): boolean {
  const key: Key = "constructor";
  const maker = store.type === FUNCTION_COMPANION ? store.data : store.props[key];
  if (!(maker instanceof Closure) || infoOf(m, maker.fn)[0] !== "class") return false;
  return storeOf(m, maker).proto !== realmOf(m).prototypes.Function;
}

export const PROPERTIES = {
  /** `{}`. `_count` is how many properties it is about to get, which only the fast path uses. */
  object: (m, _, _count) => newObject(m),
  /** `Object.create(proto)`. */
  objectFrom: (m, _, proto) => newObject(m, asPrototype(m, proto)),
  /** `{ __proto__: proto }`, which ignores a value that cannot be a prototype. */
  objectFromLiteral: (m, _, proto) =>
    newObject(m, proto === NULL || isObjectValue(proto) ? asPrototype(m, proto) : undefined),
  /** `base.name`. The name is a constant that is not an index. */
  get: (m, depth, base, name) => getProperty(m, depth, base, toKey(m, name)),
  set: (m, depth, base, name, value) => setProperty(m, depth, base, toKey(m, name), value),
  /** `base.length`. */
  length(m, depth, base) {
    return base instanceof TypedArrayObject ? base.elements.length : getProperty(m, depth, base, "length");
  },
  /** `base.name`, to be called. If it is no function, this gives one that throws, after the arguments have run. */
  method(m, depth, base, name) {
    const key = toKey(m, name);
    const start = searchStart(m, base, key);
    const value = start && dataProperty(start, key);
    if (value instanceof Closure) return value;
    if (start === null) return getProperty(m, depth, base, key);
    return callHook(m, depth, "notCallable", base, name);
  },
  /** `base[key]`. */
  getAt(m, depth, base, key) {
    return mustConvert(base, key) ? retry(m, depth, "getAt", base, key) : getProperty(m, depth, base, toKey(m, key));
  },
  setAt(m, depth, base, key, value) {
    if (mustConvert(base, key)) return retry(m, depth, "setAt", base, key, value);
    const converted = toKey(m, key);
    return m.signal ? null : setProperty(m, depth, base, converted, value);
  },
  /** `super[key]`, where `base` is the parent's prototype and the key is a primitive. */
  getSuper: (m, depth, base, key, receiver) => getProperty(m, depth, base, toKey(m, key), receiver),
  setSuper: (m, depth, base, key, value, receiver) => setProperty(m, depth, base, toKey(m, key), value, receiver),
  /** A key as a primitive, for where it is used twice or later. */
  toKey: (m, depth, key) => (isObjectValue(key) ? retry(m, depth, "second", null, key) : key),
  /** The string or the symbol that a constant name stands for. */
  keyValue: (m, _, name) => keyValues(m, [toKey(m, name)])?.[0] ?? null,
  second: (_m, _, _first, second) => second,
  /** `key in base`. */
  in(m, depth, base, key) {
    if (!isObjectValue(base)) return typeError(m, `Cannot use 'in' operator to search in ${describe(m, base)}`);
    return isObjectValue(key) ? retry(m, depth, "in", base, key) : hasProperty(m, base, toKey(m, key));
  },
  /** Like `in`, for any value and a primitive key. */
  has: (m, _, base, key) => hasProperty(m, base, toKey(m, key)),
  delete(m, depth, base, key) {
    return mustConvert(base, key) ? retry(m, depth, "delete", base, key) : deleteProperty(m, base, toKey(m, key));
  },
  /** A property of a literal or a field of a class. The key is a primitive. */
  define(m, _, target, name, value) {
    if (!isObjectValue(target)) return misuse(m);
    const key = toKey(m, name);
    if (!((ownAttributes(m, target, key) ?? Attribute.Default) & Attribute.Configurable)) {
      return typeError(m, `Cannot redefine property: ${describeKey(key)}`);
    }
    return m.signal ? null : defineOwn(m, target, key, value);
  },
  /** Throws unless `value` can be destructured. */
  checkCoercible: (m, _, value) => (isNullish(value) ? typeError(m, `Cannot destructure ${describe(m, value)}`) : null),
  /** `{ ...source }`, or the rest of a pattern, which leaves out the keys in the array `skipped`. */
  copyInto(m, depth, target, source, skipped) {
    if (isNullish(source)) return null;
    if (hasOnlyData(source) && hasOnlyData(target)) {
      if (skipped === null) return copyData(m, target, source);
      const keys = freeKeys(skipped);
      if (keys !== undefined) return copyData(m, target, source, keys);
    }
    return callHook(m, depth, "copyProperties", target, source, skipped);
  },

  /** The key for a private name of a class that may be evaluated more than once. */
  newPrivate(m, _, name) {
    return name instanceof StringObject ? newString(m, privateKey(`${++realmOf(m).serial}`, name.text)) : misuse(m);
  },
  getPrivate: (m, _, base, name) => privateHolder(m, base, toKey(m, name))?.props[toKey(m, name)] ?? null,
  setPrivate(m, _, base, name, value) {
    const key = toKey(m, name);
    const holder = privateHolder(m, base, key);
    if (holder !== null) holder.props[key] = value;
    return null;
  },
  hasPrivate(m, _, base, name) {
    if (!isObjectValue(base)) return typeError(m, `Cannot use 'in' operator to search in ${describe(m, base)}`);
    return ownHolder(m, base, toKey(m, name)) !== null;
  },
  definePrivate(m, _, target, name, value) {
    const key = toKey(m, name);
    if (!isObjectValue(target)) return misuse(m);
    const store = storeOf(m, target);
    if (store.hasOwn(key)) return typeError(m, `Cannot initialize ${describeKey(key)} twice on the same object`);
    m.charge(propertySize(key));
    store.props[key] = value;
    return null;
  },

  /** Whether every property of a value can be listed, read and replaced without running any of the script's code. */
  hasOnlyData: (_m, _, value) => hasOnlyData(value),
  /** `Object.values` of an object that `hasOnlyData`. */
  dataValues: (m, _, object) => (hasOnlyData(object) ? dataValues(m, object) : misuse(m)),
  /** An array of the value's own keys. `listing` is a `Listing`. */
  ownKeys: (m, _, value, listing) => keyValues(m, ownKeys(m, value, toNumber(m, listing))),
  forInKeys: (m, _, value) => keyValues(m, inheritedKeys(m, value, searchStart(m, value, ""))),
  /** The `Attribute`s of a property that the value has of its own, or undefined. The key is a primitive. */
  ownAttributes: (m, _, base, key) => ownAttributes(m, base, toKey(m, key)) ?? null,
  /** The value of an own data property, or the getter of an own accessor. */
  ownValue(m, _, base, name) {
    const key = toKey(m, name);
    const element = builtInProperty(m, base, key);
    const holder = element === undefined ? ownHolder(m, base, key) : null;
    return element ?? holder?.props[key] ?? holder?.descriptors?.get(key)?.getter ?? null;
  },
  ownSetter(m, _, base, name) {
    const key = toKey(m, name);
    return ownHolder(m, base, key)?.descriptors?.get(key)?.setter ?? null;
  },
  /** Sets a property with its `Attribute`s, whatever it was before. For an accessor, `value` is the getter. */
  defineOwn(m, _, target, name, value, attributes, setter) {
    const key = toKey(m, name);
    if (!isObjectValue(target) || typeof attributes !== "number") return misuse(m);
    return m.signal ? null : defineOwn(m, target, key, value, attributes | 0, setter);
  },
  isTypedArray: (_m, _, value) => value instanceof TypedArrayObject,
  prototypeOf(m, _, value) {
    const [kind] = value instanceof Closure ? infoOf(m, value.fn) : [];
    if (kind === "generator" || kind === "async" || kind === "asyncGenerator")
      return refuse(m, "The prototype of a generator or async function");
    const start = searchStart(m, value, "");
    const proto = start?.owner === value ? start!.proto : start;
    // In JavaScript, each generator function has a prototype of its own between its generators and this one.
    if (proto && builtinName(proto)?.endsWith("Generator.prototype")) return refuse(m, "The prototype of a generator");
    return proto?.owner ?? NULL;
  },
  /** What inherits from an object has taken in that object's whole chain, so from then on the chain is fixed. */
  setPrototype(m, _, target, prototype) {
    if (!isObjectValue(target) || target === prototype) return misuse(m);
    const store = storeOf(m, target);
    const hint = "use a class or Object.create";
    if (store.flags & Flag.Prototype)
      return refuse(m, "Changing the prototype of an object that others inherit from", hint);
    if (store.flags & Flag.Builtin || (store.type !== PLAIN && store.type !== FUNCTION_COMPANION))
      return refuse(m, "Changing the prototype of an array or a built-in object", hint);
    if (isOfDerivedClass(m, store)) return refuse(m, "Changing what a class extends");
    const proto = asPrototype(m, prototype);
    if (m.signal) return null;
    store.inheritFrom(proto);
    store.flags = (store.flags & ~Flag.UnusualAncestry) | flagsUnder(proto);
    return null;
  },
  /** 0 if the object is extensible, 1 if not, 2 if it was sealed, and 3 if it was frozen. */
  lockLevel(_m, _, value) {
    const store = Array.isArray(value) || value instanceof Closure ? existingCompanion(value) : value;
    return store instanceof JsObject ? LOCKS.findLastIndex((lock) => (store.flags & lock) === lock) : 0;
  },
  lock(m, _, target, level) {
    if (!isObjectValue(target)) return misuse(m);
    storeOf(m, target).flags |= LOCKS[toNumber(m, level)] ?? 0;
    return null;
  },
} satisfies Bodies;
