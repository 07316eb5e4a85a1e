/** Copies JavaScript data into a VM, with its cycles and shared parts, to any depth. */

import { isRuntimeError, MemoryLimit, RuntimeError, UsageError } from "../errors.js";
import type { Machine } from "../machine.js";
import { intern as makeInterned } from "../memory/interned.js";
import {
  ARRAY_SIZE,
  BUFFER_SIZE,
  ELEMENT_SIZE,
  ENTRY_SIZE,
  ERROR_SIZE,
  MAP_SIZE,
  MAX_BUFFER_BYTES,
  MAX_CHARACTERS,
  MAX_ELEMENTS,
  MAX_ENTRIES,
  sizeOf,
  stringSize,
} from "../memory/sizes.js";
import { newArray } from "../values/elements.js";
import { FunctionRef, ModuleRef } from "../values/functions.js";
import { MapObject } from "../values/map.js";
import { detached } from "../values/text.js";
import {
  API_VERSION,
  BufferObject,
  Char,
  ErrorObject,
  type HeapObject,
  type NativeObject,
  StringObject,
  type Value,
} from "../values/values.js";
import { CONTAINER_WORK, ELEMENT_WORK, ENTRY_WORK, inNative, override, pay, Reference } from "./boundary.js";
import { Copies } from "./copies.js";
import { knownHostObject, newNativeObject, rememberHostObject } from "./native-types.js";
import type { NativeType } from "./plugin.js";
import { builtInKind, classNameOf, isPlain } from "./realms.js";

/** Up to this length, one loop over a string is faster than the engine's own checks of it. */
const SHORT_STRING = 32;

/** The value for an input that is not a string or an object, or else undefined. */
function fromScalar(input: unknown): Value | undefined {
  if (typeof input === "number") {
    if (Number.isFinite(input)) return input;
    throw new RuntimeError("InvalidNumber", `Cannot convert ${input}: Candle numbers are finite`);
  }
  if (typeof input === "boolean") return input;
  return input === undefined || input === null ? null : undefined;
}

/** A new String, if the text is short, has no surrogates and needs no more than the room that is at hand. */
function shortString(machine: Machine, text: string): StringObject | undefined {
  const { length } = text;
  const bytes = stringSize(length);
  if (length > SHORT_STRING || bytes > machine.room || machine.collector !== null) return undefined;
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

/** A String that is different from every other. */
export function newString(machine: Machine, text: string): StringObject {
  return shortString(machine, text) ?? new Importer(machine).newString(text);
}

export function fromInput(machine: Machine, input: unknown): Value {
  if (typeof input === "string") return inNative(machine) ? newString(machine, input) : intern(machine, input);
  const scalar = fromScalar(input);
  if (scalar !== undefined) return scalar;
  if (input instanceof Reference) return input.live(machine);
  return new Importer(machine).value(input);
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

/** Makes the objects of one conversion, asking for memory before it uses any. */
export class Allocator {
  /** `held` is what has been made or met so far. The program cannot reach it yet, but it is live. */
  constructor(
    protected readonly machine: Machine,
    private readonly held: Value[] = [],
  ) {}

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

  protected hold<T extends HeapObject>(object: T): T {
    this.held.push(object);
    return object;
  }

  protected checkCeiling(count: number, ceiling: number, what: string): void {
    if (count > ceiling) throw override(this.machine, MemoryLimit.ofCeiling(count, ceiling, what));
  }
}

export class Importer extends Allocator {
  private copies: Copies<object, HeapObject> | undefined = undefined;

  value(input: unknown): Value {
    const value = this.shallow(input);
    this.copies?.fillAll(this);
    return value;
  }

  /** Like `value`, but it shares no copy with what came before, whose source may have changed since. */
  alone(input: unknown): Value {
    this.copies = undefined;
    return this.value(input);
  }

  intern(text: string): StringObject {
    const { machine } = this;
    const known = machine.interned?.get(text);
    if (known === undefined) return this.addInterned(this.hold(this.stringOf(text)));
    // The cost is the same either way, since an entry that nothing refers to may be dropped at any time.
    pay(machine, text.length);
    return this.hold(known);
  }

  newString(text: string): StringObject {
    return this.adopt(this.stringOf(text));
  }

  native(type: NativeType, data: unknown): NativeObject {
    const known = type.is && knownHostObject(this.machine, data);
    if (known) return this.hold(known);
    const object = newNativeObject(type, data);
    this.claim(sizeOf(object));
    rememberHostObject(this.machine, object);
    return this.adopt(object);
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

  fill(source: object, copy: HeapObject): void {
    if (Array.isArray(copy)) this.fillArray(copy, source as unknown[]);
    else if (copy instanceof MapObject) this.fillMap(copy, source);
  }

  /**
   * The host's strings are interned, so that one finds the Map key that has the same text. A native function's are not:
   * they are the program's data, of which there may be a great deal.
   */
  protected string(text: string): StringObject {
    if (!inNative(this.machine)) return this.intern(text);
    return this.adopt(shortString(this.machine, text) ?? this.stringOf(text));
  }

  protected addInterned(string: StringObject): StringObject {
    return makeInterned(this.machine, string);
  }

  private stringOf(text: string): StringObject {
    this.checkCeiling(text.length, MAX_CHARACTERS, "A String's length");
    this.claim(stringSize(text.length));
    if (!text.isWellFormed()) {
      const index = text.search(/\p{Surrogate}/u);
      throw new RuntimeError("InvalidString", `Cannot convert a string with a lone surrogate at index ${index}`);
    }
    pay(this.machine, text.length);
    return StringObject.of(detached(text));
  }

  /** Leaves a new Array or Map empty. */
  private shallow(input: unknown): Value {
    const scalar = fromScalar(input);
    if (scalar !== undefined) return scalar;
    if (typeof input === "string") return this.string(input);
    if (typeof input !== "object") throw new UsageError(`Cannot convert a ${typeof input} to a Candle value`);
    if (input instanceof Reference) return this.hold(input.live(this.machine));
    if (input instanceof Char) return input;
    if (input === API_VERSION) return API_VERSION;
    if (input instanceof FunctionRef || input instanceof ModuleRef) return ownReference(this.machine, input);
    for (const type of this.machine.hostTypes) if (type.is!(input!)) return this.native(type, input);
    this.copies ??= new Copies();
    return this.copies.get(input!) ?? this.copies.add(input!, this.adopt(this.newObject(input!)));
  }

  private newObject(input: object): HeapObject {
    if (Array.isArray(input)) {
      this.claim(ARRAY_SIZE);
      return newArray();
    }
    const kind = isPlain(input) ? "Map" : builtInKind(input);
    if (kind === "Map") {
      this.claim(MAP_SIZE);
      return new MapObject();
    }
    if (kind === "Uint8Array") return this.newBuffer(input as Uint8Array);
    if (kind !== "Error") throw new UsageError(`Cannot convert an instance of ${classNameOf(input)} to a Candle value`);
    const message = this.stringOf(String((input as Error).message));
    this.claim(ERROR_SIZE);
    return new ErrorObject(isRuntimeError(input) ? input.type.toWellFormed() : "Custom", message);
  }

  private newBuffer(bytes: Uint8Array): BufferObject {
    this.checkCeiling(bytes.length, MAX_BUFFER_BYTES, "A Buffer's length");
    this.claim(BUFFER_SIZE + bytes.length);
    pay(this.machine, bytes.length);
    return new BufferObject(new Uint8Array(bytes));
  }

  private fillArray(array: Value[], source: readonly unknown[]): void {
    const { length } = source;
    this.checkCeiling(length, MAX_ELEMENTS, "An Array's length");
    for (let i = 0; i < length; i++) this.append(array, this.shallow(source[i]));
    pay(this.machine, CONTAINER_WORK + length * ELEMENT_WORK);
  }

  private fillMap(map: MapObject, source: object): void {
    if (isPlain(source)) {
      const record = source as Record<string, unknown>;
      for (const key of Object.keys(record)) this.addEntry(map, this.intern(key), this.shallow(record[key]));
    } else {
      for (const [key, value] of source as Map<unknown, unknown>) {
        const converted = typeof key === "string" ? this.intern(key) : this.shallow(key);
        if (map.find(converted) !== 0) throw new UsageError("Cannot convert a Map in which two keys become equal");
        this.addEntry(map, converted, this.shallow(value));
      }
    }
    pay(this.machine, CONTAINER_WORK + map.size * ENTRY_WORK);
  }
}

export function ownReference<T extends FunctionRef | ModuleRef>(machine: Machine, reference: T): T {
  const module = reference instanceof FunctionRef ? reference.module : reference;
  if (machine.image.modules.get(module.name) === module) return reference;
  if (reference === module) throw new RuntimeError("InvalidModuleRef", `Invalid ModuleRef (id=${reference.id})`);
  throw new RuntimeError("InvalidFunctionRef", `Invalid FunctionRef (module_id=${module.id}, id=${reference.id})`);
}
