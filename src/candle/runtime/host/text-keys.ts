/** Finds a Map's String keys by their text, which is what a string key means to the host. A Map compares identities. */

import type { Machine } from "../machine.js";
import type { MapObject } from "../values/map.js";
import { TextTable } from "../values/text-table.js";
import { StringObject } from "../values/values.js";
import { ENTRY_WORK, pay, readText } from "./boundary.js";

/** A Map with more entries than this gets an index, so that a series of misses does not search it each time. */
const MOST_SEARCHED = 16;
const LONGEST_QUOTED_KEY = 80;

interface TextIndex {
  /** `MapObject.additions` when the index was last complete. */
  additions: number;
  /** How many keys it has been given, removed ones included. */
  count: number;
  readonly keys: TextTable<StringObject>;
}

const indexes = new WeakMap<MapObject, TextIndex>();

export function quoteKey(text: string): string {
  return JSON.stringify(text.slice(0, LONGEST_QUOTED_KEY).toWellFormed());
}

/** The key of `map` that has this text, if there is one. Of several, the interned String comes first. */
export function keyWithText(machine: Machine, map: MapObject, text: string): StringObject | undefined {
  pay(machine, text.length);
  const interned = machine.interned?.get(text);
  if (interned !== undefined && map.find(interned) !== 0) return interned;
  if (map.size <= MOST_SEARCHED) {
    const hasText = (key: StringObject): boolean => key.text.length === text.length && readText(machine, key) === text;
    return stringKeys(map).find(hasText);
  }
  const key = indexOf(machine, map).keys.get(text);
  if (key === undefined || map.find(key) !== 0) return key;
  // That key has been removed, and another may have the same text.
  indexes.delete(map);
  return indexOf(machine, map).keys.get(text);
}

/** Tells the index of `map` about a key that was just added, when its `additions` were `before`. */
export function noteNewKey(map: MapObject, key: StringObject, before: number): void {
  const index = indexes.get(map);
  if (index === undefined) return;
  if (index.additions !== before || ++index.count > 2 * map.size) indexes.delete(map);
  else {
    index.additions = map.additions;
    index.keys.set(key.text, key);
  }
}

function stringKeys(map: MapObject): StringObject[] {
  const keys: StringObject[] = [];
  map.forEach((key) => {
    if (key instanceof StringObject) keys.push(key);
  });
  return keys;
}

function indexOf(machine: Machine, map: MapObject): TextIndex {
  let index = indexes.get(map);
  if (index?.additions === map.additions) return index;
  pay(machine, map.size * ENTRY_WORK);
  index = { additions: map.additions, keys: new TextTable(), count: map.size };
  for (const key of stringKeys(map).reverse()) index.keys.set(readText(machine, key), key);
  indexes.set(map, index);
  return index;
}
