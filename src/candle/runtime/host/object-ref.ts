import type { ObjectKind } from "../../format/types.js";
import { RuntimeError } from "../errors.js";
import { VM_VERSION } from "../image.js";
import type { Machine } from "../machine.js";
import { ARRAYS } from "../operations/arrays.js";
import { asArray, asBytes, asMap, asString, wrongKind } from "../operations/checks.js";
import { MAPS } from "../operations/maps.js";
import { MapObject } from "../values/map.js";
import {
  BufferObject,
  type HeapObject,
  isObject,
  kindOf,
  NativeObject,
  StringObject,
  type Value,
} from "../values/values.js";
import { checked, ELEMENT_WORK, inNative, pay, Reference, readText } from "./boundary.js";
import { fromInput, Importer, intern } from "./importer.js";
import { declaredType } from "./native-types.js";
import type { CandleValue, Input, NativeType } from "./plugin.js";
import { keyWithText, noteNewKey, quoteKey } from "./text-keys.js";

/**
 * An object in a VM, seen from JavaScript. One object always has the same `ObjectRef`, and there is nothing to
 * dispose of. Misuse throws the Candle error that the matching instruction would raise.
 */
export class ObjectRef extends Reference {
  /**
   * @internal It came from the host's `vm.intern`. The VM forgets an interned String that the program cannot reach, so
   * this interns its text again whenever it is used. It then works for as long as the host holds it, and pins nothing.
   */
  staysInterned = false;

  get kind(): ObjectKind {
    return kindOf(this.target);
  }

  /** The object's id under the documented collector. Without that, objects have none. */
  get id(): number | undefined {
    return this.machine.collector?.idOf(this.live());
  }

  /** An Array's elements, a Map's entries, a String's scalars or a Buffer's bytes. */
  get length(): number {
    const object = this.live();
    if (object instanceof StringObject) return object.scalars;
    if (object instanceof MapObject) return object.size;
    if (object instanceof BufferObject) return object.bytes.length;
    return this.checked(asArray(this.machine, object)).length;
  }

  /** A String's text. */
  get text(): string {
    return readText(this.machine, this.checked(asString(this.machine, this.live())));
  }

  /** A Buffer's own bytes, not a copy. */
  get bytes(): Uint8Array {
    return this.checked(asBytes(this.machine, this.live()));
  }

  /** The data of a Native object, which must be of this type. */
  data<T>(type: NativeType<T>): T {
    const object = this.live();
    if (!(object instanceof NativeObject)) return this.checked(wrongKind(this.machine, "Native", object)) as never;
    if (declaredType(object) === type) return object.data as T;
    throw new RuntimeError("ObjectTypeMismatch", `Expected ${type.name} object, but found ${object.type.name} object`);
  }

  /** An element of an Array or a value of a Map. A JavaScript string finds the key that has its text. */
  get(key: Input): CandleValue {
    const { machine } = this;
    const object = this.live();
    const get = object instanceof MapObject ? MAPS.MapGet : ARRAYS.ArrayGet;
    return expose(machine, this.checked(get(machine, object, this.presentKey(object, key))));
  }

  has(key: Input): boolean {
    const { machine } = this;
    const map = this.checked(asMap(machine, this.live()));
    if (typeof key === "string") return keyWithText(machine, map, key) !== undefined;
    return map.find(fromInput(machine, key)) !== 0;
  }

  set(key: Input, value: Input): void {
    const { machine } = this;
    const object = this.live();
    const importer = new Importer(machine, [object]);
    if (!(object instanceof MapObject)) {
      this.checked(ARRAYS.ArraySet(machine, object, importer.value(key), importer.value(value)));
      return;
    }
    const isText = typeof key === "string";
    const inner = isText ? (keyWithText(machine, object, key) ?? importer.intern(key)) : importer.value(key);
    const element = importer.value(value);
    if (object.find(inner) !== 0) {
      MAPS.MapSet(machine, object, inner, element);
      return;
    }
    const { additions } = object;
    importer.addEntry(object, inner, element);
    if (isText) noteNewKey(object, inner as StringObject, additions);
  }

  /** Appends to an Array. */
  push(value: Input): void {
    const array = this.checked(asArray(this.machine, this.live()));
    const importer = new Importer(this.machine, [array]);
    importer.append(array, importer.value(value));
  }

  /** Removes an element of an Array or an entry of a Map. */
  remove(key: Input): void {
    const { machine } = this;
    const object = this.live();
    const remove = object instanceof MapObject ? MAPS.MapRemove : ARRAYS.ArrayRemove;
    const inner = this.presentKey(object, key);
    const { fuelUsed } = machine;
    this.checked(remove(machine, object, inner));
    if (!inNative(machine)) machine.setFuelUsed(fuelUsed);
  }

  /** A Map's keys, in the order in which they were added. */
  keys(): CandleValue[] {
    return this.column(this.checked(asMap(this.machine, this.live())), 0);
  }

  /** An Array's elements, or a Map's values in the order of its keys. */
  values(): CandleValue[] {
    const object = this.live();
    if (object instanceof MapObject) return this.column(object, 1);
    return this.exposeAll(this.checked(asArray(this.machine, object)));
  }

  /** Makes the object count as live, for the memory limit and the documented collector, until `unpin`. */
  pin(): this {
    const { machine } = this;
    machine.pinned ??= new Map();
    machine.pinned.set(this.live(), (machine.pinned.get(this.target) ?? 0) + 1);
    return this;
  }

  unpin(): void {
    const { pinned } = this.machine;
    const count = pinned?.get(this.target) ?? 0;
    if (count > 1) pinned?.set(this.target, count - 1);
    else pinned?.delete(this.target);
  }

  /** @internal Keeps `console.log` from printing the whole VM. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `ObjectRef { ${this.kind} }`;
  }

  /** @internal */
  override live(machine = this.machine): HeapObject {
    if (this.staysInterned && machine === this.machine) {
      const { text } = this.target as StringObject;
      const string = machine.interned?.get(text) ?? intern(machine, text);
      string.reference ??= this;
      this.target = string;
    }
    return super.live(machine);
  }

  /** Converts a key that must be there. A missing string is reported by its text. */
  private presentKey(object: HeapObject, key: Input): Value {
    if (typeof key !== "string" || !(object instanceof MapObject)) return fromInput(this.machine, key);
    const found = keyWithText(this.machine, object, key);
    if (found !== undefined) return found;
    throw new RuntimeError("MapKeyNotFound", `Attempted to access a Map key that was not found (key=${quoteKey(key)})`);
  }

  private column(map: MapObject, column: 0 | 1): CandleValue[] {
    const values: Value[] = [];
    map.forEach((key, value) => {
      values.push(column === 0 ? key : value);
    });
    return this.exposeAll(values);
  }

  private exposeAll(values: readonly Value[]): CandleValue[] {
    pay(this.machine, values.length * ELEMENT_WORK);
    return Array.from(values, (value) => expose(this.machine, value));
  }

  private checked<T>(result: T): T {
    return checked(this.machine, result);
  }
}

export function internedReference(machine: Machine, text: string): ObjectRef {
  const string = intern(machine, text);
  string.reference ??= new ObjectRef(machine, string);
  if (!inNative(machine)) string.reference.staysInterned = true;
  return string.reference;
}

/** A value as the host sees it, without copying. */
export function expose(machine: Machine, value: Value): CandleValue {
  if (typeof value === "number") return value + 0;
  if (typeof value === "boolean" || value === null) return value;
  // VM_VERSION is the one object that VMs share.
  if (value instanceof StringObject && value !== VM_VERSION) {
    value.reference ??= new ObjectRef(machine, value);
    return value.reference;
  }
  if (!isObject(value)) return value;
  machine.references ??= new WeakMap();
  let reference = machine.references.get(value);
  if (reference === undefined) {
    reference = new ObjectRef(machine, value);
    machine.references.set(value, reference);
  }
  return reference;
}
