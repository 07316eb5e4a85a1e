import {
  ALL_KEYS,
  ALL_NAMES,
  ALL_SYMBOLS,
  applyDescriptor,
  CLOSED,
  CONFIGURABLE,
  describeProperty,
  ENUMERABLE,
  ENUMERABLE_NAMES,
  FROZEN,
  readDescriptor,
  SEALED,
  sameValue,
  WRITABLE,
} from "./attributes.js";
import { ERROR_BRAND } from "./errors.js";

/** Throws for `undefined` and `null`. A primitive is left as it is, since the plugin reads its properties too. */
export function requireValue(value) {
  if (value == null) js.raise("TypeError", "Cannot convert undefined or null to object");
  return value;
}

/** For where JavaScript would wrap a primitive in an object that the script could then see. */
export function requireUnwrapped(value) {
  if (!js.isObject(requireValue(value))) js.refuse("A primitive wrapped in an object", "use the primitive itself");
  return value;
}

export function requireObject(value, user) {
  if (!js.isObject(value)) js.raise("TypeError", `${user} called on non-object`);
  return value;
}

/** Gives false if the object is not extensible, or would inherit from itself. */
export function changePrototype(object, prototype) {
  if (!js.isObject(object) || js.prototypeOf(object) === prototype) return true;
  if (js.lockLevel(object) >= CLOSED || object === prototype || js.inherits(prototype, object)) return false;
  js.setPrototype(object, prototype);
  return true;
}

function changePrototypeOrThrow(object, prototype) {
  if (!changePrototype(object, prototype)) js.raise("TypeError", "Cannot set the prototype of this object");
}

export function requirePrototype(prototype) {
  if (prototype === null || js.isObject(prototype)) return prototype;
  js.raise("TypeError", `Object prototype may only be an Object or null: ${js.describe(prototype)}`);
}

function defineOrThrow(object, key, descriptor) {
  if (!applyDescriptor(object, key, descriptor))
    js.raise("TypeError", `Cannot define property: ${js.describeKey(key)}`);
}

function defineAll(object, descriptors) {
  const keys = js.ownKeys(requireValue(descriptors), ALL_KEYS);
  const read = [];
  for (let i = 0; i < keys.length; i++) {
    read[i] = js.ownAttributes(descriptors, keys[i]) & ENUMERABLE ? readDescriptor(descriptors[keys[i]]) : undefined;
  }
  for (let i = 0; i < keys.length; i++) if (read[i]) defineOrThrow(object, keys[i], read[i]);
  return object;
}

/** The values of an object's enumerable names, each in a pair with its name if `asEntries`. */
function listValues(object, asEntries) {
  if (js.hasOnlyData(object)) return asEntries ? dataEntries(object) : js.dataValues(object);
  const keys = js.ownKeys(requireValue(object), ALL_NAMES);
  const list = [];
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    if (js.ownAttributes(object, key) & ENUMERABLE) list[list.length] = asEntries ? [key, object[key]] : object[key];
  }
  return list;
}

function dataEntries(object) {
  const keys = js.ownKeys(object, ENUMERABLE_NAMES);
  const list = js.dataValues(object);
  for (let i = 0; i < keys.length; i++) list[i] = [keys[i], list[i]];
  return list;
}

function lockTo(value, level) {
  if (!js.isObject(value)) return value;
  if (level > CLOSED && js.isTypedArray(value) && value.length > 0) {
    js.raise("TypeError", "Cannot freeze or seal array buffer views with elements");
  }
  js.lock(value, level);
  return value;
}

/** Whether nothing can be added to a value, and no property of it has any of the `forbidden` attributes. */
function isLocked(value, forbidden) {
  if (!js.isObject(value)) return true;
  if (js.lockLevel(value) < CLOSED) return false;
  for (const key of js.ownKeys(value, ALL_KEYS)) if (js.ownAttributes(value, key) & forbidden) return false;
  return true;
}

/** The classes that `Object.prototype.toString` knows without a `Symbol.toStringTag` say so by a method of this key. */
export const BUILTIN_TAG = "\ufdd0\ufdd1#tag";

/** In JavaScript, such functions inherit their tag from prototypes that Wick leaves out. */
function suspendingTag(fn) {
  if (js.ownKeys(fn, ALL_SYMBOLS).length > 0) return undefined;
  const kind = js.kindOf(fn);
  if (kind === "generator") return "GeneratorFunction";
  if (kind === "async") return "AsyncFunction";
  return kind === "asyncGenerator" ? "AsyncGeneratorFunction" : undefined;
}

function builtinTag(value) {
  if (js.isArray(value)) return js.isArguments(value) ? "Arguments" : "Array";
  if (typeof value === "function") return "Function";
  if (typeof value === "string") return "String";
  if (typeof value === "number") return "Number";
  if (typeof value === "boolean") return "Boolean";
  if (!js.isObject(value)) return "Object";
  return js.hasPrivate(value, ERROR_BRAND) ? "Error" : (value[BUILTIN_TAG]?.() ?? "Object");
}

export class Object {
  constructor(value) {
    if (new.target !== undefined && new.target !== Object) return this;
    return value == null ? {} : requireUnwrapped(value);
  }

  static keys(object) {
    return js.ownKeys(requireValue(object), ENUMERABLE_NAMES);
  }

  static values(object) {
    return listValues(object, false);
  }

  static entries(object) {
    return listValues(object, true);
  }

  static fromEntries(entries) {
    const object = {};
    for (const entry of entries) {
      if (!js.isObject(entry)) js.raise("TypeError", `Iterator value ${js.describe(entry)} is not an entry object`);
      const key = entry[0];
      const value = entry[1];
      js.define(object, js.toKey(key), value);
    }
    return object;
  }

  static groupBy(items, keyOf) {
    js.callable(keyOf);
    const groups = js.objectFrom(null);
    let index = 0;
    for (const item of items) {
      const key = js.toKey(keyOf(item, index++));
      groups[key] ??= [];
      groups[key][groups[key].length] = item;
    }
    return groups;
  }

  static assign(target, ...sources) {
    requireUnwrapped(target);
    for (const source of sources) {
      if (source == null) continue;
      for (const key of js.ownKeys(source, ALL_KEYS)) {
        if (js.ownAttributes(source, key) & ENUMERABLE) target[key] = source[key];
      }
    }
    return target;
  }

  static create(prototype, descriptors) {
    const object = js.objectFrom(requirePrototype(prototype));
    return descriptors === undefined ? object : defineAll(object, descriptors);
  }

  static defineProperty(object, key, descriptor) {
    defineOrThrow(requireObject(object, "Object.defineProperty"), js.toKey(key), readDescriptor(descriptor));
    return object;
  }

  static defineProperties(object, descriptors) {
    return defineAll(requireObject(object, "Object.defineProperties"), descriptors);
  }

  static getOwnPropertyDescriptor(object, key) {
    return describeProperty(requireValue(object), js.toKey(key));
  }

  static getOwnPropertyDescriptors(object) {
    const descriptors = {};
    for (const key of js.ownKeys(requireValue(object), ALL_KEYS))
      js.define(descriptors, key, describeProperty(object, key));
    return descriptors;
  }

  static getOwnPropertyNames(object) {
    return js.ownKeys(requireValue(object), ALL_NAMES);
  }

  static getOwnPropertySymbols(object) {
    return js.ownKeys(requireValue(object), ALL_SYMBOLS);
  }

  static getPrototypeOf(object) {
    return js.prototypeOf(requireValue(object));
  }

  static setPrototypeOf(object, prototype) {
    changePrototypeOrThrow(requireValue(object), requirePrototype(prototype));
    return object;
  }

  static hasOwn(object, key) {
    return js.ownAttributes(requireValue(object), js.toKey(key)) !== undefined;
  }

  static is(a, b) {
    return sameValue(a, b);
  }

  static preventExtensions(value) {
    return lockTo(value, CLOSED);
  }

  static seal(value) {
    return lockTo(value, SEALED);
  }

  static freeze(value) {
    return lockTo(value, FROZEN);
  }

  static isExtensible(value) {
    return js.isObject(value) && js.lockLevel(value) < CLOSED;
  }

  static isSealed(value) {
    return isLocked(value, CONFIGURABLE);
  }

  static isFrozen(value) {
    return isLocked(value, CONFIGURABLE | WRITABLE);
  }

  hasOwnProperty(name) {
    const key = js.toKey(name);
    return js.ownAttributes(requireValue(this), key) !== undefined;
  }

  isPrototypeOf(value) {
    return js.isObject(value) && js.inherits(value, requireValue(this));
  }

  propertyIsEnumerable(name) {
    const key = js.toKey(name);
    return (js.ownAttributes(requireValue(this), key) & ENUMERABLE) !== 0;
  }

  valueOf() {
    return requireUnwrapped(this);
  }

  toString() {
    if (this == null) return this === null ? "[object Null]" : "[object Undefined]";
    const tag = (typeof this === "function" ? suspendingTag(this) : undefined) ?? this[Symbol.toStringTag];
    return `[object ${typeof tag === "string" ? tag : builtinTag(this)}]`;
  }

  toLocaleString() {
    return this.toString();
  }

  get __proto__() {
    return js.prototypeOf(requireValue(this));
  }

  set __proto__(prototype) {
    requireValue(this);
    if (prototype === null || js.isObject(prototype)) changePrototypeOrThrow(this, prototype);
  }
}
