/** Map, Set, WeakMap and WeakSet. */
import { Iterator } from "../core/iteration.js";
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
  for (let entry = js.step(cursor, 0); entry !== js.HOLE; entry = js.step(cursor, 0)) {
    js.call(callback, self, entry[1], entry[0], collection);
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
    visitEntries(this, js.mapCursor(this, null, ENTRIES), callback, self);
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
    visitEntries(this, js.setCursor(this, null, ENTRIES), callback, self);
  }

  values() {
    return js.setCursor(this, SetIterator.prototype, VALUES);
  }

  entries() {
    return js.setCursor(this, SetIterator.prototype, ENTRIES);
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
