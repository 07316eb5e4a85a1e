/** The natives behind the iterators of arrays and strings. */
import { StringObject } from "../../candle/runtime/values/values.js";
import { ARRAY_CURSOR, ArrayCursor, Cursor, STRING_CURSOR, StringCursor } from "../runtime/cursors.js";
import { misuse, refuse } from "../runtime/errors.js";
import { OBJECT_SIZE } from "../runtime/objects.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { asPrototype } from "../runtime/operations/properties.js";
import { TypedArrayObject } from "../runtime/typed-arrays.js";

export const ITERATOR_TYPES = [ARRAY_CURSOR, STRING_CURSOR];

export const ITERATORS = {
  /** `yields` is a `Yield`. */
  arrayCursor(m, _, list, prototype, yields) {
    if (!Array.isArray(list) && !(list instanceof TypedArrayObject)) {
      return refuse(m, "An array's iterator on what is not an array", "write a generator");
    }
    if (typeof yields !== "number") return misuse(m);
    const proto = asPrototype(m, prototype);
    return m.allocate(OBJECT_SIZE) ? new ArrayCursor(list, proto, yields) : null;
  },
  stringCursor(m, _, string, prototype) {
    if (!(string instanceof StringObject)) return misuse(m);
    const proto = asPrototype(m, prototype);
    return m.allocate(OBJECT_SIZE) ? new StringCursor(string, proto) : null;
  },
  /** Whether a value is a cursor that was made with this prototype. */
  isCursor: (_m, _, value, prototype) => value instanceof Cursor && value.proto === prototype,
} satisfies Bodies;
