import type { ObjectKind } from "../../format/types.js";
import { RuntimeError, UsageError } from "../errors.js";
import { VM_VERSION } from "../image.js";
import { type Machine, Signal } from "../machine.js";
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
import { fromInput, fromKey, Importer, readText } from "./convert.js";
import type { CandleValue, Input, NativeType } from "./plugin.js";

/**
 * An object in a VM, seen from JavaScript. One object always has the same `ObjectRef`, and there is nothing to
 * dispose of. Misuse throws the Candle error that the matching instruction would raise.
 */
export class ObjectRef {
  /** @internal */
  constructor(
    /** @internal */
    readonly machine: Machine,
    /** @internal */
    readonly target: HeapObject,
  ) {}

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
    if (object.type === type) return object.data as T;
    throw new RuntimeError("ObjectTypeMismatch", `Expected ${type.name} object, but found ${object.type.name} object`);
  }

  /** An element of an Array or a value of a Map. A JavaScript string stands for the interned String. */
  get(key: Input): CandleValue {
    const { machine } = this;
    const object = this.live();
    const get = object instanceof MapObject ? MAPS.MapGet : ARRAYS.ArrayGet;
    return expose(machine, this.checked(get(machine, object, fromKey(machine, key))));
  }

  has(key: Input): boolean {
    return this.checked(MAPS.MapContains(this.machine, this.live(), fromKey(this.machine, key)));
  }

  set(key: Input, value: Input): void {
    const { machine } = this;
    const object = this.live();
    if (typeof value === "number" && (typeof key === "number" || key instanceof ObjectRef)) {
      const index = fromInput(machine, key);
      const position = object instanceof MapObject ? object.find(index) : -1;
      if (position !== 0) {
        const set = position < 0 ? ARRAYS.ArraySet : MAPS.MapSet;
        this.checked(set(machine, object, index, fromInput(machine, value)));
        return;
      }
    }
    const importer = new Importer(machine, [object]);
    const index = importer.key(key);
    const element = importer.value(value);
    if (object instanceof MapObject && object.find(index) === 0) importer.addEntry(object, index, element);
    else this.checked((object instanceof MapObject ? MAPS.MapSet : ARRAYS.ArraySet)(machine, object, index, element));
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
    const index = fromKey(machine, key);
    const { fuel } = machine;
    this.checked(remove(machine, object, index));
    if (machine.depth === 0) machine.fuel = fuel;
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

  /** @internal The object, for use in `machine`. */
  live(machine = this.machine): HeapObject {
    if (machine !== this.machine) throw new UsageError("This object belongs to another VM; copy it with toJS");
    machine.collector?.checkLive(this.target);
    return this.target;
  }

  private column(map: MapObject, column: 0 | 1): CandleValue[] {
    const values: Value[] = [];
    map.forEach((key, value) => {
      values.push(column === 0 ? key : value);
    });
    return this.exposeAll(values);
  }

  private exposeAll(values: readonly Value[]): CandleValue[] {
    if (this.machine.depth !== 0) this.machine.work(values.length * 8);
    return Array.from(values, (value) => expose(this.machine, value));
  }

  private checked<T>(result: T): T {
    return checked(this.machine, result);
  }
}

/** Gives the result of an operation that the host ran, or throws the Candle error that it raised. */
export function checked<T>(machine: Machine, result: T): T {
  if (machine.signal === Signal.None) return result;
  const { errorType, message } = machine.error!;
  machine.error = null;
  machine.clearSignal();
  throw new RuntimeError(errorType, message.text);
}

/** A value as the host sees it, without copying. */
export function expose(machine: Machine, value: Value): CandleValue {
  if (typeof value === "number") return value + 0;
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
