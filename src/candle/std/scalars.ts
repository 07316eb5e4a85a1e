/** Positions in a String: programs count Unicode scalars, and JavaScript counts UTF-16 units. */
import type { StringObject } from "../runtime/values/values.js";

/** A String with scalars outside the Basic Multilingual Plane gets a mark at every so many scalars. */
const STRIDE = 16;

/**
 * For each such String that has been indexed, the offset in its text of each marked scalar. Making these costs no fuel:
 * the String has paid for its length, and a VM restored from a snapshot starts without them.
 */
const marksByString = new WeakMap<StringObject, Uint32Array>();

/** Whether a UTF-16 unit is a high surrogate, from 0xD800 to 0xDBFF. */
export function startsPair(unit: number): boolean {
  return (unit & 0xfc00) === 0xd800;
}

function advance(text: string, from: number, scalars: number): number {
  let offset = from;
  for (let left = scalars; left > 0 && offset < text.length; left--) {
    offset += startsPair(text.charCodeAt(offset)) ? 2 : 1;
  }
  return offset;
}

function marksOf(string: StringObject): Uint32Array {
  let marks = marksByString.get(string);
  if (marks === undefined) {
    marks = new Uint32Array(Math.floor(string.scalars / STRIDE) + 1);
    for (let i = 1; i < marks.length; i++) marks[i] = advance(string.text, marks[i - 1]!, STRIDE);
    marksByString.set(string, marks);
  }
  return marks;
}

/** Where the scalar `index` starts in the text of `string`. The index may equal the length. */
export function offsetOf(string: StringObject, index: number): number {
  const { text } = string;
  if (string.scalars === text.length) return index;
  if (index < STRIDE * 4) return advance(text, 0, index);
  return advance(text, marksOf(string)[Math.floor(index / STRIDE)]!, index % STRIDE);
}

export function countScalars(text: string, start = 0, end = text.length): number {
  let count = end - start;
  for (let i = start; i < end; i++) if (startsPair(text.charCodeAt(i))) count--;
  return count;
}
