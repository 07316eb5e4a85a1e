/** Map, Set, WeakMap and WeakSet. */
import { checkIteratorResult, Iterator } from "../core/iteration.js";
import { requireObject } from "../core/object.js";
import { setTag } from "../core/symbol.js";
import { requireCallback } from "./coercion.js";
import { ENTRIES, KEYS, nextResult, VALUES } from "./iterators.js";

function addEntries(map, entries) {
  if (entries == null) return map;
  const { set } = map;
  requireCallback(set);
  for (const entry of entries) {
    if (!js.isObject(entry)) js.raise("TypeError", `Iterator value ${js.describe(entry)} is not an entry object`);
    js.call(set, map, entry[0], entry[1]);
  }
  return map;
}

function addValues(set, values) {
  if (values == null) return set;
  const { add } = set;
  requireCallback(add);
  for (const value of values) js.call(add, set, value);
  return set;
}

function visitEntries(collection, cursor, callback, self) {
  requireCallback(callback);
  for (let value = js.step(cursor, 0); value !== js.HOLE; value = js.step(cursor, 0)) {
    js.call(callback, self, value, js.cursorKey(cursor), collection);
  }
}

class MapIterator extends Iterator {
  next() {
    return nextResult(this, MapIterator);
  }
}
setTag(MapIterator.prototype, "Map Iterator");

export class Map {
  constructor(entries) {
    return addEntries(js.mapNew(this), entries);
  }

  static groupBy(items, keyOf) {
    requireCallback(keyOf);
    const groups = new Map();
    let index = 0;
    for (const item of items) {
      const key = keyOf(item, index++);
      const group = js.mapGet(groups, key);
      if (group === undefined) js.mapSet(groups, key, [item]);
      else group[group.length] = item;
    }
    return groups;
  }

  get(key) {
    return js.mapGet(this, key);
  }

  has(key) {
    return js.mapHas(this, key);
  }

  set(key, value) {
    return js.mapSet(this, key, value);
  }

  delete(key) {
    return js.mapDelete(this, key);
  }

  clear() {
    js.mapClear(this);
  }

  get size() {
    return js.mapSize(this);
  }

  forEach(callback, self) {
    visitEntries(this, js.mapCursor(this, null, VALUES), callback, self);
  }

  keys() {
    return js.mapCursor(this, MapIterator.prototype, KEYS);
  }

  values() {
    return js.mapCursor(this, MapIterator.prototype, VALUES);
  }

  entries() {
    return js.mapCursor(this, MapIterator.prototype, ENTRIES);
  }
}
Map.prototype[Symbol.iterator] = Map.prototype.entries;
setTag(Map.prototype, "Map");

class SetIterator extends Iterator {
  next() {
    return nextResult(this, SetIterator);
  }
}
setTag(SetIterator.prototype, "Set Iterator");

function membersOf(set) {
  return js.setCursor(set, SetIterator.prototype, VALUES);
}

function copyOfSet(set) {
  const copy = new Set();
  for (const value of membersOf(set)) js.setSet(copy, value, value);
  return copy;
}

/** The argument of `union` and its kin, which may be any object with a `size`, a `has` and a `keys`. */
function otherSet(self, other) {
  js.setSize(self);
  const size = +requireObject(other, "A method of Set").size;
  if (size !== size) js.raise("TypeError", "The size of a set must be a number");
  if (js.trunc(size) < 0) js.raise("RangeError", "The size of a set must not be negative");
  const { has } = other;
  requireCallback(has);
  const { keys } = other;
  requireCallback(keys);
  return {
    size: js.trunc(size),
    has: (value) => js.call(has, other, value),
    keys: () => {
      const iterator = checkIteratorResult(js.call(keys, other));
      return { [Symbol.iterator]: () => iterator };
    },
  };
}

export class Set {
  constructor(values) {
    return addValues(js.setNew(this), values);
  }

  has(value) {
    return js.setHas(this, value);
  }

  add(value) {
    return js.setSet(this, value, value);
  }

  delete(value) {
    return js.setDelete(this, value);
  }

  clear() {
    js.setClear(this);
  }

  get size() {
    return js.setSize(this);
  }

  forEach(callback, self) {
    visitEntries(this, js.setCursor(this, null, VALUES), callback, self);
  }

  values() {
    return js.setCursor(this, SetIterator.prototype, VALUES);
  }

  entries() {
    return js.setCursor(this, SetIterator.prototype, ENTRIES);
  }

  union(given) {
    const keys = otherSet(this, given).keys();
    const result = copyOfSet(this);
    for (const value of keys) js.setSet(result, value, value);
    return result;
  }

  intersection(given) {
    const other = otherSet(this, given);
    const result = new Set();
    const isSmaller = js.setSize(this) <= other.size;
    for (const value of isSmaller ? membersOf(this) : other.keys()) {
      if (isSmaller ? other.has(value) : js.setHas(this, value)) js.setSet(result, value, value);
    }
    return result;
  }

  difference(given) {
    const other = otherSet(this, given);
    const result = copyOfSet(this);
    const isSmaller = js.setSize(this) <= other.size;
    for (const value of isSmaller ? membersOf(result) : other.keys()) {
      if (!isSmaller || other.has(value)) js.setDelete(result, value);
    }
    return result;
  }

  symmetricDifference(given) {
    const keys = otherSet(this, given).keys();
    const result = copyOfSet(this);
    for (const value of keys) {
      if (js.setHas(this, value)) js.setDelete(result, value);
      else js.setSet(result, value, value);
    }
    return result;
  }

  isSubsetOf(given) {
    const other = otherSet(this, given);
    if (js.setSize(this) > other.size) return false;
    for (const value of membersOf(this)) if (!other.has(value)) return false;
    return true;
  }

  isSupersetOf(given) {
    const other = otherSet(this, given);
    if (js.setSize(this) < other.size) return false;
    for (const value of other.keys()) if (!js.setHas(this, value)) return false;
    return true;
  }

  isDisjointFrom(given) {
    const other = otherSet(this, given);
    const isSmaller = js.setSize(this) <= other.size;
    for (const value of isSmaller ? membersOf(this) : other.keys()) {
      if (isSmaller ? other.has(value) : js.setHas(this, value)) return false;
    }
    return true;
  }
}
Set.prototype.keys = Set.prototype.values;
Set.prototype[Symbol.iterator] = Set.prototype.values;
setTag(Set.prototype, "Set");

/** A symbol can be a weak key unless it came from `Symbol.for`. */
function weakKey(key) {
  if (js.isObject(key) || (typeof key === "symbol" && js.symbolKey(key)[0] !== "=")) return key;
  js.raise("TypeError", `Invalid value used as weak key: ${js.describe(key)}`);
}

export class WeakMap {
  constructor(entries) {
    return addEntries(js.weakMapNew(this), entries);
  }

  get(key) {
    return js.weakMapGet(this, key);
  }

  has(key) {
    return js.weakMapHas(this, key);
  }

  set(key, value) {
    return js.weakMapSet(this, weakKey(key), value);
  }

  delete(key) {
    return js.weakMapDelete(this, key);
  }
}
setTag(WeakMap.prototype, "WeakMap");

export class WeakSet {
  constructor(values) {
    return addValues(js.weakSetNew(this), values);
  }

  has(value) {
    return js.weakSetHas(this, value);
  }

  add(value) {
    return js.weakSetSet(this, weakKey(value), undefined);
  }

  delete(value) {
    return js.weakSetDelete(this, value);
  }
}
setTag(WeakSet.prototype, "WeakSet");
