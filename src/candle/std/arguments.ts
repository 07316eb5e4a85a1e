/** Checks for the arguments that no parameter kind describes, such as optional ones. A missing argument is Null. */
import type { CandleValue, Char, ObjectRef, PluginContext } from "../vm/index.js";
import { invalid } from "./costs.js";

export function wrongType(vm: PluginContext, expected: string, found: CandleValue): Error {
  return vm.error("ValueTypeMismatch", `Expected ${expected} value, but found ${vm.typeOf(found)} value`);
}

export function numberOf(vm: PluginContext, value: CandleValue): number {
  if (typeof value === "number") return value;
  // API_VERSION is a Number, but not a JavaScript one.
  if (vm.typeOf(value) === "Number") return Number(value);
  throw wrongType(vm, "Number or Byte", value);
}

export function integerOf(vm: PluginContext, value: CandleValue): number {
  const number = numberOf(vm, value);
  if (Number.isInteger(number)) return number;
  throw invalid(vm, `Expected a whole number, but found ${number}`);
}

export function integerUpTo(vm: PluginContext, value: CandleValue, most: number, what: string): number {
  const number = integerOf(vm, value);
  if (number >= 0 && number <= most) return number;
  throw invalid(vm, `${what} must be from 0 to ${most}, but is ${number}`);
}

/** Quicker than `vm.typeOf`: no other value has a `kind`. */
export function isString(value: CandleValue): value is ObjectRef {
  return typeof value === "object" && (value as ObjectRef | null)?.kind === "String";
}

/** The text of a String or a Char. */
export function textOf(vm: PluginContext, value: CandleValue): string {
  if (isString(value)) return value.text;
  const codePoint = (value as Char | null)?.codePoint;
  if (codePoint === undefined) throw wrongType(vm, "String or Char", value);
  return codePoint <= 0xffff ? String.fromCharCode(codePoint) : String.fromCodePoint(codePoint);
}
