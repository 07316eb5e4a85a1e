import "./coercion.js";
import "./iterators.js";
import "./array-likes.js";
import "./sort.js";

export { Array } from "./array.js";
export { String } from "./string.js";
export { Boolean, isFinite, isNaN, Number, parseFloat, parseInt } from "./number.js";
export { Math } from "./math.js";
export { console } from "./console.js";
export { Map, Set, WeakMap, WeakSet } from "./collections.js";
export { JSON } from "./json.js";
export { ArrayBuffer, DataView } from "./buffers.js";

import "./typed-array.js";

export {
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
} from "./typed-classes.js";
export { Date } from "./date.js";
export {
  atob,
  btoa,
  decodeURI,
  decodeURIComponent,
  encodeURI,
  encodeURIComponent,
  escape,
  TextDecoder,
  TextEncoder,
  unescape,
} from "./encodings.js";
export { structuredClone } from "./clone.js";
export { __wickIo } from "./io.js";

import "./matching.js";

export { RegExp } from "./regexp.js";
