/** The natives behind Date. The host does the calendar's arithmetic, in its own time zone. */
import type { Machine } from "../../candle/runtime/machine.js";
import type { Value } from "../../candle/runtime/values/values.js";
import { StringObject } from "../../candle/runtime/values/values.js";
import { privateKey } from "../abi.js";
import { misuse, refuse } from "../runtime/errors.js";
import type { JsObject } from "../runtime/objects.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { fromNumber, isNumber, readText, toNumber, toText } from "../runtime/values.js";
import { tryHost } from "./coercion.js";
import { LOCALE, localeOptions, SETUP_STEPS } from "./locale.js";
import { settingsOf } from "./settings.js";
import { madeString } from "./texts.js";

export const DATE_TIME = privateKey("Date", "time");

/** The steps for a sum that may have to look up the time zone, and for writing or reading a date. */
const CALENDAR_STEPS = 200;
const TEXT_STEPS = 1000;
/** The year down to the milliseconds. */
const MOST_PARTS = 7;

const FIELDS = ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds", "Milliseconds"];
const TEXTS = ["toString", "toDateString", "toTimeString", "toISOString", "toUTCString"];
const LOCAL_TEXTS = ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"];

type Method = (this: Date, ...args: unknown[]) => number | string;

function methodsNamed(names: readonly string[]): ReadonlyMap<string, Method> {
  return new Map(names.map((name) => [name, Reflect.get(Date.prototype, name)]));
}

const METHODS = methodsNamed([
  ...FIELDS.flatMap((field) => ["get", "getUTC", "set", "setUTC"].map((verb) => verb + field)),
  ...TEXTS,
  "getTimezoneOffset",
]);
const LOCAL_METHODS = methodsNamed(LOCAL_TEXTS);

/** The time of a Date, or undefined for any other object. */
export function timeOf({ props }: JsObject): number | undefined {
  const time = props[DATE_TIME] ?? null;
  return !isNumber(time) ? undefined : new Date(typeof time === "number" ? time : Number.NaN).getTime();
}

function numbersIn(m: Machine, parts: Value): number[] {
  return Array.isArray(parts) ? parts.slice(0, MOST_PARTS).map((part) => toNumber(m, part)) : [];
}

export const DATES = {
  now(m, _) {
    const { clock } = settingsOf(m);
    return clock ? fromNumber(Number(clock())) : refuse(m, "Reading the time", "the host has given no clock");
  },
  /** A number as a Date keeps it: whole, or NaN if it is out of range. */
  clipTime: (m, _, time) => fromNumber(new Date(toNumber(m, time)).getTime()),
  parseDate(m, _, text) {
    m.work(TEXT_STEPS);
    return text instanceof StringObject ? fromNumber(Date.parse(readText(m, text))) : misuse(m);
  },
  /** The time for an array of numbers, from the year down. */
  timeOfParts(m, _, parts, isUniversal) {
    const [year = Number.NaN, month = 0, ...rest] = numbersIn(m, parts);
    m.work(CALENDAR_STEPS);
    return fromNumber(isUniversal === true ? Date.UTC(year, month, ...rest) : new Date(year, month, ...rest).getTime());
  },
  /** What the method of that name gives for a time and an array of numbers, which may be left out. */
  dateMethod(m, _, time, name, parts) {
    const method = METHODS.get(toText(m, name));
    if (method === undefined) return misuse(m);
    const result = tryHost(m, () => method.apply(new Date(toNumber(m, time)), numbersIn(m, parts)));
    if (typeof result !== "number") return madeString(m, result, TEXT_STEPS);
    m.work(CALENDAR_STEPS);
    return fromNumber(result + 0);
  },
  localDateText(m, _, time, name, locale, given) {
    const [method, options] = [LOCAL_METHODS.get(toText(m, name)), localeOptions(m, locale, given)];
    if (method === undefined) return misuse(m);
    const text = tryHost(m, () => `${method.call(new Date(toNumber(m, time)), LOCALE, options)}`);
    return madeString(m, text, SETUP_STEPS);
  },
} satisfies Bodies;
