/** The nine classes of typed array. */
import { FLOAT32, FLOAT64, INT16, INT32, INT8, UINT16, UINT32, UINT8, UINT8_CLAMPED } from "./buffers.js";
import { prototypeFor } from "./coercion.js";
import { constructTyped, TypedArray } from "./typed-array.js";

function setElementSize(made, size) {
  js.defineOwn(made, "BYTES_PER_ELEMENT", size, 0);
  js.defineOwn(made.prototype, "BYTES_PER_ELEMENT", size, 0);
}

export class Int8Array extends TypedArray {
  static BYTES_PER_ELEMENT = 1;

  constructor(source, offset, length) {
    return constructTyped(prototypeFor(new.target, Int8Array), INT8, 1, source, offset, length);
  }
}
setElementSize(Int8Array, 1);

export class Uint8Array extends TypedArray {
  static BYTES_PER_ELEMENT = 1;

  constructor(source, offset, length) {
    return constructTyped(prototypeFor(new.target, Uint8Array), UINT8, 1, source, offset, length);
  }
}
setElementSize(Uint8Array, 1);

export class Uint8ClampedArray extends TypedArray {
  static BYTES_PER_ELEMENT = 1;

  constructor(source, offset, length) {
    return constructTyped(prototypeFor(new.target, Uint8ClampedArray), UINT8_CLAMPED, 1, source, offset, length);
  }
}
setElementSize(Uint8ClampedArray, 1);

export class Int16Array extends TypedArray {
  static BYTES_PER_ELEMENT = 2;

  constructor(source, offset, length) {
    return constructTyped(prototypeFor(new.target, Int16Array), INT16, 2, source, offset, length);
  }
}
setElementSize(Int16Array, 2);

export class Uint16Array extends TypedArray {
  static BYTES_PER_ELEMENT = 2;

  constructor(source, offset, length) {
    return constructTyped(prototypeFor(new.target, Uint16Array), UINT16, 2, source, offset, length);
  }
}
setElementSize(Uint16Array, 2);

export class Int32Array extends TypedArray {
  static BYTES_PER_ELEMENT = 4;

  constructor(source, offset, length) {
    return constructTyped(prototypeFor(new.target, Int32Array), INT32, 4, source, offset, length);
  }
}
setElementSize(Int32Array, 4);

export class Uint32Array extends TypedArray {
  static BYTES_PER_ELEMENT = 4;

  constructor(source, offset, length) {
    return constructTyped(prototypeFor(new.target, Uint32Array), UINT32, 4, source, offset, length);
  }
}
setElementSize(Uint32Array, 4);

export class Float32Array extends TypedArray {
  static BYTES_PER_ELEMENT = 4;

  constructor(source, offset, length) {
    return constructTyped(prototypeFor(new.target, Float32Array), FLOAT32, 4, source, offset, length);
  }
}
setElementSize(Float32Array, 4);

export class Float64Array extends TypedArray {
  static BYTES_PER_ELEMENT = 8;

  constructor(source, offset, length) {
    return constructTyped(prototypeFor(new.target, Float64Array), FLOAT64, 8, source, offset, length);
  }
}
setElementSize(Float64Array, 8);
