/** JavaScript's primitive values as Candle holds them, and the conversions between them that run no script code. */
import type { Machine } from "../../candle/runtime/machine.js";
import { stringSize } from "../../candle/runtime/memory/sizes.js";
import { textOf } from "../../candle/runtime/values/text.js";
import { Char, Closure, StringObject, type Value } from "../../candle/runtime/values/values.js";
import { RESERVED } from "../abi.js";
import { typeError } from "./errors.js";
import { JsObject } from "./objects.js";
import { JsSymbol } from "./symbols.js";

const reserved = (character: string): Char => Char.of(character.codePointAt(0)!);

export const NULL = reserved(RESERVED.null);
export const NAN = reserved(RESERVED.NaN);
export const INFINITY = reserved(RESERVED.Infinity);
export const MINUS_INFINITY = reserved(RESERVED.minusInfinity);
export const HOLE = reserved(RESERVED.hole);

/** A value that has properties of its own. */
export type ObjectValue = JsObject | Value[] | Closure;

export function isObjectValue(value: Value): value is ObjectValue {
  return typeof value === "object" && (value instanceof JsObject || Array.isArray(value) || value instanceof Closure);
}

export function isNullish(value: Value): boolean {
  return value === null || value === NULL;
}

export function isNumber(value: Value): boolean {
  return typeof value === "number" || value === NAN || value === INFINITY || value === MINUS_INFINITY;
}

export function isTruthy(value: Value): boolean {
  if (typeof value === "boolean") return value;
  if (typeof value === "number") return value !== 0;
  return value instanceof StringObject ? value.text !== "" : value !== null && value !== NULL && value !== NAN;
}

export type TypeName = "undefined" | "boolean" | "number" | "string" | "symbol" | "function" | "object";

export function typeName(value: Value): TypeName {
  if (value === null) return "undefined";
  if (typeof value === "boolean") return "boolean";
  if (isNumber(value)) return "number";
  if (value instanceof StringObject) return "string";
  if (value instanceof Closure) return "function";
  return value instanceof JsSymbol ? "symbol" : "object";
}

/** The script's value for any number of the host. */
export function fromNumber(number: number): Value {
  if (number - number === 0) return number;
  return number > 0 ? INFINITY : number < 0 ? MINUS_INFINITY : NAN;
}

/** `Number(value)` of a primitive. It never gives -0, which only one of the tiers would have kept. */
export function toNumber(m: Machine, value: Value): number {
  if (typeof value === "number") return value + 0;
  if (typeof value === "boolean") return value ? 1 : 0;
  if (value === INFINITY) return Number.POSITIVE_INFINITY;
  if (value === MINUS_INFINITY) return Number.NEGATIVE_INFINITY;
  if (value === NULL) return 0;
  if (value instanceof StringObject) return Number(readText(m, value)) + 0;
  if (value instanceof JsSymbol) typeError(m, "Cannot convert a Symbol value to a number");
  return Number.NaN;
}

/** `${value}` of a primitive. */
export function toText(m: Machine, value: Value): string {
  if (value instanceof StringObject) return textOf(m, value);
  if (value === null) return "undefined";
  if (value === NULL) return "null";
  if (typeof value === "boolean") return value ? "true" : "false";
  if (value instanceof JsSymbol) return typeError(m, "Cannot convert a Symbol value to a string") ?? "";
  return `${toNumber(m, value)}`;
}

/** The text of a String, paying to read all of it. */
export function readText(m: Machine, string: StringObject): string {
  m.work(string.text.length);
  return textOf(m, string);
}

/**
 * A new String, counted after the fact. `text` must be short, or no longer than something that is already paid for,
 * and must not be a slice of a longer text. A script's String may hold lone surrogates, and counts units as scalars.
 */
export function newString(m: Machine, text: string): StringObject {
  m.charge(stringSize(text.length));
  return new StringObject(text, text.length, false);
}

/** Longer text is cut short in a message. */
const QUOTED_LENGTH = 80;

export function shorten(text: string): string {
  return text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}...` : text;
}

/** Names a value in an error message. */
export function describe(m: Machine, value: Value): string {
  if (value instanceof StringObject) return JSON.stringify(shorten(textOf(m, value)));
  if (value instanceof JsSymbol) return `Symbol(${shorten(value.description ?? "")})`;
  if (Array.isArray(value)) return "an array";
  if (value instanceof Closure) return "a function";
  return value instanceof JsObject ? "an object" : toText(m, value);
}
