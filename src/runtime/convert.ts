/** Copies values between JavaScript and a VM. Both directions use a work list, so nesting has no limit. */
import { RuntimeError, UsageError } from "./errors.js";
import { FunctionRef, ModuleRef } from "./functions.js";
import type { Machine } from "./machine.js";
import { MapObject } from "./map.js";
import { expose, ObjectRef } from "./object-ref.js";
import type { Data } from "./plugin.js";
import { sizeOf } from "./sizes.js";
import { detached, textOf } from "./text.js";
import {
  API_VERSION,
  BufferObject,
  Char,
  ErrorObject,
  type HeapObject,
  isObject,
  StringObject,
  untagged,
  type Value,
} from "./values.js";

/** Only a plugin's conversions cost fuel. The host's own are not the program's doing. */
function pay(machine: Machine, count: number): void {
  if (machine.depth !== 0) machine.work(count);
}

export function toData(machine: Machine, root: Value): Data {
  if (root instanceof StringObject) return machine.depth === 0 ? root.text : textOf(machine, root);
  if (!isObject(root)) return expose(machine, untagged(root));
  const copies = new Map<HeapObject, Data>();
  const copy = (value: Value): Data => {
    if (!isObject(value) || value instanceof StringObject) return toData(machine, value);
    let data = copies.get(value);
    if (data === undefined) {
      data = emptyCopy(machine, value);
      copies.set(value, data);
    }
    return data;
  };
  const result = copy(root);
  // Iterating a Map also visits the entries that are added on the way.
  for (const [object, data] of copies) {
    if (Array.isArray(object)) {
      pay(machine, 8 + object.length * 8);
      for (const element of object) (data as Data[]).push(copy(element));
    } else if (object instanceof MapObject) {
      pay(machine, 8 + object.size * 16);
      object.forEach((key, value) => {
        addEntry(data as Map<Data, Data>, copy(key), copy(value));
      });
    }
  }
  return result;
}

function emptyCopy(machine: Machine, object: HeapObject): Data {
  if (Array.isArray(object)) return [];
  if (object instanceof MapObject) return new Map();
  if (object instanceof ErrorObject) return new RuntimeError(object.errorType, object.message.text);
  if (!(object instanceof BufferObject)) return expose(machine, object);
  pay(machine, object.bytes.length);
  return object.bytes.slice();
}

function addEntry(map: Map<Data, Data>, key: Data, value: Data): void {
  if (map.has(key)) {
    const which = typeof key === "string" ? `the text ${JSON.stringify(key.slice(0, 80))}` : "the same reference";
    throw new RuntimeError("InvalidInput", `Cannot copy a Map in which two keys have ${which}`);
  }
  map.set(key, value);
}

/** Counts an object that the host has made. */
export function adopt<T extends HeapObject>(machine: Machine, object: T): T {
  machine.charge(sizeOf(object));
  machine.collector?.allocated(object);
  return object;
}

function newString(machine: Machine, text: string): StringObject {
  if (!text.isWellFormed()) {
    const index = text.search(/\p{Surrogate}/u);
    throw new RuntimeError("InvalidString", `Cannot convert a string with a lone surrogate at index ${index}`);
  }
  pay(machine, text.length);
  return StringObject.of(detached(text));
}

export function intern(machine: Machine, text: string): StringObject {
  machine.interned ??= new Map();
  let string = machine.interned.get(text);
  // The cost is the same either way, since an entry that nothing refers to may be dropped at any time.
  if (string !== undefined) pay(machine, text.length);
  else {
    string = adopt(machine, newString(machine, text));
    machine.interned.set(string.text, string);
  }
  return string;
}

export function fromKey(machine: Machine, key: unknown): Value {
  return typeof key === "string" ? intern(machine, key) : fromInput(machine, key);
}

/** The value for anything that is not copied part by part, or undefined. */
function fromSimple(machine: Machine, input: unknown): Value | undefined {
  switch (typeof input) {
    case "number":
      if (Number.isFinite(input)) return input;
      throw new RuntimeError("InvalidNumber", `Cannot convert ${input}: Candle numbers are finite`);
    case "boolean":
      return input;
    case "undefined":
      return null;
    case "string":
      return adopt(machine, newString(machine, input));
    case "object":
      break;
    default:
      throw new UsageError(`Cannot convert a ${typeof input} to a Candle value`);
  }
  if (input instanceof ObjectRef) return input.live(machine);
  if (input === API_VERSION) return API_VERSION;
  if (input === null || input instanceof Char) return input;
  if (!(input instanceof FunctionRef || input instanceof ModuleRef)) return undefined;
  const module = input instanceof FunctionRef ? input.module : input;
  if (machine.image.modules.get(module.name) === module) return input;
  if (input === module) throw new RuntimeError("InvalidModuleRef", `Invalid ModuleRef (id=${input.id})`);
  throw new RuntimeError("InvalidFunctionRef", `Invalid FunctionRef (module_id=${module.id}, id=${input.id})`);
}

function emptyObject(machine: Machine, input: object): HeapObject {
  if (Array.isArray(input)) return [];
  if (input instanceof Uint8Array) {
    pay(machine, input.length);
    return new BufferObject(new Uint8Array(input));
  }
  if (input instanceof Error) {
    return new ErrorObject(input instanceof RuntimeError ? input.type : "Custom", newString(machine, input.message));
  }
  const prototype = Object.getPrototypeOf(input);
  if (input instanceof Map || prototype === null || Object.getPrototypeOf(prototype) === null) return new MapObject();
  throw new UsageError(`Cannot convert an instance of ${prototype.constructor?.name} to a Candle value`);
}

export function fromInput(machine: Machine, root: unknown): Value {
  const simple = fromSimple(machine, root);
  if (simple !== undefined) return simple;
  const copies = new Map<object, HeapObject>();
  const copy = (input: unknown): Value => {
    const known = fromSimple(machine, input);
    if (known !== undefined) return known;
    let object = copies.get(input as object);
    if (object === undefined) {
      object = emptyObject(machine, input as object);
      copies.set(input as object, object);
    }
    return object;
  };
  const result = copy(root);
  for (const [input, object] of copies) {
    if (Array.isArray(object)) {
      for (const element of input as unknown[]) object.push(copy(element));
      pay(machine, 8 + object.length * 8);
    } else if (object instanceof MapObject) {
      for (const [key, value] of input instanceof Map ? input : Object.entries(input)) {
        const converted = typeof key === "string" ? intern(machine, key) : copy(key);
        if (object.find(converted) !== 0) throw new UsageError("Cannot convert a Map in which two keys become equal");
        object.add(converted, copy(value));
      }
      pay(machine, 8 + object.size * 16);
    }
    adopt(machine, object);
  }
  return result;
}
