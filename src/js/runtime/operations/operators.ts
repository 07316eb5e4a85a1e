/** JavaScript's operators. One that meets an object has the library convert it, and is then called again. */
import type { DirectBody } from "../../../candle/runtime/host/direct.js";
import type { Machine } from "../../../candle/runtime/machine.js";
import { OPERATIONS } from "../../../candle/runtime/operations/index.js";
import { remainder } from "../../../candle/runtime/values/numbers.js";
import { textOf } from "../../../candle/runtime/values/text.js";
import { Closure, StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { PLUGIN_MODULE } from "../../abi.js";
import { callHook, functionIn } from "../realm.js";
import { JsSymbol } from "../symbols.js";
import {
  fromNumber,
  isNullish,
  isNumber,
  isObjectValue,
  isTruthy,
  NAN,
  newString,
  toNumber,
  toText,
  typeName,
} from "../values.js";
import type { Bodies } from "./declare.js";

/** With `numeric`, the left operand is made a number before the right one is converted at all. */
type Hint = "default" | "number" | "numeric" | "string";

function retry(m: Machine, depth: number, name: string, hint: Hint, a: Value, b: Value = null): Value {
  return callHook(m, depth, "retryWithPrimitives", functionIn(m, PLUGIN_MODULE, name)!, newString(m, hint), a, b);
}

function binary(name: string, apply: (a: number, b: number) => number): DirectBody {
  return (m, depth, a, b) => {
    if (isObjectValue(a) || isObjectValue(b)) return retry(m, depth, name, "numeric", a, b);
    return fromNumber(apply(toNumber(m, a), toNumber(m, b)));
  };
}

function unary(name: string, apply: (a: number) => number): DirectBody {
  return (m, depth, a) => (isObjectValue(a) ? retry(m, depth, name, "number", a) : fromNumber(apply(toNumber(m, a))));
}

function order(name: string, holds: (a: number | string, b: number | string) => boolean): DirectBody {
  return (m, depth, a, b) => {
    if (isObjectValue(a) || isObjectValue(b)) return retry(m, depth, name, "number", a, b);
    if (!(a instanceof StringObject && b instanceof StringObject)) return holds(toNumber(m, a), toNumber(m, b));
    m.work(Math.min(a.text.length, b.text.length));
    return holds(textOf(m, a), textOf(m, b));
  };
}

function asString(m: Machine, primitive: Value): StringObject {
  return primitive instanceof StringObject ? primitive : newString(m, toText(m, primitive));
}

function concatenate(m: Machine, a: Value, b: Value): Value {
  return OPERATIONS.StringConcat(m, asString(m, a), asString(m, b));
}

/** `a === b`. */
export function strictEquals(m: Machine, a: Value, b: Value): boolean {
  if (a === b) return a !== NAN;
  if (a instanceof StringObject) return b instanceof StringObject && OPERATIONS.ObjectEq(m, a, b);
  return a instanceof JsSymbol && b instanceof JsSymbol && a.key === b.key;
}

function looseEquals(m: Machine, depth: number, a: Value, b: Value): Value {
  if (isNullish(a) || isNullish(b)) return isNullish(a) && isNullish(b);
  if (isObjectValue(a) !== isObjectValue(b)) return retry(m, depth, "looseEq", "default", a, b);
  if (isObjectValue(a) || typeName(a) === typeName(b)) return strictEquals(m, a, b);
  return !(a instanceof JsSymbol || b instanceof JsSymbol) && toNumber(m, a) === toNumber(m, b);
}

export const OPERATORS = {
  add(m, depth, a, b) {
    if (isObjectValue(a) || isObjectValue(b)) return retry(m, depth, "add", "default", a, b);
    if (a instanceof StringObject || b instanceof StringObject) return concatenate(m, a, b);
    return fromNumber(toNumber(m, a) + toNumber(m, b));
  },
  /** One step of a template literal: `${a}${b}`. */
  concat(m, depth, a, b) {
    return isObjectValue(a) || isObjectValue(b) ? retry(m, depth, "concat", "string", a, b) : concatenate(m, a, b);
  },
  sub: binary("sub", (a, b) => a - b),
  mul: binary("mul", (a, b) => a * b),
  div: binary("div", (a, b) => a / b),
  mod: binary("mod", remainder),
  pow: binary("pow", (a, b) => a ** b),
  and: binary("and", (a, b) => a & b),
  or: binary("or", (a, b) => a | b),
  xor: binary("xor", (a, b) => a ^ b),
  shl: binary("shl", (a, b) => a << b),
  shr: binary("shr", (a, b) => a >> b),
  ushr: binary("ushr", (a, b) => a >>> b),
  neg: unary("neg", (a) => 0 - a),
  not: unary("not", (a) => ~a),
  inc: unary("inc", (a) => a + 1),
  dec: unary("dec", (a) => a - 1),
  toNumber: unary("toNumber", (a) => a),
  toText: (m, depth, a) => (isObjectValue(a) ? retry(m, depth, "toText", "string", a) : asString(m, a)),
  lt: order("lt", (a, b) => a < b),
  le: order("le", (a, b) => a <= b),
  gt: order("gt", (a, b) => a > b),
  ge: order("ge", (a, b) => a >= b),
  eq: (m, _, a, b) => strictEquals(m, a, b),
  looseEq: looseEquals,
  truthy: (_m, _, a) => isTruthy(a),
  typeOf: (m, _, a) => newString(m, typeName(a)),
  isNullish: (_m, _, a) => isNullish(a),
  isNumber: (_m, _, a) => isNumber(a),
  /** A number that is neither NaN nor infinite, and so one that Candle's own instructions take. */
  isFinite: (_m, _, a) => typeof a === "number",
  isString: (_m, _, a) => a instanceof StringObject,
  isFunction: (_m, _, a) => a instanceof Closure,
  /** Also true of `arguments`. */
  isArray: (_m, _, a) => Array.isArray(a),
  /** An object, an array or a function. */
  isObject: (_m, _, a) => isObjectValue(a),
  /** `typeof a === "object"`. */
  isTypeofObject: (_m, _, a) => typeName(a) === "object",
} satisfies Bodies;
