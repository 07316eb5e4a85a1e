/** Date. The present time comes from the host's clock, and is refused if it has given none. */
import { CONFIGURABLE } from "../core/attributes.js";
import { toPrimitive } from "../core/hooks.js";
import { requireObject, requireUnwrapped } from "../core/object.js";
import { prototypeFor, wrongReceiver } from "./coercion.js";

/** The private key of a date's milliseconds since 1970. It is `privateKey("Date", "time")`. */
export const DATE_TIME = "\ufdd0\ufdd1#Date#time";

/** The year down to the milliseconds. */
const DATE_PARTS = 7;

export function isDate(value) {
  return js.isObject(value) && js.hasPrivate(value, DATE_TIME);
}

function thisTime(date) {
  return isDate(date) ? js.getPrivate(date, DATE_TIME) : wrongReceiver(date, "Date");
}

/** The first `most` arguments as numbers. The first is needed, and so is NaN if it was left out. */
function dateParts(values, most) {
  const parts = [+values[0]];
  for (let i = 1; i < values.length && i < most; i++) parts[i] = +values[i];
  return parts;
}

function timeFrom(value) {
  if (isDate(value)) return thisTime(value);
  const primitive = toPrimitive(value, "default");
  return typeof primitive === "string" ? js.parseDate(primitive) : js.clipTime(+primitive);
}

function changeDate(date, method, values, most) {
  const time = js.dateMethod(thisTime(date), method, dateParts(values, most));
  js.setPrivate(date, DATE_TIME, time);
  return time;
}

/** Libraries build these names from parts, so they are linked with the class. It is never called. */
function linkedWithDate() {
  return [
    "getFullYear",
    "getMonth",
    "getDate",
    "getDay",
    "getHours",
    "getMinutes",
    "getSeconds",
    "getMilliseconds",
    "getUTCFullYear",
    "getUTCMonth",
    "getUTCDate",
    "getUTCDay",
    "getUTCHours",
    "getUTCMinutes",
    "getUTCSeconds",
    "getUTCMilliseconds",
    "setFullYear",
    "setMonth",
    "setDate",
    "setHours",
    "setMinutes",
    "setSeconds",
    "setMilliseconds",
    "setUTCFullYear",
    "setUTCMonth",
    "setUTCDate",
    "setUTCHours",
    "setUTCMinutes",
    "setUTCSeconds",
    "setUTCMilliseconds",
  ];
}

export class Date {
  constructor(value) {
    if (new.target === undefined) return js.dateMethod(js.now(), "toString");
    let time;
    if (~js.count() > 1) time = js.timeOfParts(dateParts(js.arguments(), DATE_PARTS), false);
    else time = ~js.count() === 0 ? js.clipTime(js.now()) : timeFrom(value);
    const date = js.objectFrom(prototypeFor(new.target, Date));
    js.definePrivate(date, DATE_TIME, time);
    return date;
  }

  static now() {
    return js.clipTime(js.now());
  }

  static parse(text) {
    return js.parseDate(`${text}`);
  }

  static UTC() {
    return js.timeOfParts(dateParts(js.arguments(), DATE_PARTS), true);
  }

  valueOf() {
    return thisTime(this);
  }

  getTime() {
    return thisTime(this);
  }

  setTime(value) {
    thisTime(this);
    js.setPrivate(this, DATE_TIME, js.clipTime(+value));
    return thisTime(this);
  }

  toJSON() {
    const time = toPrimitive(requireUnwrapped(this), "number");
    return typeof time === "number" && !js.isFinite(time) ? null : this.toISOString();
  }

  [Symbol.toPrimitive](hint) {
    requireObject(this, "Date.prototype[Symbol.toPrimitive]");
    if (hint !== "string" && hint !== "default" && hint !== "number") js.raise("TypeError", "Invalid hint");
    for (const name of hint === "number" ? ["valueOf", "toString"] : ["toString", "valueOf"]) {
      const method = this[name];
      const result = typeof method === "function" ? js.call(method, this) : this;
      if (!js.isObject(result)) return result;
    }
    js.raise("TypeError", "Cannot convert object to primitive value");
  }

  "\ufdd0\ufdd1#tag"() {
    return isDate(this) ? "Date" : undefined;
  }

  toString() {
    return js.dateMethod(thisTime(this), "toString");
  }

  toDateString() {
    return js.dateMethod(thisTime(this), "toDateString");
  }

  toTimeString() {
    return js.dateMethod(thisTime(this), "toTimeString");
  }

  toISOString() {
    return js.dateMethod(thisTime(this), "toISOString");
  }

  toUTCString() {
    return js.dateMethod(thisTime(this), "toUTCString");
  }

  getTimezoneOffset() {
    return js.dateMethod(thisTime(this), "getTimezoneOffset");
  }

  getFullYear() {
    return js.dateMethod(thisTime(this), "getFullYear");
  }

  getMonth() {
    return js.dateMethod(thisTime(this), "getMonth");
  }

  getDate() {
    return js.dateMethod(thisTime(this), "getDate");
  }

  getDay() {
    return js.dateMethod(thisTime(this), "getDay");
  }

  getHours() {
    return js.dateMethod(thisTime(this), "getHours");
  }

  getMinutes() {
    return js.dateMethod(thisTime(this), "getMinutes");
  }

  getSeconds() {
    return js.dateMethod(thisTime(this), "getSeconds");
  }

  getMilliseconds() {
    return js.dateMethod(thisTime(this), "getMilliseconds");
  }

  getUTCFullYear() {
    return js.dateMethod(thisTime(this), "getUTCFullYear");
  }

  getUTCMonth() {
    return js.dateMethod(thisTime(this), "getUTCMonth");
  }

  getUTCDate() {
    return js.dateMethod(thisTime(this), "getUTCDate");
  }

  getUTCDay() {
    return js.dateMethod(thisTime(this), "getUTCDay");
  }

  getUTCHours() {
    return js.dateMethod(thisTime(this), "getUTCHours");
  }

  getUTCMinutes() {
    return js.dateMethod(thisTime(this), "getUTCMinutes");
  }

  getUTCSeconds() {
    return js.dateMethod(thisTime(this), "getUTCSeconds");
  }

  getUTCMilliseconds() {
    return js.dateMethod(thisTime(this), "getUTCMilliseconds");
  }

  setFullYear() {
    return changeDate(this, "setFullYear", js.arguments(), 3);
  }

  setMonth() {
    return changeDate(this, "setMonth", js.arguments(), 2);
  }

  setDate() {
    return changeDate(this, "setDate", js.arguments(), 1);
  }

  setHours() {
    return changeDate(this, "setHours", js.arguments(), 4);
  }

  setMinutes() {
    return changeDate(this, "setMinutes", js.arguments(), 3);
  }

  setSeconds() {
    return changeDate(this, "setSeconds", js.arguments(), 2);
  }

  setMilliseconds() {
    return changeDate(this, "setMilliseconds", js.arguments(), 1);
  }

  setUTCFullYear() {
    return changeDate(this, "setUTCFullYear", js.arguments(), 3);
  }

  setUTCMonth() {
    return changeDate(this, "setUTCMonth", js.arguments(), 2);
  }

  setUTCDate() {
    return changeDate(this, "setUTCDate", js.arguments(), 1);
  }

  setUTCHours() {
    return changeDate(this, "setUTCHours", js.arguments(), 4);
  }

  setUTCMinutes() {
    return changeDate(this, "setUTCMinutes", js.arguments(), 3);
  }

  setUTCSeconds() {
    return changeDate(this, "setUTCSeconds", js.arguments(), 2);
  }

  setUTCMilliseconds() {
    return changeDate(this, "setUTCMilliseconds", js.arguments(), 1);
  }

  toLocaleString(locale, options) {
    return js.localDateText(thisTime(this), "toLocaleString", locale, options);
  }

  toLocaleDateString(locale, options) {
    return js.localDateText(thisTime(this), "toLocaleDateString", locale, options);
  }

  toLocaleTimeString(locale, options) {
    return js.localDateText(thisTime(this), "toLocaleTimeString", locale, options);
  }
}
js.defineOwn(Date.prototype, "\ufdd0\ufdd1@toPrimitive", Date.prototype[Symbol.toPrimitive], CONFIGURABLE);
js.isFunction(linkedWithDate);
