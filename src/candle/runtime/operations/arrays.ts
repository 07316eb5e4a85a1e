import type { Machine } from "../machine.js";
import { ARRAY_SIZE, BUFFER_SIZE, ELEMENT_SIZE, MAX_BUFFER_BYTES, MAX_ELEMENTS } from "../memory/sizes.js";
import { elementAt, newArray, setElement } from "../values/elements.js";
import { BufferObject, equal, type Value } from "../values/values.js";
import { asArray, asByte, asBytes, asIndex, outOfBounds } from "./checks.js";
import type { Operations } from "./index.js";

/** The index, which the caller may use unless a signal is set. */
function position(m: Machine, kind: "Array" | "Buffer", length: number, value: Value): number {
  const index = asIndex(m, value);
  return index < length ? index : (outOfBounds(m, kind, index, length) ?? 0);
}

/** A new Buffer of `length` bytes, which are zero unless `content` is given. */
export function newBuffer(m: Machine, length: number, content?: () => Uint8Array): Value {
  if (m.signal || !m.allocate(BUFFER_SIZE + length)) return null;
  if (!m.withinCeiling(length, MAX_BUFFER_BYTES, "A Buffer's length")) return null;
  m.work(length);
  return new BufferObject(content ? content() : new Uint8Array(length));
}

export const ARRAYS = {
  NewArray: (m) => (m.allocate(ARRAY_SIZE) ? newArray() : null),
  ArrayLen: (m, a) => asArray(m, a).length,
  ArrayContains(m, a, value) {
    const array = asArray(m, a);
    let index = 0;
    while (index < array.length && !equal(elementAt(array, index), value)) index++;
    m.work(index);
    return index < array.length;
  },
  ArrayGet(m, a, i) {
    const array = asArray(m, a);
    return elementAt(array, position(m, "Array", array.length, i)) ?? null;
  },
  ArraySet(m, a, i, value) {
    const array = asArray(m, a);
    const index = position(m, "Array", array.length, i);
    if (!m.signal) setElement(array, index, value);
    return null;
  },
  ArrayInsert(m, a, i, value) {
    const array = asArray(m, a);
    const index = asIndex(m, i);
    const { length } = array;
    if (index > length) return outOfBounds(m, "Array", index, length);
    if (m.signal || !m.withinCeiling(length + 1, MAX_ELEMENTS, "An Array's length")) return null;
    if (!m.allocate(ELEMENT_SIZE)) return null;
    m.work(length - index);
    if (index === length) array.push(value);
    else array.splice(index, 0, value);
    return null;
  },
  ArrayRemove(m, a, i) {
    const array = asArray(m, a);
    const index = position(m, "Array", array.length, i);
    if (m.signal) return null;
    const last = array.length - 1;
    m.work(last - index);
    if (index === 0) array.shift();
    else if (index < last) array.splice(index, 1);
    else array.pop();
    return null;
  },
  NewBuffer: (m, size) => newBuffer(m, asIndex(m, size)),
  BufferLen: (m, b) => asBytes(m, b).length,
  BufferGet(m, b, i) {
    const bytes = asBytes(m, b);
    return bytes[position(m, "Buffer", bytes.length, i)] ?? null;
  },
  BufferSet(m, b, i, value) {
    const bytes = asBytes(m, b);
    const index = position(m, "Buffer", bytes.length, i);
    const byte = asByte(m, value);
    if (!m.signal) bytes[index] = byte;
    return null;
  },
} satisfies Operations;
