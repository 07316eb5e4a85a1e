/** The natives behind the URI functions, Base64, TextEncoder and TextDecoder. */
import type { Machine } from "../../candle/runtime/machine.js";
import { stringSize } from "../../candle/runtime/memory/sizes.js";
import { StringObject, type Value } from "../../candle/runtime/values/values.js";
import { misuse, typeError } from "../runtime/errors.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { asPrototype } from "../runtime/operations/properties.js";
import { readText, toText } from "../runtime/values.js";
import { type Coerced, coercing, HOST_ERROR_STEPS, tryHost } from "./coercion.js";
import { hasWorkingSpace, madeString } from "./texts.js";
import { BYTES_KIND, bytesIn, newTypedArray } from "./typed-arrays.js";

/** A UTF-16 unit takes at most three bytes of UTF-8, and each of those takes three characters in a URI. */
const MOST_BYTES = 3;
const URI_GROWTH = 3 * MOST_BYTES;
/** The steps for reading one character, and for starting one of the host's coders. */
const CHARACTER_STEPS = 4;
const CALL_STEPS = 400;

/** `growth` is how many times as long as its input the result can be. */
function recoded(m: Machine, length: number, growth: number, recode: () => string | undefined): Value {
  if (!hasWorkingSpace(m, stringSize(length * growth))) return null;
  m.work(CALL_STEPS + length * CHARACTER_STEPS);
  const text = tryHost(m, recode);
  if (text === undefined && !m.signal) m.work(HOST_ERROR_STEPS);
  return madeString(m, text);
}

function recoding(growth: number, recode: (text: string) => string | undefined): Coerced {
  return [
    "s",
    (m, given) => {
      const text = toText(m, given);
      return recoded(m, text.length, growth, () => recode(text));
    },
  ];
}

/** For the functions that throw a DOMException, which the library makes. They give undefined in its place. */
function orNothing(recode: (text: string) => string): (text: string) => string | undefined {
  return (text) => {
    try {
      return recode(text);
    } catch {
      return undefined;
    }
  };
}

export const ENCODINGS = {
  ...coercing({
    encodeURI: recoding(URI_GROWTH, encodeURI),
    encodeURIComponent: recoding(URI_GROWTH, encodeURIComponent),
    decodeURI: recoding(1, decodeURI),
    decodeURIComponent: recoding(1, decodeURIComponent),
    escapeText: recoding(URI_GROWTH, escape),
    unescapeText: recoding(1, unescape),
    toBase64: recoding(
      2,
      orNothing((text) => btoa(text)),
    ),
    fromBase64: recoding(
      1,
      orNothing((text) => atob(text)),
    ),
  }),
  /** Takes `Uint8Array.prototype`. */
  encodeUtf8(m, _, text, prototype) {
    if (!(text instanceof StringObject)) return misuse(m);
    if (!hasWorkingSpace(m, text.text.length * MOST_BYTES)) return null;
    const bytes = new TextEncoder().encode(readText(m, text));
    const array = newTypedArray(m, asPrototype(m, prototype), BYTES_KIND, bytes.length);
    array?.elements.set(bytes);
    m.work(array ? CALL_STEPS : 0);
    return array;
  },
  decodeUtf8(m, _, source, fatal, ignoreBOM) {
    const bytes = bytesIn(source);
    if (bytes === undefined) return typeError(m, "The input must be an ArrayBuffer or a view of one");
    const decoder = new TextDecoder("utf-8", { fatal: fatal === true, ignoreBOM: ignoreBOM === true });
    return recoded(m, bytes.length, 1, () => decoder.decode(bytes));
  },
  /** A Uint8Array, with no prototype, of a copy of the bytes of an ArrayBuffer or a view, after those of `before`. */
  joinBytes(m, _, before, source) {
    const [first = new Uint8Array(), second] = [bytesIn(before), bytesIn(source)];
    if (second === undefined) return typeError(m, "The input must be an ArrayBuffer or a view of one");
    const joined = newTypedArray(m, null, BYTES_KIND, first.length + second.length);
    joined?.elements.set(first);
    joined?.elements.set(second, first.length);
    return joined;
  },
} satisfies Bodies;
