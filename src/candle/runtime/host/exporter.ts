/** Copies values out of a VM, with their cycles and shared parts, to any depth. */
import { RuntimeError } from "../errors.js";
import type { Machine } from "../machine.js";
import { CHARACTER_SIZE } from "../memory/sizes.js";
import { MapObject } from "../values/map.js";
import {
  BufferObject,
  type Closure,
  ErrorObject,
  type HeapObject,
  isObject,
  NativeObject,
  StringObject,
  untagged,
  type Value,
} from "../values/values.js";
import { CONTAINER_WORK, ELEMENT_WORK, ENTRY_WORK, pay, readText } from "./boundary.js";
import { Copies } from "./copies.js";
import { isHostObject } from "./native-types.js";
import { expose } from "./object-ref.js";
import type { Data } from "./plugin.js";
import { quoteKey } from "./text-keys.js";

export function toData(machine: Machine, root: Value): Data {
  if (typeof root === "number") return root + 0;
  if (typeof root === "boolean" || root === null) return root;
  if (root instanceof StringObject) return readText(machine, root);
  return new Exporter(machine).whole(root);
}

class Exporter {
  private readonly copies = new Copies<HeapObject, Data>();
  private characters = 0;

  constructor(private readonly machine: Machine) {}

  whole(root: Value): Data {
    const { machine } = this;
    const result = this.shallow(root);
    this.copies.fillAll(this);
    // Strings that share their text are counted in full only when measured, and the host may read them all.
    if (!machine.hasRoom(this.characters * CHARACTER_SIZE)) machine.host.makeRoom(0, [root]);
    return result;
  }

  fill(object: HeapObject, copy: Data): void {
    if (Array.isArray(object)) {
      pay(this.machine, CONTAINER_WORK + object.length * ELEMENT_WORK);
      for (const element of object) (copy as Data[]).push(this.shallow(element));
    } else if (object instanceof MapObject) {
      pay(this.machine, CONTAINER_WORK + object.size * ENTRY_WORK);
      object.forEach((key, value) => {
        addEntry(copy as Map<Data, Data>, this.shallow(key), this.shallow(value));
      });
    }
  }

  /** Leaves a new array or Map empty. */
  private shallow(value: Value): Data {
    if (typeof value === "number") return value + 0;
    if (value instanceof StringObject) {
      this.characters += value.text.length;
      return readText(this.machine, value);
    }
    if (!isObject(value)) return expose(this.machine, untagged(value));
    return this.copies.get(value) ?? this.copies.add(value, this.emptyCopy(value));
  }

  private emptyCopy(object: HeapObject): Data {
    if (Array.isArray(object)) return [];
    if (object instanceof MapObject) return new Map();
    if (object instanceof ErrorObject) return new RuntimeError(object.errorType, object.message.text);
    if (object instanceof NativeObject && isHostObject(object)) return object.data as Data;
    if (!(object instanceof BufferObject))
      return expose(this.machine, object satisfies StringObject | Closure | NativeObject);
    pay(this.machine, object.bytes.length);
    return object.bytes.slice();
  }
}

function addEntry(map: Map<Data, Data>, key: Data, value: Data): void {
  const { size } = map;
  if (map.set(key, value).size > size) return;
  const which = typeof key === "string" ? `the text ${quoteKey(key)}` : "the same reference";
  throw new RuntimeError("InvalidInput", `Cannot copy a Map in which two keys have ${which}`);
}
