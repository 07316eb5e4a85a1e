/** The natives behind `structuredClone`. They find each class from the original, so a script links no more than it uses. */
import type { Machine } from "../../candle/runtime/machine.js";
import type { Value } from "../../candle/runtime/values/values.js";
import { payForArray } from "../../candle/std/shared/results.js";
import { existingCompanion, newObject } from "../runtime/companions.js";
import { builtinName } from "../runtime/missing.js";
import { ARGUMENTS_COMPANION, Flag, JsObject } from "../runtime/objects.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { realmOf } from "../runtime/realm.js";
import { ARRAY_BUFFER, DATA_VIEW, TypedArrayObject, viewOf } from "../runtime/typed-arrays.js";
import { HOLE, newString } from "../runtime/values.js";
import { Collection, MAP, SET } from "./collections.js";
import { DATE_TIME, timeOf } from "./dates.js";
import { RegExpObject } from "./regexp/objects.js";
import { bufferIn, bytesInDataView, newBuffer, newView } from "./typed-arrays.js";

/** The classes whose objects have a state that cannot be copied. */
const UNCLONABLE = /^(Promise|Weak|\w*Iterator|\w*Generator)/;

/** The prototype of the nearest built-in class. */
function nearestBuiltin({ proto }: JsObject): JsObject | null {
  let above = proto;
  while (above !== null && !(above.flags & Flag.Builtin)) above = above.proto;
  return above;
}

/** A view like `view`, of the bytes in `arrayBuffer`, or of a copy of its own bytes if it shares them with nothing. */
function copyView(m: Machine, view: TypedArrayObject, arrayBuffer: Value): TypedArrayObject | null {
  const { kind, offset, elements } = view;
  const shared = bufferIn(arrayBuffer);
  const buffer = shared ?? newBuffer(m, offset + elements.byteLength);
  if (buffer === null || offset + elements.byteLength > buffer.bytes.length) return null;
  const copy = newView(m, nearestBuiltin(view), buffer, viewOf(kind, buffer, offset, elements.length));
  if (shared) copy.arrayBuffer = arrayBuffer;
  else copy.elements.set(elements);
  return copy;
}

function objectShell(m: Machine, object: JsObject, arrayBuffer: Value): Value {
  const proto = nearestBuiltin(object);
  if (object instanceof TypedArrayObject) return copyView(m, object, arrayBuffer);
  const [source, viewed] = [bufferIn(object), bytesInDataView(object)];
  if (source) {
    const buffer = newBuffer(m, source.bytes.length);
    buffer?.bytes.set(source.bytes);
    return buffer && new JsObject(ARRAY_BUFFER, buffer, proto);
  }
  if (viewed) return new JsObject(DATA_VIEW, copyView(m, viewed, arrayBuffer), proto);
  if (object instanceof RegExpObject) return RegExpObject.of(object.pattern, proto);
  if (object.type === MAP || object.type === SET) return new Collection(object.type, proto);
  if (proto !== null && UNCLONABLE.test(builtinName(proto) ?? "")) return null;
  if (timeOf(object) === undefined) return newObject(m);
  const date = newObject(m, proto);
  date.props[DATE_TIME] = object.props[DATE_TIME];
  return date;
}

export const CLONING = {
  /** The ArrayBuffer of a view, if it has been asked for one. */
  viewedBuffer: (_m, _, value) =>
    (value instanceof TypedArrayObject ? value : bytesInDataView(value))?.arrayBuffer ?? null,
  /** A copy of an object without its properties and entries, or undefined if it cannot be cloned. */
  cloneShell(m, _, value, arrayBuffer) {
    if (value instanceof JsObject) {
      const shell = objectShell(m, value, arrayBuffer);
      if (shell instanceof JsObject) m.charge(shell.ownSize());
      return shell;
    }
    if (!Array.isArray(value) || existingCompanion(value)?.type === ARGUMENTS_COMPANION) return null;
    return payForArray(m, value.length, 1) ? value.map(() => HOLE) : null;
  },
  /** "Map", "Set" or undefined. */
  collectionKind(m, _, value) {
    return value instanceof Collection ? newString(m, value.type === MAP ? "Map" : "Set") : null;
  },
  /** An array, or an object of no class. */
  isPlainData: (m, _, value) =>
    Array.isArray(value) || (value instanceof JsObject && value.proto === realmOf(m).prototypes.Object),
} satisfies Bodies;
