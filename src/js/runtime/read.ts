/** Reading properties, and asking whether they exist. */
import { callFunction } from "../../candle/interpreter/calls.js";
import type { Machine } from "../../candle/runtime/machine.js";
import { elementAt } from "../../candle/runtime/values/elements.js";
import { textOf } from "../../candle/runtime/values/text.js";
import { Closure, StringObject, type Value } from "../../candle/runtime/values/values.js";
import { wellKnownKey } from "../abi.js";
import type { Key } from "../keys.js";
import { existingCompanion, infoOf, storeOf } from "./companions.js";
import { refuse, typeError } from "./errors.js";
import { describeKey } from "./keys.js";
import { refuseIfMissing } from "./missing.js";
import { ARGUMENTS_COMPANION, Attribute, Flag, JsObject } from "./objects.js";
import { realmOf } from "./realm.js";
import { JsSymbol } from "./symbols.js";
import { TypedArrayObject } from "./typed-arrays.js";
import { describe, fromNumber, HOLE, isNullish, newString } from "./values.js";

const TO_STRING_TAG = wellKnownKey("toStringTag");

/** The object at which the search for a named property starts. `undefined` and `null` have none. */
export function searchStart(m: Machine, value: Value, key: Key): JsObject | null {
  if (value instanceof JsObject) return value;
  const { prototypes } = realmOf(m);
  if (Array.isArray(value)) return existingCompanion(value) ?? prototypes.Array;
  if (value instanceof StringObject) return prototypes.String;
  if (value instanceof Closure) return functionStart(m, value, key) ?? prototypes.Function;
  if (typeof value === "boolean") return prototypes.Boolean;
  if (value instanceof JsSymbol) return prototypes.Symbol;
  return isNullish(value) ? null : prototypes.Number;
}

function functionStart(m: Machine, closure: Closure, key: Key): JsObject | null {
  if (key === "prototype" || key === "constructor" || key === TO_STRING_TAG) {
    const [kind] = infoOf(m, closure.fn);
    const isMissing = kind === "generator" || kind === "asyncGenerator" || (kind === "async" && key !== "prototype");
    if (isMissing && !existingCompanion(closure)?.hasOwn(key))
      refuse(m, `The ${describeKey(key)} of a generator or async function`);
  }
  return key === "name" || key === "length" || key === "prototype" ? storeOf(m, closure) : existingCompanion(closure);
}

/** The nearest object, from `start` up, that has a property of its own. */
export function findHolder(m: Machine, start: JsObject | null, key: Key): JsObject | null {
  for (let object = start; object !== null; object = object.proto) {
    if (object.hasOwn(key)) return object;
    refuseIfMissing(m, object, key);
  }
  return null;
}

/** An element or the length of an array, a string or a typed array. Gives undefined if there is no such thing. */
export function builtInProperty(m: Machine, value: Value, key: Key): Value | undefined {
  if (Array.isArray(value)) {
    if (typeof key !== "number") return key === "length" ? value.length : undefined;
    const element = key < value.length ? elementAt(value, key) : HOLE;
    return element === HOLE ? undefined : element;
  }
  if (value instanceof StringObject) {
    if (typeof key !== "number") return key === "length" ? value.text.length : undefined;
    return key < value.text.length ? newString(m, textOf(m, value)[key]!) : undefined;
  }
  if (typeof key !== "number" || !(value instanceof TypedArrayObject)) return undefined;
  return key < value.elements.length ? fromNumber(value.elements[key]!) : undefined;
}

/** A property that is plain data, found without running script code or refusing anything. */
export function dataProperty(object: JsObject, key: Key): Value | undefined {
  const own = object.props[key];
  return own !== undefined || object.flags & Flag.HasAccessor ? own : object.proto?.props[key];
}

/** `base[key]`. A getter is called as the last act, with `receiver` as `this`, so a direct function returns this. */
export function getProperty(m: Machine, depth: number, base: Value, key: Key, receiver: Value = base): Value {
  const element = builtInProperty(m, base, key);
  if (element !== undefined) return element;
  const start = searchStart(m, base, key);
  if (start === null) {
    return typeError(m, `Cannot read properties of ${describe(m, base)} (reading '${describeKey(key)}')`);
  }
  const value = dataProperty(start, key);
  if (value !== undefined) return value;
  const holder = findHolder(m, start, key);
  const inherited = holder?.props[key];
  if (inherited !== undefined) return inherited;
  const getter = holder?.descriptors?.get(key)?.getter;
  return getter instanceof Closure && !m.signal ? callFunction(m, depth, getter, [receiver, 0]) : null;
}

/** `key in base`, also for a primitive. */
export function hasProperty(m: Machine, base: Value, key: Key): boolean {
  return builtInProperty(m, base, key) !== undefined || findHolder(m, searchStart(m, base, key), key) !== null;
}

/** The object that holds a property that `base` has of its own, unless it is an element or a length. */
export function ownHolder(m: Machine, base: Value, key: Key): JsObject | null {
  const start = searchStart(m, base, key);
  if (start?.owner !== base) return null;
  if (start!.hasOwn(key)) return start;
  refuseIfMissing(m, start!, key);
  return null;
}

/** The attributes of a property that `base` has of its own, or undefined if it has none. */
export function ownAttributes(m: Machine, base: Value, key: Key): number | undefined {
  if (builtInProperty(m, base, key) === undefined) return ownHolder(m, base, key)?.attributesOf(key);
  if (base instanceof StringObject) return key === "length" ? 0 : Attribute.Enumerable;
  if (!Array.isArray(base)) return Attribute.Default;
  const { flags = 0, type } = existingCompanion(base) ?? {};
  const writable = flags & Flag.Frozen ? 0 : Attribute.Writable;
  const configurable = flags & Flag.Sealed ? 0 : Attribute.Configurable;
  if (key !== "length") return writable | Attribute.Enumerable | configurable;
  return type === ARGUMENTS_COMPANION ? writable | configurable : writable;
}
