/** The natives behind String. */
import type { Machine } from "../../candle/runtime/machine.js";
import {
  ARRAY_SIZE,
  ELEMENT_SIZE,
  MAX_CHARACTERS,
  MAX_ELEMENTS,
  stringSize,
} from "../../candle/runtime/memory/sizes.js";
import { elementAt } from "../../candle/runtime/values/elements.js";
import { flatten } from "../../candle/runtime/values/text.js";
import { StringObject, type Value } from "../../candle/runtime/values/values.js";
import { Bill, ITEM_STEPS, payForString } from "../../candle/std/shared/results.js";
import { type Prepared, prepare, search as searchLong } from "../../candle/std/shared/search.js";
import { TextBuilder } from "../../candle/std/shared/text-builder.js";
import { findText, known, lazyPattern, ownPart, unitAt } from "../host-text.js";
import { misuse, raise, refuse } from "../runtime/errors.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { isObjectValue, NAN, newString, toNumber, toText } from "../runtime/values.js";
import { clamp, coercing, type TextMethod, textMethods, toInteger, toPosition, tryHost } from "./coercion.js";
import { addReplacement } from "./replacement.js";
import { builtString, hasWorkingSpace, madeString, paidString, partOf } from "./texts.js";

/** A change of case makes at most this many characters of one, and a normal form at most the second. */
const CASE_GROWTH = 3;
const NORMAL_GROWTH = 18;
/** The steps for a character that is looked up in Unicode's tables. */
export const UNICODE_STEPS = 8;
/** The engine sorts a run of combining marks in quadratic time. No real text has one of this length. */
const LONG_RUN_OF_MARKS = lazyPattern(String.raw`[\p{M}\uff9e\uff9f]{64}`);

/** Pays to read a text by Unicode's rules of equivalence, and refuses one on which that would be slow. */
export function payToNormalize(m: Machine, text: string): boolean {
  m.work(text.length * UNICODE_STEPS);
  if (LONG_RUN_OF_MARKS().test(text)) refuse(m, "Normalizing or collating so long a run of combining marks");
  return !m.signal;
}

function search(text: string, needle: string, from: number, prepared: Prepared): number {
  return prepared === null ? findText(text, needle, from) : searchLong(text, needle, from, prepared);
}

function indexOf(m: Machine, whole: string, given: Value, position: Value): number {
  const text = known(whole);
  const needle = known(toText(m, given));
  const from = clamp(toInteger(m, position), text.length);
  const prepared = prepare(m, text, needle);
  if (m.signal) return -1;
  const found = search(text, needle, from, prepared);
  m.work((found < 0 ? text.length : found) - from + needle.length);
  return found;
}

/** Whether a text has `given` just after a position, or if `isBefore`, just before it. */
function hasAt(m: Machine, whole: string, given: Value, position: Value, isBefore: boolean): boolean {
  const text = known(whole);
  const needle = known(toText(m, given));
  const place = isBefore && position === null ? text.length : clamp(toInteger(m, position), text.length);
  const at = isBefore ? place - needle.length : place;
  m.work(needle.length);
  if (at < 0 || at + needle.length > text.length) return false;
  for (let i = 0; i < needle.length; i++) if (unitAt(text, at + i) !== unitAt(needle, i)) return false;
  return true;
}

function isPossibleLength(m: Machine, length: number): boolean {
  return length <= MAX_CHARACTERS || (raise(m, "RangeError", "Invalid string length") ?? false);
}

function padding(pad: (text: string, length: number, filler: string) => string): TextMethod {
  return [
    "ns",
    (m, text, wanted, given) => {
      const length = toInteger(m, wanted);
      const filler = given === null || length <= text.length ? " " : toText(m, given);
      if (length <= text.length || filler === "") return partOf(m, text, 0, text.length);
      if (!isPossibleLength(m, length) || !payForString(m, length)) return null;
      return paidString(flatten(pad(text, length, filler)));
    },
  ];
}

function changing(change: (text: string) => string): TextMethod {
  return [
    "",
    (m, text) =>
      isPossibleLength(m, text.length * CASE_GROWTH) && hasWorkingSpace(m, stringSize(text.length * CASE_GROWTH))
        ? madeString(m, change(text))
        : null,
  ];
}

function trimming(atStart: boolean, atEnd: boolean): TextMethod {
  return [
    "",
    (m, text) => {
      const start = atStart ? text.length - text.trimStart().length : 0;
      const end = atEnd ? Math.max(start, text.trimEnd().length) : text.length;
      const part = partOf(m, text, start, end);
      m.work(text.length - (end - start));
      return part;
    },
  ];
}

export function splitLimit(m: Machine, limit: Value): number {
  return limit === null ? Number.POSITIVE_INFINITY : toNumber(m, limit) >>> 0;
}

function split(m: Machine, whole: string, most: Value, given: Value): Value {
  const text = known(whole);
  const separator = known(toText(m, given));
  const limit = splitLimit(m, most);
  const prepared = prepare(m, text, separator);
  const bill = new Bill(m);
  const pieces: Value[] = [];
  const isByUnit = separator.length === 0;
  bill.bytes = ARRAY_SIZE;
  bill.steps = separator.length;
  for (let start = 0; start <= text.length - Number(isByUnit) && pieces.length < limit && !m.signal; ) {
    const found = given === null ? -1 : isByUnit ? start + 1 : search(text, separator, start, prepared);
    const end = found < 0 ? text.length : found;
    if (!bill.grow(ELEMENT_SIZE + stringSize(end - start))) break;
    if (!m.withinCeiling(pieces.length + 1, MAX_ELEMENTS, "An array's length")) break;
    bill.steps += 2 * ITEM_STEPS + end - start + separator.length;
    pieces.push(new StringObject(ownPart(text, start, end), end - start, false));
    start = end + separator.length;
  }
  return bill.settle() ? pieces : null;
}

function replacing(isGlobal: boolean): TextMethod {
  return [
    "ss",
    (m, text, given, replacement) => {
      const [needle, template] = [toText(m, given), toText(m, replacement)];
      const prepared = prepare(m, text, needle);
      const bill = new Bill(m);
      const builder = new TextBuilder(bill);
      bill.steps += text.length + needle.length;
      let copied = 0;
      for (let from = 0; from <= text.length && !m.signal; from = copied + (needle === "" ? 1 : 0)) {
        const found = search(text, needle, from, prepared);
        if (found < 0) break;
        builder.add(text.slice(copied, found));
        copied = found + needle.length;
        addReplacement(builder, bill, template, text, { 0: needle, index: found, length: 1 });
        if (!isGlobal) break;
      }
      builder.add(text.slice(copied));
      return builtString(builder);
    },
  ];
}

const METHODS = textMethods({
  charCodeAt: [
    "n",
    (m, text, position) => {
      const index = toInteger(m, position);
      return index >= 0 && index < known(text).length ? unitAt(text, index) : NAN;
    },
  ],
  codePointAt: ["n", (m, text, position) => text.codePointAt(toInteger(m, position)) ?? null],
  charAt: ["n", (m, text, position) => newString(m, text.charAt(toInteger(m, position)))],
  stringAt: ["n", (m, text, position) => madeString(m, text.at(toInteger(m, position)))],
  stringSlice: [
    "nn",
    (m, text, start, end) => {
      const { length } = known(text);
      return partOf(m, text, toPosition(m, start, length, 0), toPosition(m, end, length, length));
    },
  ],
  substring: [
    "nn",
    (m, text, start, end) => {
      const { length } = known(text);
      const a = clamp(toInteger(m, start), length);
      const b = end === null ? length : clamp(toInteger(m, end), length);
      return a < b ? partOf(m, text, a, b) : partOf(m, text, b, a);
    },
  ],
  substr: [
    "nn",
    (m, text, start, count) => {
      const from = toPosition(m, start, text.length, 0);
      const left = text.length - from;
      return partOf(m, text, from, from + (count === null ? left : clamp(toInteger(m, count), left)));
    },
  ],
  stringIndexOf: ["sn", indexOf],
  startsWith: ["sn", (m, text, needle, at) => hasAt(m, text, needle, at, false)],
  endsWith: ["sn", (m, text, needle, end) => hasAt(m, text, needle, end, true)],
  repeat: [
    "n",
    (m, text, times) => {
      const count = toInteger(m, times);
      if (count < 0 || !Number.isFinite(count))
        return raise(m, "RangeError", `Invalid count value: ${toText(m, times)}`);
      if (!isPossibleLength(m, text.length * count) || !payForString(m, text.length * count)) return null;
      return paidString(flatten(text.repeat(count)));
    },
  ],
  padStart: padding((text, length, filler) => text.padStart(length, filler)),
  padEnd: padding((text, length, filler) => text.padEnd(length, filler)),
  toLowerCase: changing((text) => text.toLowerCase()),
  toUpperCase: changing((text) => text.toUpperCase()),
  toWellFormed: changing((text) => text.toWellFormed()),
  wellFormed: [
    "",
    (m, text) => {
      m.work(text.length);
      return text.isWellFormed();
    },
  ],
  trim: trimming(true, true),
  trimStart: trimming(true, false),
  trimEnd: trimming(false, true),
  normalize: [
    "s",
    (m, text, given) => {
      const form = given === null ? undefined : toText(m, given);
      if (!hasWorkingSpace(m, stringSize(text.length * NORMAL_GROWTH)) || !payToNormalize(m, text)) return null;
      m.work(form?.length ?? 0);
      return madeString(
        m,
        tryHost(m, () => text.normalize(form)),
      );
    },
  ],
  /** The limit comes before the separator, as JavaScript converts it first. */
  split: ["ns", split],
  replaceText: replacing(false),
  replaceAllText: replacing(true),
  /** `this`, for a method of strings that is written in the library. */
  thisText: ["", (m, text) => partOf(m, text, 0, text.length)],
});

function fromCodePoint(m: Machine, code: Value): string | undefined {
  const number = toNumber(m, code);
  return tryHost(m, () => String.fromCodePoint(number));
}

export const STRINGS = {
  ...METHODS,
  ...coercing({
    fromCharCode: ["n", (m, code) => newString(m, String.fromCharCode(toNumber(m, code)))],
    fromCodePoint: ["n", (m, code) => madeString(m, fromCodePoint(m, code))],
    /** The order in which `sort` puts two values when it is given no function. */
    compareAsText: [
      "ss",
      (m, a, b) => {
        const first = toText(m, a);
        const second = toText(m, b);
        m.work(Math.min(first.length, second.length));
        return first < second ? -1 : first === second ? 0 : 1;
      },
    ],
  }),
  /** `String.fromCharCode(...codes)`, or undefined if an object is among them. */
  fromCharCodes(m, _, codes) {
    if (!Array.isArray(codes)) return misuse(m);
    const bill = new Bill(m);
    const builder = new TextBuilder(bill);
    bill.steps += codes.length * ITEM_STEPS;
    const isPlain = !codes.some(isObjectValue);
    for (let i = 0; isPlain && i < codes.length && !m.signal; i++) {
      builder.add(String.fromCharCode(toNumber(m, elementAt(codes, i))));
    }
    const string = builtString(builder);
    return isPlain ? string : null;
  },
} satisfies Bodies;
