/** Number, Boolean, and the global functions on numbers. */
import { refuseWrapper, wrongReceiver } from "./coercion.js";

function thisNumber(value) {
  return typeof value === "number" ? value : value === Number.prototype ? 0 : wrongReceiver(value, "Number");
}

function thisBoolean(value) {
  if (value === Boolean.prototype) return false;
  return typeof value === "boolean" ? value : wrongReceiver(value, "Boolean");
}

export function parseInt(text, radix) {
  return js.parseInt(text, radix);
}

export function parseFloat(text) {
  return js.parseFloat(text);
}

export function isNaN(value) {
  const number = +value;
  return number !== number;
}

export function isFinite(value) {
  return js.isFinite(+value);
}

export class Number {
  static EPSILON = 2.220446049250313e-16;
  static MAX_SAFE_INTEGER = 9007199254740991;
  static MIN_SAFE_INTEGER = -9007199254740991;
  static MAX_VALUE = 1.7976931348623157e308;
  static MIN_VALUE = 5e-324;
  static NaN = NaN;
  static POSITIVE_INFINITY = Infinity;
  static NEGATIVE_INFINITY = -Infinity;
  static parseInt = parseInt;
  static parseFloat = parseFloat;

  constructor(value) {
    if (new.target) refuseWrapper("Number");
    return js.count() === 0 ? 0 : +value;
  }

  static isFinite(value) {
    return js.isFinite(value);
  }

  static isNaN(value) {
    return value !== value;
  }

  static isInteger(value) {
    return js.isFinite(value) && js.trunc(value) === value;
  }

  static isSafeInteger(value) {
    return js.isFinite(value) && js.trunc(value) === value && js.abs(value) <= 9007199254740991;
  }

  toString(radix) {
    return radix === undefined ? `${thisNumber(this)}` : js.toRadix(thisNumber(this), radix);
  }

  toFixed(digits) {
    return js.toFixed(thisNumber(this), digits);
  }

  toExponential(digits) {
    return js.toExponential(thisNumber(this), digits);
  }

  toPrecision(digits) {
    return js.toPrecision(thisNumber(this), digits);
  }

  toLocaleString(locale, options) {
    return js.formatNumber(thisNumber(this), locale, options);
  }

  valueOf() {
    return thisNumber(this);
  }
}

export class Boolean {
  constructor(value) {
    if (new.target) refuseWrapper("Boolean");
    return !!value;
  }

  toString() {
    return thisBoolean(this) ? "true" : "false";
  }

  valueOf() {
    return thisBoolean(this);
  }
}
