/** Text search in linear time. The caller pays a step for each unit that is passed over, and for each of the needle. */
import type { Machine } from "../../runtime/machine.js";

/** The engine's own search can take time in proportion to the product of the lengths, so it gets short needles only. */
const SHORT = 16;

/** What `search` needs to know of a needle. It serves any number of searches in one text. */
export type Prepared = Int32Array | null;

/** A long needle takes working space. If that is refused, this sets a signal, and the caller must not search. */
export function prepare(m: Machine, text: string, needle: string): Prepared {
  if (needle.length <= SHORT || needle.length > text.length) return null;
  const bytes = needle.length * Int32Array.BYTES_PER_ELEMENT;
  return m.hasRoom(bytes) || m.allocate(bytes) ? bordersOf(needle) : null;
}

/** The offset of the first match at or after `from`, or -1. */
export function search(text: string, needle: string, from: number, prepared: Prepared): number {
  return prepared === null ? text.indexOf(needle, from) : knuthMorrisPratt(text, needle, prepared, from);
}

/** For each prefix, the length of the longest shorter prefix that it ends with. */
function bordersOf(needle: string): Int32Array {
  const borders = new Int32Array(needle.length);
  for (let i = 1; i < needle.length; i++) borders[i] = extend(needle, borders, borders[i - 1]!, needle.charCodeAt(i));
  return borders;
}

/** How much of the needle matches after `unit`, if `matched` units did before it. */
function extend(needle: string, borders: Int32Array, matched: number, unit: number): number {
  let length = matched;
  while (length > 0 && needle.charCodeAt(length) !== unit) length = borders[length - 1]!;
  return needle.charCodeAt(length) === unit ? length + 1 : 0;
}

function knuthMorrisPratt(text: string, needle: string, borders: Int32Array, from: number): number {
  for (let i = from, matched = 0; i < text.length; i++) {
    matched = extend(needle, borders, matched, text.charCodeAt(i));
    if (matched === needle.length) return i + 1 - matched;
  }
  return -1;
}
