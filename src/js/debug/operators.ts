/** What the operators of an expression do to a script's values. */

import type { StoppedProgram } from "../../candle/debug/language.js";
import { UsageError } from "../../candle/runtime/errors.js";
import { Closure, type Value } from "../../candle/runtime/values/values.js";
import { wellKnownKey } from "../abi.js";
import { holderOf } from "../natives/inspect/names.js";
import { Flag } from "../runtime/objects.js";
import { JsSymbol } from "../runtime/symbols.js";
import { isNullish, isObjectValue, isTruthy, typeName } from "../runtime/values.js";
import { hasMember, keyOf, primitiveOf, runsCode, searchStart } from "./members.js";
import { storeIfAny } from "./objects.js";
import { fromHost, isPrimitive, type Primitive, toHost } from "./primitives.js";

type Binary = (a: Value, b: Value, program: StoppedProgram) => Value;
type Unary = (value: Value, program: StoppedProgram) => Value;

/** The operands are typed as numbers only to satisfy the checker. The host's operator converts them as a script's would. */
function onPrimitives(operate: (a: number, b: number) => Primitive): Binary {
  return (a, b, program) => fromHost(operate(primitiveOf(a, program) as number, primitiveOf(b, program) as number));
}

export function strictlyEqual(a: Value, b: Value): boolean {
  if (a instanceof JsSymbol && b instanceof JsSymbol) return a.key === b.key;
  return isPrimitive(a) && isPrimitive(b) ? toHost(a) === toHost(b) : a === b;
}

function looselyEqual(a: Value, b: Value, program: StoppedProgram): boolean {
  if (isNullish(a) || isNullish(b)) return isNullish(a) && isNullish(b);
  if (isObjectValue(a) === isObjectValue(b) && !(isPrimitive(a) && isPrimitive(b))) return strictlyEqual(a, b);
  // biome-ignore lint/suspicious/noDoubleEquals: this is that operator
  return primitiveOf(a, program) == primitiveOf(b, program);
}

function isInstance(value: Value, type: Value, program: StoppedProgram): boolean {
  if (!(type instanceof Closure)) throw new UsageError("The right side of 'instanceof' is not callable");
  const custom = holderOf(storeIfAny(type), wellKnownKey("hasInstance"));
  if (custom && !(custom.flags & Flag.Builtin)) throw runsCode("Symbol.hasInstance");
  const prototype = storeIfAny(type)?.props.prototype;
  if (!isObjectValue(value)) return false;
  for (let above = storeIfAny(value)?.proto ?? searchStart(value, program); above !== null; above = above.proto) {
    if (above.owner === prototype && above.owner !== value) return true;
  }
  return false;
}

function has(key: Value, object: Value, program: StoppedProgram): boolean {
  if (!isObjectValue(object)) throw new UsageError("The right side of 'in' is not an object");
  return hasMember(object, keyOf(key, program), program);
}

export const BINARY: Readonly<Record<string, Binary>> = {
  "===": strictlyEqual,
  "!==": (a, b) => !strictlyEqual(a, b),
  "==": looselyEqual,
  "!=": (a, b, program) => !looselyEqual(a, b, program),
  instanceof: isInstance,
  in: has,
  "<": onPrimitives((a, b) => a < b),
  "<=": onPrimitives((a, b) => a <= b),
  ">": onPrimitives((a, b) => a > b),
  ">=": onPrimitives((a, b) => a >= b),
  "+": onPrimitives((a, b) => a + b),
  "-": onPrimitives((a, b) => a - b),
  "*": onPrimitives((a, b) => a * b),
  "/": onPrimitives((a, b) => a / b),
  "%": onPrimitives((a, b) => a % b),
  "**": onPrimitives((a, b) => a ** b),
  "&": onPrimitives((a, b) => a & b),
  "|": onPrimitives((a, b) => a | b),
  "^": onPrimitives((a, b) => a ^ b),
  "<<": onPrimitives((a, b) => a << b),
  ">>": onPrimitives((a, b) => a >> b),
  ">>>": onPrimitives((a, b) => a >>> b),
};

export const UNARY: Readonly<Record<string, Unary>> = {
  "!": (value) => !isTruthy(value),
  "-": (value, program) => fromHost(-Number(primitiveOf(value, program))),
  "+": (value, program) => fromHost(Number(primitiveOf(value, program))),
  "~": (value, program) => fromHost(~Number(primitiveOf(value, program))),
  typeof: (value) => fromHost(typeName(value)),
  void: () => null,
};
