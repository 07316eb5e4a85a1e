/** The natives behind typed arrays, ArrayBuffer and DataView. A `kind` is a position in `ELEMENT_TYPES`. */
import type { Machine } from "../../candle/runtime/machine.js";
import { BUFFER_SIZE, MAX_BUFFER_BYTES } from "../../candle/runtime/memory/sizes.js";
import { elementAt } from "../../candle/runtime/values/elements.js";
import { BufferObject, type Value } from "../../candle/runtime/values/values.js";
import { keepsBuiltin } from "../runtime/cursors.js";
import { misuse, raise, typeError } from "../runtime/errors.js";
import { JsObject, OBJECT_SIZE } from "../runtime/objects.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { asPrototype } from "../runtime/operations/properties.js";
import {
  ARRAY_BUFFER,
  DATA_VIEW,
  ELEMENT_TYPES,
  type Elements,
  SMALL_ARRAY_BYTES,
  TypedArrayObject,
  VIEW_SIZE,
  viewOf,
} from "../runtime/typed-arrays.js";
import { describe, fromNumber, isTruthy, toNumber } from "../runtime/values.js";
import { within } from "./arrays.js";
import { toInteger, tryHost } from "./coercion.js";

/** The host moves bytes in blocks, and this many of them count as one step. */
const BYTES_PER_STEP = 8;
/** The steps for having the host make a view, and its storage. */
const VIEW_STEPS = 64;
export const BYTES_KIND = ELEMENT_TYPES.indexOf(Uint8Array);

/** Room for the widest element. DataView's methods put its bytes in order here. */
const SCRATCH = new Uint8Array(Float64Array.BYTES_PER_ELEMENT);
const SCRATCH_VIEWS = ELEMENT_TYPES.map((View) => new View(SCRATCH.buffer, 0, 1));

export function newBuffer(m: Machine, size: number): BufferObject | null {
  if (!(size >= 0 && size <= MAX_BUFFER_BYTES)) return raise(m, "RangeError", "Array buffer allocation failed");
  if (m.signal || !m.allocate(BUFFER_SIZE + size)) return null;
  m.work(VIEW_STEPS + size / BYTES_PER_STEP);
  // A small array that is made by its length has its bytes moved when it is first asked for their buffer, which is slow.
  return tryHost(m, () => new BufferObject(new Uint8Array(new ArrayBuffer(size)))) ?? null;
}

export function newView(
  m: Machine,
  proto: JsObject | null,
  buffer: BufferObject,
  elements: Elements,
): TypedArrayObject {
  m.charge(OBJECT_SIZE + VIEW_SIZE);
  m.work(VIEW_STEPS);
  return new TypedArrayObject(buffer, proto, elements);
}

export function newTypedArray(
  m: Machine,
  proto: JsObject | null,
  kind: number,
  length: number,
): TypedArrayObject | null {
  const View = ELEMENT_TYPES[kind];
  if (View === undefined) return misuse(m);
  if (length >= 0 && length * View.BYTES_PER_ELEMENT <= SMALL_ARRAY_BYTES) {
    if (m.signal || !m.allocate(OBJECT_SIZE + VIEW_SIZE + SMALL_ARRAY_BYTES)) return null;
    m.work(VIEW_STEPS);
    return new TypedArrayObject(null, proto, new View(length));
  }
  const buffer = newBuffer(m, length * View.BYTES_PER_ELEMENT);
  return buffer && newView(m, proto, buffer, viewOf(kind, buffer, 0, length));
}

export function bufferIn(value: Value): BufferObject | undefined {
  const isArrayBuffer = value instanceof JsObject && value.type === ARRAY_BUFFER;
  return isArrayBuffer && value.data instanceof BufferObject ? value.data : undefined;
}

export function bytesInDataView(value: Value): TypedArrayObject | undefined {
  const isDataView = value instanceof JsObject && value.type === DATA_VIEW;
  return isDataView && value.data instanceof TypedArrayObject ? value.data : undefined;
}

/** The bytes of an ArrayBuffer or of any view of one. */
export function bytesIn(value: Value): Uint8Array | undefined {
  const view = (value instanceof TypedArrayObject ? value : bytesInDataView(value))?.elements;
  return view ? new Uint8Array(view.buffer, view.byteOffset, view.byteLength) : bufferIn(value)?.bytes;
}

function wrong(m: Machine, kind: string, value: Value): null {
  return typeError(m, `A method of ${kind} was called on ${describe(m, value)}`);
}

/** The elements of `this`. If it is no typed array, this raises an error and gives a stand-in. */
function elementsOf(m: Machine, self: Value): Elements {
  return self instanceof TypedArrayObject ? self.elements : (wrong(m, "TypedArray", self) ?? new Uint8Array());
}

/** Copies an element's bytes between a DataView and `SCRATCH`. Hosts keep numbers with the low byte first. */
function transfer(m: Machine, view: Value, at: Value, size: number, isLittleEndian: Value, isWrite: boolean): void {
  const bytes = bytesInDataView(view)?.elements;
  if (bytes === undefined) return void wrong(m, "DataView", view);
  if (typeof at !== "number" || !(at >= 0 && at + size <= bytes.length)) {
    return void raise(m, "RangeError", "Offset is outside the bounds of the DataView");
  }
  const isInOrder = isTruthy(isLittleEndian);
  for (let i = 0; i < size; i++) {
    const place = at + (isInOrder ? i : size - 1 - i);
    if (isWrite) bytes[place] = SCRATCH[i]!;
    else SCRATCH[i] = bytes[place]!;
  }
}

export const TYPED_ARRAYS = {
  typedNew: (m, _, prototype, kind, length) =>
    newTypedArray(m, asPrototype(m, prototype), toInteger(m, kind), toInteger(m, length)),
  /** A view of `length` elements from `offset` bytes into an ArrayBuffer. */
  typedView(m, _, prototype, kind, arrayBuffer, offset, length) {
    const buffer = bufferIn(arrayBuffer);
    if (buffer === undefined) return misuse(m);
    const elements = tryHost(m, () => viewOf(toInteger(m, kind), buffer, toInteger(m, offset), toInteger(m, length)));
    if (elements === undefined) return null;
    const view = newView(m, asPrototype(m, prototype), buffer, elements);
    view.arrayBuffer = arrayBuffer;
    return view;
  },
  /** Takes `ArrayBuffer.prototype`, in case the ArrayBuffer has yet to be made. */
  typedBuffer(m, _, self, prototype) {
    if (!(self instanceof TypedArrayObject)) return wrong(m, "TypedArray", self);
    if (self.arrayBuffer === null && m.allocate(OBJECT_SIZE + BUFFER_SIZE)) {
      m.work(2 * VIEW_STEPS);
      self.data = self.storage;
      self.arrayBuffer = new JsObject(ARRAY_BUFFER, self.data, asPrototype(m, prototype));
    }
    return self.arrayBuffer;
  },
  /** Whether a typed array is of a built-in class, and has no `constructor` of its own. */
  isPlainTyped: (_m, _, self) => self instanceof TypedArrayObject && keepsBuiltin(self, "constructor"),
  /** `subarray`, for a plain typed array whose ArrayBuffer has been made. */
  typedPart(m, _, self, start, count) {
    if (!(self instanceof TypedArrayObject && self.data instanceof BufferObject)) return misuse(m);
    const from = within(start, self.elements.length);
    const part = newView(
      m,
      self.proto,
      self.data,
      self.elements.subarray(from, from + within(count, self.elements.length)),
    );
    part.arrayBuffer = self.arrayBuffer;
    return part;
  },
  typedKind: (m, _, self) => (self instanceof TypedArrayObject ? self.kind : wrong(m, "TypedArray", self)),
  typedOffset: (m, _, self) => (self instanceof TypedArrayObject ? self.offset : wrong(m, "TypedArray", self)),
  typedLength: (m, _, self) => elementsOf(m, self).length,
  typedElementSize: (m, _, self) => elementsOf(m, self).BYTES_PER_ELEMENT,
  /** Copies the elements of `source` from `start` to `end` into `target`, from `at` on, as far as they fit. */
  typedCopy(m, _, target, at, source, start, end) {
    const [to, from] = [elementsOf(m, target), elementsOf(m, source)];
    const [place, first] = [within(at, to.length), within(start, from.length)];
    const count = Math.min(within(end, from.length) - first, to.length - place);
    if (count <= 0) return target;
    m.work(VIEW_STEPS + (count * to.BYTES_PER_ELEMENT) / (to.constructor === from.constructor ? BYTES_PER_STEP : 1));
    if (to === from) to.copyWithin(place, first, first + count);
    else if (source instanceof TypedArrayObject && source.data === null) {
      // A view of a small array would make the host move its bytes.
      for (let i = 0; i < count; i++) to[place + i] = from[first + i]!;
    } else to.set(count === from.length ? from : from.subarray(first, first + count), place);
    return target;
  },
  /** Copies the finite numbers that an array starts with, as far as they fit, and gives how many those are. */
  typedTakeNumbers(m, _, target, at, array) {
    if (!Array.isArray(array)) return 0;
    const elements = elementsOf(m, target);
    const place = within(at, elements.length);
    const most = Math.min(array.length, elements.length - place);
    let count = 0;
    for (; count < most; count++) {
      const value = elementAt(array, count);
      if (typeof value !== "number") break;
      elements[place + count] = value + 0;
    }
    m.work(count * 2);
    return count;
  },
  typedFill(m, _, self, value, start, end) {
    const elements = elementsOf(m, self);
    const [from, to] = [within(start, elements.length), within(end, elements.length)];
    m.work((Math.max(0, to - from) * elements.BYTES_PER_ELEMENT) / BYTES_PER_STEP);
    elements.fill(toNumber(m, value), from, to);
    return self;
  },
  typedReverse(m, _, self) {
    m.work(elementsOf(m, self).reverse().length);
    return self;
  },
  typedSort(m, _, self) {
    const { length } = elementsOf(m, self).sort();
    m.work(2 * length * (32 - Math.clz32(length)));
    return self;
  },

  bufferNew(m, _, prototype, size) {
    const buffer = newBuffer(m, toInteger(m, size));
    m.charge(buffer ? OBJECT_SIZE : 0);
    return buffer && new JsObject(ARRAY_BUFFER, buffer, asPrototype(m, prototype));
  },
  isArrayBuffer: (_m, _, value) => bufferIn(value) !== undefined,
  bufferLength: (m, _, self) => bufferIn(self)?.bytes.length ?? wrong(m, "ArrayBuffer", self),

  dataViewNew(m, _, prototype, bytes) {
    return m.allocate(OBJECT_SIZE) ? new JsObject(DATA_VIEW, bytes, asPrototype(m, prototype)) : null;
  },
  isDataView: (_m, _, value) => bytesInDataView(value) !== undefined,
  dataViewBytes: (m, _, self) => bytesInDataView(self) ?? wrong(m, "DataView", self),
  dataViewGet(m, _, self, kind, at, isLittleEndian) {
    const element = SCRATCH_VIEWS[toInteger(m, kind)];
    if (element === undefined) return misuse(m);
    transfer(m, self, at, element.BYTES_PER_ELEMENT, isLittleEndian, false);
    return m.signal ? null : fromNumber(element[0]! + 0);
  },
  dataViewSet(m, _, self, kind, at, value, isLittleEndian) {
    const element = SCRATCH_VIEWS[toInteger(m, kind)];
    if (element === undefined) return misuse(m);
    element[0] = toNumber(m, value);
    transfer(m, self, at, element.BYTES_PER_ELEMENT, isLittleEndian, true);
    return null;
  },
} satisfies Bodies;
