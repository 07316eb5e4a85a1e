/** Values and expressions as Candle itself has them: for CASM, and for any language that supplies none of its own. */

import { DirectObject } from "../runtime/host/direct.js";
import { ObjectRef } from "../runtime/host/object-ref.js";
import { MapObject } from "../runtime/values/map.js";
import {
  BufferObject,
  Closure,
  type HeapObject,
  isObject,
  kindOf,
  NativeObject,
  typeOf,
  type Value,
} from "../runtime/values/values.js";
import { describe, entriesOf } from "./describe.js";
import { parseExpression } from "./expression.js";
import { isTrue } from "./expression-values.js";
import type { Language, Named, Shown, StoppedProgram } from "./language.js";
import { capturedVariables } from "./variables.js";

export const CANDLE: Language = { name: "candle", show, children, parse: parseExpression, isTrue };

function show(value: Value, program: StoppedProgram): Shown {
  const text = describe(program, value);
  if (!isObject(value)) return { type: typeOf(value), text, children: 0 };
  return { type: kindOf(value), text, children: countChildren(value, program) };
}

function countChildren(object: HeapObject, { debugInfo }: StoppedProgram): number {
  if (object instanceof MapObject) return object.size;
  return (object instanceof Closure ? capturedVariables(object, debugInfo) : elementsOf(object)).length;
}

function children(object: HeapObject, start: number, end: number, program: StoppedProgram): Named[] {
  if (object instanceof MapObject) {
    return entriesOf(object, start, end).map(([key, value]) => ({ name: keyName(key, program), value }));
  }
  if (object instanceof Closure) return capturedVariables(object, program.debugInfo).slice(start, end);
  return Array.from(elementsOf(object).slice(start, end), (value, i) => ({
    name: `${start + i}`,
    value: value ?? null,
  }));
}

/** Objects are keys by identity, so two that look alike are told apart by their ids. */
function keyName(key: Value, program: StoppedProgram): string {
  const text = describe(program, key);
  return isObject(key) ? `${text} #${program.idOf(key)}` : text;
}

function elementsOf(object: HeapObject): readonly (Value | undefined)[] | Uint8Array {
  if (Array.isArray(object)) return object;
  if (object instanceof BufferObject) return object.bytes;
  if (object instanceof DirectObject) return object.contents();
  if (!(object instanceof NativeObject)) return [];
  try {
    return Array.from(object.type.children?.(object.data) ?? [], (it) => (it instanceof ObjectRef ? it.target : it));
  } catch {
    // The run fails with the hook's error when the VM next calls it.
    return [];
  }
}
