import { quoteKey } from "../host/text-keys.js";
import type { Machine } from "../machine.js";
import { ENTRY_SIZE, MAP_SIZE, MAX_ENTRIES } from "../memory/sizes.js";
import { displayReference } from "../values/display.js";
import { MapObject } from "../values/map.js";
import { StringObject, type Value } from "../values/values.js";
import { asMap } from "./checks.js";
import type { Operations } from "./index.js";

/** Quoting a longer key could make the engine copy all its pieces, which nobody has paid for. */
const LONGEST_HINTED_KEY = 4096;

function keyNotFound(m: Machine, key: Value): null {
  const message = `Attempted to access a Map key that was not found (key=${displayReference(m, key)})`;
  if (!(key instanceof StringObject) || key.text.length > LONGEST_HINTED_KEY) return m.fail("MapKeyNotFound", message);
  const advice = "A Map compares Strings by identity, so use an interned one (std::intern, std::get)";
  return m.fail("MapKeyNotFound", message, `the key is the String ${quoteKey(key.text)}. ${advice}`);
}

/** Adds a key that the Map does not have. */
export function addEntry(m: Machine, map: MapObject, key: Value, value: Value): null {
  if (m.withinCeiling(map.size + 1, MAX_ENTRIES, "A Map's size") && m.allocate(ENTRY_SIZE)) map.add(key, value);
  return null;
}

export const MAPS = {
  NewMap: (m) => (m.allocate(MAP_SIZE) ? new MapObject() : null),
  MapLen: (m, a) => asMap(m, a).size,
  MapContains: (m, a, key) => asMap(m, a).find(key) !== 0,
  MapGet(m, a, key) {
    const map = asMap(m, a);
    const position = map.find(key);
    return position === 0 ? keyNotFound(m, key) : map.entries[position]!;
  },
  MapSet(m, a, key, value) {
    const map = asMap(m, a);
    const position = map.find(key);
    if (position !== 0) map.entries[position] = value;
    else if (!m.signal) addEntry(m, map, key, value);
    return null;
  },
  MapRemove(m, a, key) {
    const map = asMap(m, a);
    const position = map.find(key);
    if (position === 0) return keyNotFound(m, key);
    map.removeAt(position);
    return null;
  },
} satisfies Operations;
