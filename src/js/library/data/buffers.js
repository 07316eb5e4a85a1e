/** ArrayBuffer and DataView. */
import { setTag } from "../core/symbol.js";
import { prototypeFor, speciesOf } from "./coercion.js";

/** The positions in `ELEMENT_TYPES` of runtime/typed-arrays.ts. */
export const INT8 = 0;
export const UINT8 = 1;
export const UINT8_CLAMPED = 2;
export const INT16 = 3;
export const UINT16 = 4;
export const INT32 = 5;
export const UINT32 = 6;
export const FLOAT32 = 7;
export const FLOAT64 = 8;

const LARGEST_INDEX = 9007199254740991;

/** A length or an offset. */
export function toIndex(value) {
  const index = js.toInteger(value);
  if (!(index >= 0 && index <= LARGEST_INDEX)) js.raise("RangeError", `Invalid length or offset: ${index}`);
  return index;
}

/** A typed array of some bytes of an ArrayBuffer, for the library's own use. */
function byteView(buffer, offset, length) {
  return js.typedView(null, UINT8, buffer, offset, length);
}

export class ArrayBuffer {
  constructor(size, options) {
    const length = toIndex(size);
    if (js.isObject(options) && options.maxByteLength !== undefined) js.refuse("A resizable ArrayBuffer", "copy it");
    return js.bufferNew(prototypeFor(new.target, ArrayBuffer), length);
  }

  static isView(value) {
    return js.isTypedArray(value) || js.isDataView(value);
  }

  get byteLength() {
    return js.bufferLength(this);
  }

  slice(start, end) {
    const length = js.bufferLength(this);
    const from = js.toPosition(start, length, 0);
    const count = js.max(0, js.toPosition(end, length, length) - from);
    const copy = new (speciesOf(this, ArrayBuffer, ArrayBuffer))(count);
    if (copy === this || js.bufferLength(copy) < count) js.raise("TypeError", "The subclass gave an unfit ArrayBuffer");
    js.typedCopy(byteView(copy, 0, count), 0, byteView(this, from, count), 0, count);
    return copy;
  }
}
setTag(ArrayBuffer.prototype, "ArrayBuffer");

function viewOffset(view, offset) {
  if (js.isFinite(offset) && offset >>> 0 === offset) return offset;
  js.dataViewBytes(view);
  return toIndex(offset);
}

export class DataView {
  constructor(buffer, offset, length) {
    if (new.target === undefined) js.raise("TypeError", "Constructor DataView requires 'new'");
    if (!js.isArrayBuffer(buffer))
      js.raise("TypeError", "First argument to DataView constructor must be an ArrayBuffer");
    const start = toIndex(offset);
    const left = js.bufferLength(buffer) - start;
    if (left < 0) js.raise("RangeError", `Start offset ${start} is outside the bounds of the buffer`);
    const bytes = byteView(buffer, start, length === undefined ? left : toIndex(length));
    return js.dataViewNew(prototypeFor(new.target, DataView), bytes);
  }

  get buffer() {
    return js.typedBuffer(js.dataViewBytes(this), null);
  }

  get byteLength() {
    return js.typedLength(js.dataViewBytes(this));
  }

  get byteOffset() {
    return js.typedOffset(js.dataViewBytes(this));
  }

  getInt8(offset) {
    return js.dataViewGet(this, INT8, viewOffset(this, offset), true);
  }

  setInt8(offset, value) {
    js.dataViewSet(this, INT8, viewOffset(this, offset), +value, true);
  }

  getUint8(offset) {
    return js.dataViewGet(this, UINT8, viewOffset(this, offset), true);
  }

  setUint8(offset, value) {
    js.dataViewSet(this, UINT8, viewOffset(this, offset), +value, true);
  }

  getInt16(offset, isLittleEndian) {
    return js.dataViewGet(this, INT16, viewOffset(this, offset), isLittleEndian);
  }

  setInt16(offset, value, isLittleEndian) {
    js.dataViewSet(this, INT16, viewOffset(this, offset), +value, isLittleEndian);
  }

  getUint16(offset, isLittleEndian) {
    return js.dataViewGet(this, UINT16, viewOffset(this, offset), isLittleEndian);
  }

  setUint16(offset, value, isLittleEndian) {
    js.dataViewSet(this, UINT16, viewOffset(this, offset), +value, isLittleEndian);
  }

  getInt32(offset, isLittleEndian) {
    return js.dataViewGet(this, INT32, viewOffset(this, offset), isLittleEndian);
  }

  setInt32(offset, value, isLittleEndian) {
    js.dataViewSet(this, INT32, viewOffset(this, offset), +value, isLittleEndian);
  }

  getUint32(offset, isLittleEndian) {
    return js.dataViewGet(this, UINT32, viewOffset(this, offset), isLittleEndian);
  }

  setUint32(offset, value, isLittleEndian) {
    js.dataViewSet(this, UINT32, viewOffset(this, offset), +value, isLittleEndian);
  }

  getFloat32(offset, isLittleEndian) {
    return js.dataViewGet(this, FLOAT32, viewOffset(this, offset), isLittleEndian);
  }

  setFloat32(offset, value, isLittleEndian) {
    js.dataViewSet(this, FLOAT32, viewOffset(this, offset), +value, isLittleEndian);
  }

  getFloat64(offset, isLittleEndian) {
    return js.dataViewGet(this, FLOAT64, viewOffset(this, offset), isLittleEndian);
  }

  setFloat64(offset, value, isLittleEndian) {
    js.dataViewSet(this, FLOAT64, viewOffset(this, offset), +value, isLittleEndian);
  }
}
setTag(DataView.prototype, "DataView");
