/** Operand checks. One that fails raises its error and gives a harmless stand-in, so the caller can look once. */
import type { ObjectKind } from "../../format/types.js";
import { FRAME_COUNT } from "../frame.js";
import type { Machine } from "../machine.js";
import { FunctionRef } from "../values/functions.js";
import { MapObject } from "../values/map.js";
import { formatNumber } from "../values/numbers.js";
import {
  API_VERSION,
  BufferObject,
  type Callable,
  Closure,
  ErrorObject,
  isObject,
  kindOf,
  StringObject,
  typeOf,
  type Value,
} from "../values/values.js";

export function wrongType(machine: Machine, expected: string, found: Value): null {
  return machine.fail("ValueTypeMismatch", `Expected ${expected} value, but found ${typeOf(found)} value`);
}

export function wrongKind(machine: Machine, expected: ObjectKind, found: Value): null {
  if (!isObject(found)) return wrongType(machine, "ObjectRef", found);
  return machine.fail("ObjectTypeMismatch", `Expected ${expected} object, but found ${kindOf(found)} object`);
}

export function asNumber(machine: Machine, value: Value): number {
  if (typeof value === "number") return value;
  return value === API_VERSION ? 1 : (wrongType(machine, "Number or Byte", value) ?? 0);
}

export function asBool(machine: Machine, value: Value): boolean {
  return typeof value === "boolean" ? value : (wrongType(machine, "Bool", value) ?? false);
}

function notAnInteger(machine: Machine, value: number): number {
  return machine.fail("InvalidInt", `Number must be a finite integer (${formatNumber(value)})`) ?? 0;
}

export function asIndex(machine: Machine, value: Value): number {
  const index = asNumber(machine, value);
  if (index < 0 || !Number.isInteger(index)) return notAnInteger(machine, index);
  if (index < 2 ** 64) return index + 0;
  return machine.fail("UsizeLimit", `Number does not fit into usize (${formatNumber(index)})`) ?? 0;
}

export function asByte(machine: Machine, value: Value): number {
  const byte = asNumber(machine, value);
  if ((byte & 255) === byte) return byte & 255;
  if (!Number.isInteger(byte)) return notAnInteger(machine, byte);
  return machine.fail("ByteLimit", `Number does not fit into a byte (0..255) (${formatNumber(byte)})`) ?? 0;
}

export function outOfBounds(machine: Machine, kind: "Array" | "Buffer", index: number, length: number): null {
  const details = `(requested_index=${index < 2 ** 53 ? index : BigInt(index)}, length=${length})`;
  const what = kind === "Array" ? "an Array" : "a Buffer";
  return machine.fail(`${kind}IndexOutOfBounds`, `Attempted to access ${what} index that is out of bounds ${details}`);
}

export function asArray(machine: Machine, value: Value): Value[] {
  return Array.isArray(value) ? value : (wrongKind(machine, "Array", value) ?? []);
}

export function asMap(machine: Machine, value: Value): MapObject {
  return value instanceof MapObject ? value : (wrongKind(machine, "Map", value) ?? new MapObject());
}

export function asString(machine: Machine, value: Value): StringObject {
  return value instanceof StringObject ? value : (wrongKind(machine, "String", value) ?? StringObject.of(""));
}

export function asError(machine: Machine, value: Value): ErrorObject {
  if (value instanceof ErrorObject) return value;
  return wrongKind(machine, "Error", value) ?? new ErrorObject("", StringObject.of(""));
}

export function asBytes(machine: Machine, value: Value): Uint8Array {
  return value instanceof BufferObject ? value.bytes : (wrongKind(machine, "Buffer", value) ?? new Uint8Array());
}

export function asCallable(machine: Machine, value: Value): Callable | null {
  if (value instanceof FunctionRef || value instanceof Closure) return value;
  return isObject(value) ? wrongKind(machine, "Closure", value) : wrongType(machine, "FunctionRef", value);
}

export function callstackOverflow(machine: Machine): null {
  return machine.fail("CallstackOverflow", "Callstack is full");
}

/** The checks that a call makes in the caller's frame, and that its own Pcall therefore does not catch. */
export function checkCall(machine: Machine, callerDepth: number, value: Value): Callable | null {
  if ((callerDepth & FRAME_COUNT) < machine.maxDepth) return asCallable(machine, value);
  const needsNoFrame = (value instanceof FunctionRef || value instanceof Closure) && value.fn.native?.direct;
  return needsNoFrame ? value : callstackOverflow(machine);
}
