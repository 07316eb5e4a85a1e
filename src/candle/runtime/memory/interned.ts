/** A VM's interned Strings: one for each text, so that a Map, which finds Strings by identity, can be keyed by text. */

import type { Machine } from "../machine.js";
import { TextTable } from "../values/text-table.js";
import type { StringObject } from "../values/values.js";
import type { Marker } from "./marker.js";
import { sizeOf } from "./sizes.js";

export function findInterned(machine: Machine, text: string): StringObject | undefined {
  return machine.interned?.get(text);
}

/** Makes a new String, which has been paid for, the interned one for a text that has none. */
export function intern(machine: Machine, string: StringObject): StringObject {
  machine.interned ??= new TextTable();
  machine.interned.set(string.text, string);
  machine.collector?.allocated(string);
  return string;
}

/** The bytes of the interned Strings that were not marked. */
export function unusedInternedBytes(machine: Machine, marker: Marker): number {
  let bytes = 0;
  for (const [, string] of machine.interned ?? []) if (!marker.has(string)) bytes += sizeOf(string);
  return bytes;
}

/**
 * Forgets the interned Strings that were not marked. The oldest are kept, up to `spare` bytes, since they may be the
 * keys of Maps that only the host holds.
 */
export function dropUnusedInterned(machine: Machine, marker: Marker, spare: number): void {
  let kept = 0;
  for (const [text, string] of machine.interned ?? []) {
    if (marker.has(string)) continue;
    kept += sizeOf(string);
    if (kept > spare) machine.interned?.delete(text);
  }
}
