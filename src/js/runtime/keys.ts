/** Property keys: making one from a value, and listing those of an object. */
import type { Machine } from "../../candle/runtime/machine.js";
import { ARRAY_SIZE, ELEMENT_SIZE, stringSize } from "../../candle/runtime/memory/sizes.js";
import { detached, textOf } from "../../candle/runtime/values/text.js";
import { Closure, StringObject, type Value } from "../../candle/runtime/values/values.js";
import { known } from "../host-text.js";
import { isIndex, type Key, keyOfText } from "../keys.js";
import { existingCompanion, storeOf } from "./companions.js";
import { refuse } from "./errors.js";
import { builtinName } from "./missing.js";
import { Attribute, Flag, hasOnlyData, JsObject } from "./objects.js";
import { isHiddenKey, isPrivateKey, JsSymbol } from "./symbols.js";
import { TypedArrayObject } from "./typed-arrays.js";
import { HOLE, readText, shorten, toText } from "./values.js";

/** V8 hashes a longer text by its length alone, so an object with many such keys would take quadratic time. */
const MAX_KEY_LENGTH = 16_000;
/** A key of up to this length costs no fuel of its own. */
export const FREE_KEY_LENGTH = 64;

/** The key that a primitive stands for. */
export function toKey(m: Machine, value: Value): Key {
  if (typeof value === "number" && isIndex(value)) return value + 0;
  if (value instanceof JsSymbol) return value.key;
  if (!(value instanceof StringObject)) return toText(m, value);
  if (known(value.text).length <= FREE_KEY_LENGTH) return keyOfText(textOf(m, value));
  if (value.text.length <= MAX_KEY_LENGTH) return keyOfText(readText(m, value));
  return refuse(m, `A property key of over ${MAX_KEY_LENGTH} characters`, "use a Map") ?? "";
}

/** A key in an error message. */
export function describeKey(key: Key): string {
  if (isPrivateKey(key)) return (key as string).slice((key as string).lastIndexOf("#"));
  return shorten(isHiddenKey(key) ? `Symbol(${new JsSymbol(key as string).description ?? ""})` : `${key}`);
}

/** Which keys to list. */
export const enum Listing {
  Names = 1,
  Symbols = 2,
  /** Those that are not enumerable as well. */
  Hidden = 4,
}

/** The keys that a value has of its own, in JavaScript's order. The caller pays for them, with `keyValues`. */
export function ownKeys(m: Machine, value: Value, listing: number): Key[] {
  if (hasOnlyData(value) && listing & Listing.Names) {
    const names = Object.keys(value.props);
    if (!names.some(isHiddenKey)) {
      m.work(names.length * KEY_WORK);
      return names;
    }
  }
  const keys: Key[] = [];
  const count = elementCount(value);
  if (listing & Listing.Names) {
    if (!m.allocate(count * ELEMENT_SIZE)) return keys;
    m.work(count);
    for (let i = 0; i < count; i++) if (!Array.isArray(value) || value[i] !== HOLE) keys.push(i);
    if (listing & Listing.Hidden && (Array.isArray(value) || value instanceof StringObject)) keys.push("length");
  }
  const store = value instanceof Closure ? storeOf(m, value) : Array.isArray(value) ? existingCompanion(value) : value;
  if (!(store instanceof JsObject)) return keys;
  if (listing & Listing.Hidden && builtinName(store)) refuse(m, `Listing the properties of ${builtinName(store)}`);
  const symbols: Key[] = [];
  const all = Object.keys(store.props);
  m.work(all.length * KEY_WORK);
  for (const key of all) {
    const isListed =
      listing & Listing.Hidden || !store.descriptors || store.attributesOf(keyOfText(key)) & Attribute.Enumerable;
    if (!isListed) continue;
    if (!isHiddenKey(key)) {
      if (listing & Listing.Names) keys.push(key);
    } else if (listing & Listing.Symbols && !isPrivateKey(key)) symbols.push(key);
  }
  return symbols.length === 0 ? keys : keys.concat(symbols);
}

/** What listing one key counts for, in the units of `Machine.work`. */
export const KEY_WORK = 16;

function elementCount(value: Value): number {
  if (Array.isArray(value)) return value.length;
  if (value instanceof StringObject) return value.text.length;
  return value instanceof TypedArrayObject ? value.elements.length : 0;
}

/** Keys as the strings and symbols that a script sees. */
export function keyValues(m: Machine, keys: readonly Key[]): Value[] | null {
  let size = ARRAY_SIZE;
  const values: Value[] = [];
  for (const key of keys) size += ELEMENT_SIZE + stringSize(textOfKey(key).length);
  if (m.signal || !m.allocate(size)) return null;
  for (const key of keys) values.push(keyValue(key));
  return values;
}

function textOfKey(key: Key): string {
  return typeof key === "string" ? key : `${key}`;
}

function keyValue(key: Key): Value {
  const text = textOfKey(key);
  return isHiddenKey(text) ? new JsSymbol(detached(text)) : new StringObject(text, text.length, false);
}

/** What `for...in` visits: the enumerable names of a value and of its prototypes, less those that are shadowed. */
export function inheritedKeys(m: Machine, value: Value, start: JsObject | null): Key[] {
  const keys = ownKeys(m, value, Listing.Names);
  const nearer: JsObject[] = [];
  for (let object = start; object !== null && !m.signal; object = object.proto) {
    const hasNone = (object.flags & (Flag.Builtin | Flag.Extended)) === Flag.Builtin;
    if (!hasNone && object.owner !== value) {
      for (const key of ownKeys(m, object, Listing.Names)) {
        if (!nearer.some((shadow) => shadow.hasOwn(key))) keys.push(key);
      }
    }
    nearer.push(object);
  }
  return keys;
}
