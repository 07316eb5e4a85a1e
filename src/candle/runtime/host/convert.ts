/** Copies values between JavaScript and a VM. Both directions use a work list, so nesting has no limit. */
import type { WickError } from "../../../source/errors.js";
import { isRuntimeError, MemoryLimit, RuntimeError, UsageError } from "../errors.js";
import type { Machine } from "../machine.js";
import {
  ARRAY_SIZE,
  BUFFER_SIZE,
  CHARACTER_SIZE,
  ELEMENT_SIZE,
  ENTRY_SIZE,
  ERROR_SIZE,
  MAP_SIZE,
  MAX_BUFFER_BYTES,
  MAX_CHARACTERS,
  MAX_ELEMENTS,
  MAX_ENTRIES,
  stringSize,
} from "../memory/sizes.js";
import { newArray } from "../values/elements.js";
import { FunctionRef, ModuleRef } from "../values/functions.js";
import { MapObject } from "../values/map.js";
import { detached, textOf } from "../values/text.js";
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
} from "../values/values.js";
import { expose, ObjectRef } from "./object-ref.js";
import type { Data } from "./plugin.js";

/** Only a plugin's conversions cost fuel. The host's own are not the program's doing. */
function pay(machine: Machine, count: number): void {
  if (machine.depth !== 0) machine.work(count);
}

export function readText(machine: Machine, string: StringObject): string {
  return machine.depth === 0 ? string.text : textOf(machine, string);
}

export function toData(machine: Machine, root: Value): Data {
  if (typeof root === "number") return root + 0;
  if (root instanceof StringObject) return readText(machine, root);
  return isObject(root) ? copyOut(machine, root) : expose(machine, untagged(root));
}

function copyOut(machine: Machine, root: HeapObject): Data {
  const copies = new Map<HeapObject, Data>();
  let characters = 0;
  const copy = (value: Value): Data => {
    if (value instanceof StringObject) characters += value.text.length;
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
  // Strings that share their text are counted in full only when measured, and the host may read them all.
  if (!machine.hasRoom(characters * CHARACTER_SIZE)) machine.host.makeRoom(0, [root]);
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

/** Makes an error end the run even if the native function that is running catches it. */
export function override<E extends WickError>(machine: Machine, error: E): E {
  if (machine.depth !== 0) machine.overriding ??= error;
  return error;
}

/** The value for an input that is or holds no object, or undefined. */
function fromScalar(input: unknown): Value | undefined {
  if (typeof input === "number") {
    if (Number.isFinite(input)) return input;
    throw new RuntimeError("InvalidNumber", `Cannot convert ${input}: Candle numbers are finite`);
  }
  if (typeof input === "boolean") return input;
  return input === undefined || input === null ? null : undefined;
}

/** A short String with no surrogates, when there is room for it. For these, one loop beats the engine's checks. */
function shortString(machine: Machine, text: string): StringObject | undefined {
  const { length } = text;
  const bytes = stringSize(length);
  if (length > 32 || bytes > machine.room || machine.collector !== null) return undefined;
  const own = detached(text);
  for (let i = 0; i < length; i++) if ((own.charCodeAt(i) & 0xf800) === 0xd800) return undefined;
  machine.charge(bytes);
  pay(machine, length);
  return new StringObject(own, length, false);
}

export function intern(machine: Machine, text: string): StringObject {
  const known = machine.interned?.get(text);
  if (known === undefined) return new Importer(machine).intern(text);
  pay(machine, text.length);
  return known;
}

export function fromInput(machine: Machine, input: unknown): Value {
  if (typeof input === "string") return shortString(machine, input) ?? new Importer(machine).value(input);
  const scalar = fromScalar(input);
  if (scalar !== undefined) return scalar;
  if (input instanceof ObjectRef) return input.live(machine);
  return new Importer(machine).value(input);
}

function newString(machine: Machine, text: string): StringObject {
  if (!text.isWellFormed()) {
    const index = text.search(/\p{Surrogate}/u);
    throw new RuntimeError("InvalidString", `Cannot convert a string with a lone surrogate at index ${index}`);
  }
  pay(machine, text.length);
  return StringObject.of(detached(text));
}

/** Converts a call's arguments together, so that what they share stays shared. `callee` stays alive meanwhile. */
export function fromInputs(machine: Machine, inputs: readonly unknown[], callee: Value = null): Value[] {
  const values: Value[] = [];
  let importer: Importer | undefined;
  for (let i = 0; i < inputs.length; i++) {
    let value = fromScalar(inputs[i]);
    if (value === undefined) {
      importer ??= new Importer(machine, [callee]);
      value = importer.value(inputs[i]);
    }
    values.push(value);
  }
  return values;
}

export function fromKey(machine: Machine, key: unknown): Value {
  return typeof key === "string" ? intern(machine, key) : fromInput(machine, key);
}

/** Brings JavaScript data into a VM, asking for memory before it uses any. */
export class Importer {
  private copies: Map<object, HeapObject> | undefined = undefined;
  /** Arrays and Maps that are still empty, each after its source. */
  private unfilled: object[] | undefined = undefined;

  /** `held` is what has been made or met so far. The program cannot reach it yet, but it is live. */
  constructor(
    protected readonly machine: Machine,
    private readonly held: Value[] = [],
  ) {}

  value(input: unknown): Value {
    const value = this.shallow(input);
    const { unfilled } = this;
    if (unfilled === undefined) return value;
    for (let i = 0; i < unfilled.length; i += 2) {
      const object = unfilled[i + 1];
      if (object instanceof MapObject) this.fillMap(object, unfilled[i]!);
      else this.fillArray(object as Value[], unfilled[i] as unknown[]);
    }
    this.unfilled = undefined;
    return value;
  }

  /** Like `value`, but it shares no copy with what came before, whose source may have changed since. */
  alone(input: unknown): Value {
    this.copies = undefined;
    return this.value(input);
  }

  key(input: unknown): Value {
    return typeof input === "string" ? this.intern(input) : this.value(input);
  }

  intern(text: string): StringObject {
    const { machine } = this;
    const known = machine.interned?.get(text);
    if (known === undefined) return this.addInterned(this.adopt(this.string(text)));
    // The cost is the same either way, since an entry that nothing refers to may be dropped at any time.
    pay(machine, text.length);
    return this.hold(known);
  }

  private hold<T extends HeapObject>(object: T): T {
    this.held.push(object);
    return object;
  }

  /** Counts `bytes` against the memory limit, or throws. */
  claim(bytes: number): void {
    const { machine } = this;
    if (!machine.hasRoom(bytes)) machine.host.makeRoom(bytes, this.held);
    machine.charge(bytes);
  }

  /** Takes in a new object, whose size has been claimed. */
  adopt<T extends HeapObject>(object: T): T {
    this.machine.collector?.allocated(object);
    return this.hold(object);
  }

  append(array: Value[], element: Value): void {
    this.checkCeiling(array.length + 1, MAX_ELEMENTS, "An Array's length");
    this.claim(ELEMENT_SIZE);
    array.push(element);
  }

  /** Adds a key that the Map does not have. */
  addEntry(map: MapObject, key: Value, value: Value): void {
    this.checkCeiling(map.size + 1, MAX_ENTRIES, "A Map's size");
    this.claim(ENTRY_SIZE);
    map.add(key, value);
  }

  protected addInterned(string: StringObject): StringObject {
    this.machine.interned ??= new Map();
    this.machine.interned.set(string.text, string);
    return string;
  }

  private checkCeiling(count: number, ceiling: number, what: string): void {
    if (count > ceiling) throw override(this.machine, MemoryLimit.ofCeiling(count, ceiling, what));
  }

  private string(text: string): StringObject {
    this.checkCeiling(text.length, MAX_CHARACTERS, "A String's length");
    this.claim(stringSize(text.length));
    return newString(this.machine, text);
  }

  /** Leaves a new Array or Map empty. */
  private shallow(input: unknown): Value {
    const scalar = fromScalar(input);
    if (scalar !== undefined) return scalar;
    if (typeof input === "string") return this.adopt(shortString(this.machine, input) ?? this.string(input));
    if (typeof input !== "object") throw new UsageError(`Cannot convert a ${typeof input} to a Candle value`);
    if (input instanceof ObjectRef) return this.hold(input.live(this.machine));
    if (input instanceof Char) return input;
    if (input === API_VERSION) return API_VERSION;
    if (input instanceof FunctionRef || input instanceof ModuleRef) return ownReference(this.machine, input);
    this.copies ??= new Map();
    let object = this.copies.get(input!);
    if (object === undefined) {
      object = this.adopt(this.newObject(input!));
      this.copies.set(input!, object);
    }
    return object;
  }

  private newObject(input: object): HeapObject {
    if (input instanceof Uint8Array) {
      this.checkCeiling(input.length, MAX_BUFFER_BYTES, "A Buffer's length");
      this.claim(BUFFER_SIZE + input.length);
      pay(this.machine, input.length);
      return new BufferObject(new Uint8Array(input));
    }
    if (input instanceof Error) {
      const message = this.string(input.message);
      this.claim(ERROR_SIZE);
      return new ErrorObject(isRuntimeError(input) ? input.type.toWellFormed() : "Custom", message);
    }
    const isArray = Array.isArray(input);
    if (!isArray && !(input instanceof Map)) checkPlain(input);
    this.claim(isArray ? ARRAY_SIZE : MAP_SIZE);
    const object = isArray ? newArray() : new MapObject();
    this.unfilled ??= [];
    this.unfilled.push(input, object);
    return object;
  }

  private fillArray(array: Value[], source: readonly unknown[]): void {
    const { length } = source;
    this.checkCeiling(length, MAX_ELEMENTS, "An Array's length");
    for (const element of source) this.append(array, this.shallow(element));
    pay(this.machine, 8 + length * 8);
  }

  private fillMap(map: MapObject, source: object): void {
    for (const [key, value] of source instanceof Map ? source : Object.entries(source)) {
      const converted = typeof key === "string" ? this.intern(key) : this.shallow(key);
      if (map.find(converted) !== 0) throw new UsageError("Cannot convert a Map in which two keys become equal");
      this.addEntry(map, converted, this.shallow(value));
    }
    pay(this.machine, 8 + map.size * 16);
  }
}

function checkPlain(input: object): void {
  const prototype = Object.getPrototypeOf(input);
  if (prototype === null || Object.getPrototypeOf(prototype) === null) return;
  throw new UsageError(`Cannot convert an instance of ${prototype.constructor?.name} to a Candle value`);
}

export function ownReference<T extends FunctionRef | ModuleRef>(machine: Machine, reference: T): T {
  const module = reference instanceof FunctionRef ? reference.module : reference;
  if (machine.image.modules.get(module.name) === module) return reference;
  if (reference === module) throw new RuntimeError("InvalidModuleRef", `Invalid ModuleRef (id=${reference.id})`);
  throw new RuntimeError("InvalidFunctionRef", `Invalid FunctionRef (module_id=${module.id}, id=${reference.id})`);
}
