import type { Machine } from "../machine.js";
import { ENTRY_SIZE, MAP_SIZE, MAX_ENTRIES } from "../memory/sizes.js";
import { displayReference } from "../values/display.js";
import { MapObject } from "../values/map.js";
import type { Value } from "../values/values.js";
import { asMap } from "./checks.js";
import type { Operations } from "./index.js";

function keyNotFound(m: Machine, key: Value): null {
  return m.fail("MapKeyNotFound", `Attempted to access a Map key that was not found (key=${displayReference(m, key)})`);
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
