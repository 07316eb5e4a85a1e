/** String. */
import { requireValue } from "../core/object.js";
import { lengthOf } from "./array-likes.js";
import { refuseWrapper, wrongReceiver } from "./coercion.js";
import { stringIterator } from "./iterators.js";
import { asRegExp, matchAllOf, replaceMatches } from "./matching.js";

function thisString(value) {
  return typeof value === "string" ? value : value === String.prototype ? "" : wrongReceiver(value, "String");
}

/** `this` as a string, for a method that takes any value. */
function receiverText(value) {
  return typeof value === "string" ? value : js.thisText(value);
}

/** What `includes` and its kin look for. */
function plainNeedle(value) {
  if (typeof value !== "string" && js.isRegExp(value)) {
    js.raise("TypeError", "The text to look for must not be a regular expression");
  }
  return value;
}

function replaceByFunction(self, pattern, replacer, isGlobal) {
  const text = receiverText(self);
  const needle = `${pattern}`;
  let result = "";
  let copied = 0;
  for (let found = js.stringIndexOf(text, needle, 0); found >= 0; ) {
    result += `${js.stringSlice(text, copied, found)}${replacer(needle, found, text)}`;
    copied = found + needle.length;
    const from = needle === "" ? copied + 1 : copied;
    found = isGlobal && from <= text.length ? js.stringIndexOf(text, needle, from) : -1;
  }
  return result + js.stringSlice(text, copied, undefined);
}

function requireGlobal(pattern, method) {
  if (js.isRegExp(pattern) && js.stringIndexOf(js.patternFlags(js.patternOf(js.ordinaryRegExp(pattern))), "g", 0) < 0) {
    js.raise("TypeError", `${method} must be called with a global RegExp`);
  }
}

function joinConverted(values, convert) {
  let text = "";
  for (let i = 0; i < values.length; i++) text += convert(values[i]);
  return text;
}

/** The filler is converted only if the text needs padding. */
function padWithObject(receiver, wanted, filler, isAtStart) {
  const text = receiverText(receiver);
  const length = js.toInteger(wanted);
  if (length <= text.length) return text;
  return isAtStart ? js.padStart(text, length, filler) : js.padEnd(text, length, filler);
}

export class String {
  constructor(value) {
    if (new.target) refuseWrapper("String");
    if (js.count() === 0) return "";
    return typeof value === "symbol" ? `Symbol(${js.symbolDescription(value) ?? ""})` : `${value}`;
  }

  static fromCharCode(code) {
    if (js.count() === 1) return js.fromCharCode(code);
    const codes = js.arguments();
    return js.fromCharCodes(codes) ?? joinConverted(codes, (each) => js.fromCharCode(each));
  }

  static fromCodePoint(code) {
    return js.count() === 1 ? js.fromCodePoint(code) : joinConverted(js.arguments(), (each) => js.fromCodePoint(each));
  }

  static raw(template) {
    const values = js.arguments();
    const { raw } = requireValue(template);
    const length = lengthOf(raw);
    let text = "";
    for (let i = 0; i < length; i++) text += i > 0 && i < values.length ? `${values[i]}${raw[i]}` : `${raw[i]}`;
    return text;
  }

  charCodeAt(index) {
    return js.charCodeAt(this, index);
  }

  codePointAt(index) {
    return js.codePointAt(this, index);
  }

  charAt(index) {
    return js.charAt(this, index);
  }

  at(index) {
    return js.stringAt(this, index);
  }

  slice(start, end) {
    return js.stringSlice(this, start, end);
  }

  substring(start, end) {
    return js.substring(this, start, end);
  }

  substr(start, length) {
    return js.substr(this, start, length);
  }

  indexOf(needle, start) {
    return js.stringIndexOf(this, needle, start);
  }

  lastIndexOf(given, start) {
    const text = receiverText(this);
    const needle = `${given}`;
    const position = +start;
    const last = text.length - needle.length;
    for (let i = position < last ? js.max(js.toInteger(position), 0) : last; i >= 0; i--) {
      if (js.startsWith(text, needle, i)) return i;
    }
    return -1;
  }

  includes(needle, start) {
    return js.stringIndexOf(receiverText(this), plainNeedle(needle), start) >= 0;
  }

  startsWith(needle, start) {
    return js.startsWith(receiverText(this), plainNeedle(needle), start);
  }

  endsWith(needle, end) {
    return js.endsWith(receiverText(this), plainNeedle(needle), end);
  }

  concat() {
    return receiverText(this) + joinConverted(js.arguments(), (value) => `${value}`);
  }

  repeat(count) {
    return js.repeat(this, count);
  }

  padStart(length, filler) {
    return js.isObject(filler) ? padWithObject(this, length, filler, true) : js.padStart(this, length, filler);
  }

  padEnd(length, filler) {
    return js.isObject(filler) ? padWithObject(this, length, filler, false) : js.padEnd(this, length, filler);
  }

  trim() {
    return js.trim(this);
  }

  trimStart() {
    return js.trimStart(this);
  }

  trimEnd() {
    return js.trimEnd(this);
  }

  trimLeft() {
    return js.trimStart(this);
  }

  trimRight() {
    return js.trimEnd(this);
  }

  toLowerCase() {
    return js.toLowerCase(this);
  }

  toUpperCase() {
    return js.toUpperCase(this);
  }

  toLocaleLowerCase(locale) {
    js.checkLocale(locale);
    return js.toLowerCase(this);
  }

  toLocaleUpperCase(locale) {
    js.checkLocale(locale);
    return js.toUpperCase(this);
  }

  localeCompare(other, locale, options) {
    return js.localeCompare(receiverText(this), `${other}`, locale, options);
  }

  normalize(form) {
    return js.normalize(this, form);
  }

  isWellFormed() {
    return js.wellFormed(this);
  }

  toWellFormed() {
    return js.toWellFormed(this);
  }

  split(separator, limit) {
    if (!js.isRegExp(separator)) return js.split(this, limit, separator);
    return js.regExpSplit(js.ordinaryRegExp(separator, true), receiverText(this), limit === undefined ? limit : +limit);
  }

  match(pattern) {
    const text = receiverText(this);
    return js.regExpMatch(asRegExp(pattern, ""), text);
  }

  matchAll(pattern) {
    requireValue(this);
    requireGlobal(pattern, "matchAll");
    return matchAllOf(receiverText(this), asRegExp(pattern, "g"));
  }

  search(pattern) {
    const text = receiverText(this);
    return js.regExpSearch(asRegExp(pattern, ""), text);
  }

  replace(pattern, replacement) {
    if (js.isRegExp(pattern)) return replaceMatches(receiverText(this), pattern, replacement);
    if (typeof replacement === "function") return replaceByFunction(this, pattern, replacement, false);
    return js.replaceText(this, pattern, replacement);
  }

  replaceAll(pattern, replacement) {
    requireValue(this);
    requireGlobal(pattern, "replaceAll");
    if (js.isRegExp(pattern)) return replaceMatches(receiverText(this), pattern, replacement);
    if (typeof replacement === "function") return replaceByFunction(this, pattern, replacement, true);
    return js.replaceAllText(this, pattern, replacement);
  }

  toString() {
    return thisString(this);
  }

  valueOf() {
    return thisString(this);
  }

  [Symbol.iterator]() {
    return stringIterator(receiverText(this));
  }
}
