import { direct } from "../runtime/host/direct.js";
import type { Machine } from "../runtime/machine.js";
import { findInterned, intern } from "../runtime/memory/interned.js";
import { ENTRY_SIZE, stringSize } from "../runtime/memory/sizes.js";
import { asMap, asString } from "../runtime/operations/checks.js";
import { addEntry } from "../runtime/operations/maps.js";
import { newArray, setElement } from "../runtime/values/elements.js";
import { textOf } from "../runtime/values/text.js";
import { StringObject, type Value } from "../runtime/values/values.js";
import type { NativeFunction } from "../vm/index.js";
import { ITEM_STEPS, payForArray } from "./shared/results.js";

/** The work of copying one key or value out of a Map, whose entries must first be put in order. */
const ENTRY_STEPS = 2 * ITEM_STEPS;

function column(pick: (key: Value, value: Value) => Value): NativeFunction {
  return direct(1, (m, _depth, a) => {
    const map = asMap(m, a);
    if (!payForArray(m, map.size, ENTRY_STEPS)) return null;
    const result = newArray();
    map.forEach((key, value) => {
      setElement(result, result.length, pick(key, value));
    });
    return result;
  });
}

/**
 * Makes the interned String for a text that has none, if there is room for it and for `more` bytes. It is a new
 * object, since the program may already use the given one as a key that differs from others with its text.
 */
function newKey(m: Machine, { text, scalars }: StringObject, more: number): StringObject | null {
  const bytes = stringSize(text.length);
  if (m.signal || !m.allocate(m.hasRoom(bytes + more) ? bytes : bytes + more)) return null;
  return intern(m, new StringObject(text, scalars, false));
}

// A key costs the same fuel whether or not it is interned already, since an unused one may be forgotten at any time.
export const MAPS = {
  keys: column((key) => key),
  values: column((_key, value) => value),
  intern: direct(1, (m, _depth, a) => {
    const string = asString(m, a);
    const key = findInterned(m, textOf(m, string)) ?? newKey(m, string, 0);
    if (key !== null) m.work(string.text.length);
    return key;
  }),
  get: direct(3, (m, _depth, a, given, fallback) => {
    const map = asMap(m, a);
    let position: number;
    if (given instanceof StringObject) {
      const key = findInterned(m, textOf(m, given));
      m.work(given.text.length);
      position = key === undefined ? 0 : map.findObject(key);
    } else position = map.find(given);
    return position === 0 ? fallback : map.entries[position]!;
  }),
  set: direct(3, (m, _depth, a, given, value) => {
    const map = asMap(m, a);
    const isText = given instanceof StringObject;
    const key = isText ? (findInterned(m, textOf(m, given)) ?? newKey(m, given, ENTRY_SIZE)) : given;
    if (m.signal) return null;
    const position = map.find(key);
    if (position === 0) addEntry(m, map, key, value);
    else map.entries[position] = value;
    if (isText && !m.signal) m.work(given.text.length);
    return null;
  }),
};
