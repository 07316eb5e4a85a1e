import { type Machine, Signal } from "../machine.js";
import { closureSize } from "../memory/sizes.js";
import { elementAt } from "../values/elements.js";
import { FunctionRef, ModuleRef } from "../values/functions.js";
import { MapObject } from "../values/map.js";
import { textOf } from "../values/text.js";
import {
  BufferObject,
  Closure,
  capturesOf,
  ErrorObject,
  equal,
  isObject,
  kindTag,
  NativeObject,
  StringObject,
  typeTag,
  type Value,
} from "../values/values.js";
import { newBuffer } from "./arrays.js";
import { asByte, asError, wrongType } from "./checks.js";
import type { Operations } from "./index.js";

/** The error types whose message takes part in equality. */
const FREE_TEXT_ERRORS = ["Custom", "InvalidInput", "Os"];

function sameElements(m: Machine, a: Value[], b: Value[]): boolean {
  if (a.length !== b.length) return false;
  let i = 0;
  while (i < a.length && equal(elementAt(a, i), elementAt(b, i))) i++;
  m.work(i);
  return i === a.length;
}

function sameBytes(m: Machine, a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  m.work(i);
  return i === a.length;
}

function sameText(m: Machine, a: StringObject, b: StringObject): boolean {
  if (a.text.length !== b.text.length) return false;
  m.work(a.text.length);
  return textOf(m, a) === textOf(m, b);
}

function sameEntries(m: Machine, a: MapObject, b: MapObject): boolean {
  let same = a.size === b.size;
  if (!same) return false;
  m.work(a.size * 8);
  a.forEach((key, value) => {
    const position = same ? b.find(key) : 0;
    same = position !== 0 && equal(value, b.entries[position]!);
  });
  return same;
}

function objectsEqual(m: Machine, a: Value, b: Value): boolean {
  if (a instanceof StringObject && b instanceof StringObject) return sameText(m, a, b);
  if (!isObject(a) || !isObject(b)) return wrongType(m, "ObjectRef", isObject(a) ? b : a) ?? false;
  if (Array.isArray(a)) return Array.isArray(b) && sameElements(m, a, b);
  if (a instanceof MapObject) return b instanceof MapObject && sameEntries(m, a, b);
  if (a instanceof BufferObject) return b instanceof BufferObject && sameBytes(m, a.bytes, b.bytes);
  if (a instanceof Closure) {
    return b instanceof Closure && a.fn === b.fn && sameElements(m, capturesOf(a), capturesOf(b));
  }
  if (a instanceof ErrorObject && b instanceof ErrorObject) {
    if (a.errorType !== b.errorType) return false;
    return !FREE_TEXT_ERRORS.includes(a.errorType) || sameText(m, a.message, b.message);
  }
  a satisfies NativeObject | ErrorObject | StringObject;
  if (!(a instanceof NativeObject && b instanceof NativeObject) || a.type !== b.type) return false;
  return a.type.equals ? Boolean(a.type.equals(a.data, b.data)) : a === b;
}

export function newClosure(m: Machine, fn: Value, captures: readonly Value[]): Value {
  if (!(fn instanceof FunctionRef)) return wrongType(m, "FunctionRef", fn);
  if (fn.captures !== captures.length) {
    const counts = `function expects ${fn.captures}, bytecode provides ${captures.length}`;
    return m.fail("InvalidInput", `Closure capture count mismatch: ${counts}`);
  }
  return m.allocate(closureSize(captures.length)) ? Closure.of(fn, captures) : null;
}

export function loadModule(m: Machine, name: string): ModuleRef | null {
  return m.image.modules.get(name) ?? m.fail("ModuleName", `Module not found (module="${name}")`);
}

export function loadFunction(m: Machine, module: Value, name: string): FunctionRef | null {
  if (!(module instanceof ModuleRef)) return wrongType(m, "ModuleRef", module);
  const fn = module.functions.get(name);
  return fn ?? m.fail("FunctionName", `Function not found (module="${module.name}", function="${name}")`);
}

export function loadResource(m: Machine, id: string): Value {
  const data = m.image.resources.get(id);
  if (data) return newBuffer(m, data.length, () => new Uint8Array(data));
  return m.fail("ResourceNotFound", `Attempted to access a resource that was not found (id=${id})`);
}

export function refuseGlobal(m: Machine, name: string): null {
  return m.fail("ReadOnlyGlobal", `Attempted to modify a read-only global (${name})`);
}

export const OBJECTS = {
  Type: (_, value) => typeTag(value),
  ObjectType: (m, value) => (isObject(value) ? kindTag(value) : wrongType(m, "ObjectRef", value)),
  ObjectEq: objectsEqual,
  ObjectNe: (m, a, b) => !objectsEqual(m, a, b),
  Throw: (m, error) => m.throw(asError(m, error)),
  Exit(m, status) {
    m.status = asByte(m, status);
    return m.raise(Signal.Exit);
  },
} satisfies Operations;
