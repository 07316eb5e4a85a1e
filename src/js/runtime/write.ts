/** Assigning, defining and deleting properties. All code is strict, so whatever cannot be done is a TypeError. */
import { callFunction } from "../../candle/interpreter/calls.js";
import type { Machine } from "../../candle/runtime/machine.js";
import { ELEMENT_SIZE, MAX_ELEMENTS } from "../../candle/runtime/memory/sizes.js";
import { setElement } from "../../candle/runtime/values/elements.js";
import { Closure, type Value } from "../../candle/runtime/values/values.js";
import type { Key } from "../keys.js";
import { existingCompanion, storeOf } from "./companions.js";
import { raise, refuse, typeError } from "./errors.js";
import { describeKey } from "./keys.js";
import { builtinName, refuseIfMissing } from "./missing.js";
import { ARGUMENTS_COMPANION, Attribute, Flag, type JsObject, propertySize } from "./objects.js";
import { findHolder, ownAttributes, ownHolder, searchStart } from "./read.js";
import { releaseRoom } from "./truncate.js";
import { TypedArrayObject } from "./typed-arrays.js";
import { describe, HOLE, isNullish, isObjectValue, type ObjectValue, toNumber } from "./values.js";

/**
 * `base[key] = value`. A setter is called as the last act, so a direct function returns this. `receiver` is where the
 * value goes, which for `super.key = value` is not where the search starts.
 */
export function setProperty(m: Machine, depth: number, base: Value, key: Key, value: Value, receiver = base): Value {
  if (isNullish(base)) {
    return typeError(m, `Cannot set properties of ${describe(m, base)} (setting '${describeKey(key)}')`);
  }
  if (isObjectValue(receiver) && setElementOrLength(m, receiver, key, value)) return null;
  const holder = findHolder(m, searchStart(m, base, key), key);
  const attributes = holder?.attributesOf(key) ?? Attribute.Default;
  if (m.signal) return null;
  if (attributes & Attribute.Accessor) {
    const { setter } = holder!.descriptors!.get(key)!;
    if (setter instanceof Closure) return callFunction(m, depth, setter, [receiver, 1, value]);
    return typeError(m, `Cannot set property ${describeKey(key)}, which has only a getter`);
  }
  if (!isObjectValue(receiver)) {
    return typeError(m, `Cannot create property '${describeKey(key)}' on ${describe(m, receiver)}`);
  }
  const store = storeOf(m, receiver);
  const own = store.hasOwn(key) ? store.attributesOf(key) : Attribute.Default;
  return attributes & own & Attribute.Writable ? defineNamed(m, store, key, value, own) : readOnly(m, key);
}

function readOnly(m: Machine, key: Key): null {
  return typeError(m, `Cannot assign to read only property '${describeKey(key)}'`);
}

function notExtensible(m: Machine, key: Key): null {
  return typeError(m, `Cannot add property ${describeKey(key)}, object is not extensible`);
}

/** Whether a typed array takes the key for an element's. */
function isNumeric(key: Key): boolean {
  return typeof key === "number" || key === "-0" || `${Number(key)}` === key;
}

function changesBuiltin(m: Machine, store: JsObject, key: Key): boolean {
  if (!(store.flags & Flag.Builtin)) return false;
  if (store.hasOwn(key))
    refuse(m, `Changing ${builtinName(store)}.${describeKey(key)}`, "write a function of your own");
  else if (isNumeric(key)) refuse(m, `Giving ${builtinName(store)} a numeric key`);
  else refuseIfMissing(m, store, key);
  return m.signal !== 0;
}

/** Adds or replaces a property of `target` itself. The caller has checked that an old one may be replaced. */
export function defineOwn(
  m: Machine,
  target: ObjectValue,
  key: Key,
  value: Value,
  attributes: number = Attribute.Default,
  setter: Value = null,
): null {
  if (target instanceof TypedArrayObject && isNumeric(key) && ownAttributes(m, target, key) === undefined) {
    return refuse(m, "Defining an element outside a typed array");
  }
  const hasElements = Array.isArray(target) || target instanceof TypedArrayObject;
  if (hasElements && (typeof key === "number" || (key === "length" && Array.isArray(target)))) {
    const present = ownAttributes(m, target, key) ?? Attribute.Default;
    if (attributes !== present) return refuse(m, "Changing the attributes of an array's elements or length");
  }
  if (setElementOrLength(m, target, key, value)) return null;
  return defineNamed(m, storeOf(m, target), key, value, attributes, setter);
}

function defineNamed(m: Machine, store: JsObject, key: Key, value: Value, attributes: number, setter?: Value): null {
  if (changesBuiltin(m, store, key)) return null;
  if (!store.hasOwn(key)) {
    if (store.flags & Flag.Closed) return notExtensible(m, key);
    m.charge(propertySize(key, typeof key === "number" && !store.hasOwn(key - 1) ? key : 0));
  }
  store.put(key, value, attributes, setter);
  return null;
}

/** Gives false if the key is not one of an array's or a typed array's own kind. */
function setElementOrLength(m: Machine, target: ObjectValue, key: Key, value: Value): boolean {
  if (target instanceof TypedArrayObject) {
    // Any key that reads as a number is an element's, and one that is out of range is ignored.
    if (!isNumeric(key)) return false;
    const number = isObjectValue(value) ? (refuse(m, "Storing an object in a typed array") ?? 0) : toNumber(m, value);
    if (typeof key === "number" && !m.signal) target.elements[key] = number;
  } else if (!Array.isArray(target)) return false;
  else if (typeof key === "number") setArrayElement(m, target, key, value);
  else if (key === "length") setLength(m, target, value);
  else return false;
  return true;
}

function setArrayElement(m: Machine, array: Value[], index: number, value: Value): void {
  const companion = existingCompanion(array);
  const isNew = index >= array.length || array[index] === HOLE;
  if (companion !== null) {
    if (isNew && companion.flags & Flag.Closed) notExtensible(m, index);
    else if (companion.flags & Flag.Frozen) readOnly(m, index);
    else if (index >= array.length && companion.type === ARGUMENTS_COMPANION) refuse(m, "Adding to 'arguments'");
    if (m.signal) return;
  }
  if (index < array.length) setElement(array, index, value);
  else if (padTo(m, array, index, 1)) array.push(value);
}

/** Fills an array with holes up to `length`, having paid for `extra` more elements too. */
function padTo(m: Machine, array: Value[], length: number, extra: number): boolean {
  const added = length - array.length;
  if (!m.withinCeiling(length + extra, MAX_ELEMENTS, "An array's length")) return false;
  if (!m.allocate((added + extra) * ELEMENT_SIZE)) return false;
  m.work(added);
  while (array.length < length) array.push(HOLE);
  return true;
}

function refuseArgumentsLength(m: Machine): null {
  return refuse(m, "Changing arguments.length", "use a rest parameter");
}

function setLength(m: Machine, array: Value[], value: Value): void {
  const { flags = 0, type } = existingCompanion(array) ?? {};
  if (type === ARGUMENTS_COMPANION) refuseArgumentsLength(m);
  const length = isObjectValue(value) ? (refuse(m, "An object as an array's length") ?? 0) : toNumber(m, value);
  if (m.signal) return;
  if (length >>> 0 !== length) raise(m, "RangeError", "Invalid array length");
  else if (flags & Flag.Frozen || (flags & Flag.Sealed && length < array.length)) readOnly(m, "length");
  else if (length > array.length) padTo(m, array, length, 0);
  else {
    const formerLength = array.length;
    array.length = length;
    releaseRoom(array, formerLength);
  }
}

/** `delete base[key]`. */
export function deleteProperty(m: Machine, base: Value, key: Key): Value {
  if (isNullish(base)) return typeError(m, "Cannot convert undefined or null to object");
  const attributes = ownAttributes(m, base, key);
  if (attributes === undefined || m.signal) return true;
  if (!(attributes & Attribute.Configurable) || (base instanceof TypedArrayObject && typeof key === "number")) {
    return typeError(m, `Cannot delete property '${describeKey(key)}'`);
  }
  if (Array.isArray(base) && key === "length") return refuseArgumentsLength(m);
  if (Array.isArray(base) && typeof key === "number") setElement(base, key, HOLE);
  else if (!changesBuiltin(m, ownHolder(m, base, key)!, key)) ownHolder(m, base, key)!.remove(key);
  return true;
}
