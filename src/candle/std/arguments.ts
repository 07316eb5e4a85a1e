/**
 * Argument checks for direct functions, beside those of the instructions. One that fails raises its error and gives a
 * harmless stand-in, so a function can check all its arguments and then look at the signal once.
 */
import type { Machine } from "../runtime/machine.js";
import { asNumber, wrongType } from "../runtime/operations/checks.js";
import { textOf } from "../runtime/values/text.js";
import { API_VERSION, Char, isObject, kindOf, StringObject, typeOf, type Value } from "../runtime/values/values.js";

export function refuse(m: Machine, message: string): null {
  return m.fail("InvalidInput", message);
}

/** An object's kind, or any other value's type. */
export function typeName(value: Value): string {
  return isObject(value) ? kindOf(value) : typeOf(value);
}

export function mismatch(expected: string, found: Value): string {
  return `Expected ${expected} value, but found ${typeName(found)} value`;
}

/** A number that is not -0, which bytecode cannot tell from 0 but `Math` can. */
export function asReal(m: Machine, value: Value): number {
  return (typeof value === "number" ? value : asNumber(m, value)) + 0;
}

export function asWhole(m: Machine, value: Value): number {
  const number = typeof value === "number" ? value : asNumber(m, value);
  return Number.isInteger(number) ? number : (refuse(m, `Expected a whole number, but found ${number}`) ?? 0);
}

/** A whole number, or `fallback` for an argument that is left out. */
export function asOptionalWhole(m: Machine, value: Value, fallback: number): number {
  if (value === null) return fallback;
  if (typeof value === "number" || value === API_VERSION) return asWhole(m, value);
  return m.fail("ValueTypeMismatch", mismatch("Number or Byte", value)) ?? fallback;
}

export function upTo(m: Machine, number: number, most: number, what: string): number {
  if (number >= 0 && number <= most) return number;
  return refuse(m, `${what} must be from 0 to ${most}, but is ${number}`) ?? 0;
}

export function asCodePoint(m: Machine, value: Value): number {
  return value instanceof Char ? value.codePoint : (wrongType(m, "Char", value) ?? 0);
}

/** The text of a String or a Char. */
export function asText(m: Machine, value: Value): string {
  if (value instanceof StringObject) return textOf(m, value);
  if (!(value instanceof Char)) return m.fail("ValueTypeMismatch", mismatch("String or Char", value)) ?? "";
  const { codePoint } = value;
  return codePoint <= 0xffff ? String.fromCharCode(codePoint) : String.fromCodePoint(codePoint);
}
