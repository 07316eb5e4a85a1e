import type { Machine } from "../machine.js";
import { FunctionRef, ModuleRef } from "./functions.js";
import { MapObject } from "./map.js";
import { formatNumber } from "./numbers.js";
import { textOf } from "./text.js";
import {
  type ApiVersion,
  BufferObject,
  type Char,
  Closure,
  ErrorObject,
  isObject,
  NativeObject,
  StringObject,
  untagged,
  type Value,
} from "./values.js";

/** The text that `StringOf` gives. It never shows elements. */
export function display(machine: Machine, value: Value): string {
  if (typeof value === "number") return formatNumber(value);
  if (value instanceof StringObject) return textOf(machine, value);
  if (Array.isArray(value)) return `Array { length=${value.length} }`;
  if (value instanceof MapObject) return `Map { length=${value.size} }`;
  if (value instanceof BufferObject) return `Buffer { length=${value.bytes.length} }`;
  if (value instanceof ErrorObject) return `Error { type=${value.errorType}, message="${value.message.text}" }`;
  if (value instanceof NativeObject) return (value.type.display?.(value.data) ?? value.type.name).toWellFormed();
  if (value instanceof ModuleRef) return `ModuleRef { id=${value.id} }`;
  if (value instanceof FunctionRef) return `FunctionRef { module_id=${value.module.id}, id=${value.id} }`;
  if (value instanceof Closure) {
    const { module, id, captures } = value.fn;
    return `Closure { module_id=${module.id}, function_id=${id}, captures=${captures} }`;
  }
  value satisfies null | boolean | ApiVersion | Char;
  return String(untagged(value));
}

/** Like `display`, but an object is shown by its id. Ids exist only under the documented collector. */
export function displayReference(machine: Machine, value: Value): string {
  return isObject(value) ? `ObjectRef { id=${machine.collector?.idOf(value) ?? 0} }` : display(machine, value);
}
