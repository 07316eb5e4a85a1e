/** Copies the host's data into a script, with its cycles and shared parts, to any depth. */

import { UsageError } from "../../candle/runtime/errors.js";
import { CONTAINER_WORK, ELEMENT_WORK, ENTRY_WORK, inNative, pay } from "../../candle/runtime/host/boundary.js";
import { Copies } from "../../candle/runtime/host/copies.js";
import { Allocator } from "../../candle/runtime/host/importer.js";
import { builtInKind, classNameOf, isPlain, isPromise } from "../../candle/runtime/host/realms.js";
import {
  ARRAY_SIZE,
  BUFFER_SIZE,
  closureSize,
  ELEMENT_SIZE,
  MAX_BUFFER_BYTES,
  MAX_CHARACTERS,
  MAX_ELEMENTS,
  MAX_ENTRIES,
  stringSize,
} from "../../candle/runtime/memory/sizes.js";
import { newArray } from "../../candle/runtime/values/elements.js";
import { detached } from "../../candle/runtime/values/text.js";
import { BufferObject, type HeapObject, StringObject, type Value } from "../../candle/runtime/values/values.js";
import { PROMISE_SIZE } from "../../candle/vm/task-list.js";
import { Collection, MAP, SET } from "../natives/collections.js";
import { DATE_TIME } from "../natives/dates.js";
import { Attribute, JsObject, OBJECT_SIZE, plainObject, propertySize } from "../runtime/objects.js";
import { ERROR_BRAND } from "../runtime/operations/control.js";
import { isHiddenKey } from "../runtime/symbols.js";
import { ARRAY_BUFFER, ELEMENT_TYPES, type Elements, TypedArrayObject, viewOf } from "../runtime/typed-arrays.js";
import { fromNumber, HOLE, NULL } from "../runtime/values.js";
import type { Bridge } from "./bridge.js";
import { hostCauses, isErrorObject, ScriptError } from "./errors.js";
import { type Inbox, PROMISE_STATE, Status, stateOf } from "./event-loop.js";
import type { AnyFunction } from "./host-functions.js";
import { builtinPrototype } from "./library.js";
import { prototypeForGiven } from "./stand-ins.js";

/** The value of a primitive other than a string. Anything else gives undefined. */
export function scalarToScript(input: unknown): Value | undefined {
  if (typeof input === "number") return fromNumber(input + 0);
  if (typeof input === "boolean") return input;
  return input === undefined ? null : input === null ? NULL : undefined;
}

export class ScriptImporter extends Allocator {
  /** Where the host's promises go. Without one, they go to the task that is running. */
  inbox: Inbox | undefined = undefined;
  /** Whether getters and setters stay so. That is for what a script is given to keep, and not for arguments. */
  keepsAccessors = false;
  /** Most values are one flat object, so the first is kept here, and `copies` is made only for a second. */
  private first: object | undefined = undefined;
  private firstCopy: JsObject | null = null;
  private copies: Copies<object, HeapObject> | undefined = undefined;

  /** `results` comes to hold each result, so that it counts as live while the rest are made. */
  constructor(
    private readonly bridge: Bridge,
    private readonly results: Value[],
  ) {
    super(bridge.machine, results);
  }

  /** Puts the value at this index of the results, and gives it. */
  convert(input: unknown, index: number): Value {
    const { results } = this;
    if (this.first === undefined && this.copies === undefined && this.isRecord(input)) {
      this.first = input;
      this.firstCopy = this.made(this.newObject());
      results[index] = this.firstCopy;
      this.fillObject(this.firstCopy, input);
    } else results[index] = this.shallow(input, undefined);
    this.finish();
    return results[index]!;
  }

  /** A quick test that most plain objects pass. */
  private isRecord(input: unknown): input is object {
    if (typeof input !== "object" || input === null || Object.getPrototypeOf(input) !== Object.prototype) return false;
    return this.bridge.instances?.originalOf(input) === undefined;
  }

  fill(source: object, copy: HeapObject): void {
    if (Array.isArray(copy)) this.fillArray(copy, source as unknown[]);
    else if (copy instanceof Collection) this.fillCollection(copy, source as Map<unknown, unknown> | Set<unknown>);
    else if (copy instanceof JsObject && copy.proto === this.bridge.objectPrototype && !stateOf(copy))
      this.fillObject(copy, source);
    else if (isErrorObject(copy)) for (const key of harmlessKeys(source)) this.copyProperty(copy, source, key);
  }

  /** Gives `object` the property that `source` has under this key. */
  copyProperty(object: JsObject, source: object, key: string): void {
    // Such a key would stand for a symbol or a private field.
    if (isHiddenKey(key))
      throw new UsageError("Cannot give a script a key that starts with the noncharacters U+FDD0 U+FDD1");
    const { get, set } = (this.keepsAccessors && Object.getOwnPropertyDescriptor(source, key)) || NO_ACCESSORS;
    if (get || set) {
      object.put(key, this.shallow(get, source), Attribute.Accessor | Attribute.Enumerable, this.shallow(set, source));
    } else object.props[key] = this.shallow((source as Record<string, unknown>)[key], source);
    this.claim(propertySize(key));
  }

  finish(): void {
    this.copies?.fillAll(this);
  }

  /** Leaves a new array or object empty. */
  private shallow(input: unknown, owner: unknown): Value {
    if (typeof input === "string") return this.string(input);
    const scalar = scalarToScript(input);
    if (scalar !== undefined) return scalar;
    if (typeof input === "function") {
      this.claim(closureSize(1) + OBJECT_SIZE);
      return this.bridge.functionToScript(input as AnyFunction, owner);
    }
    if (typeof input !== "object") throw new UsageError(`Cannot give a script a ${typeof input}`);
    if (input === this.first) return this.firstCopy;
    const original = this.bridge.instances?.originalOf(input!);
    if (original) return original;
    this.copies ??= new Copies();
    return this.copies.get(input!) ?? this.copies.add(input!, this.made(this.emptyCopy(input!)));
  }

  private made<T extends HeapObject>(object: T): T {
    const { collector } = this.machine;
    if (collector !== null && collector.idOf(object) === undefined) collector.allocated(object);
    return object;
  }

  private string(text: string): StringObject {
    const { length } = text;
    this.checkCeiling(length, MAX_CHARACTERS, "A string's length");
    this.claim(stringSize(length));
    pay(this.machine, length);
    return this.made(new StringObject(detached(text), length, false));
  }

  private newObject(prototype = this.bridge.objectPrototype): JsObject {
    this.claim(OBJECT_SIZE);
    return plainObject(prototype);
  }

  private emptyCopy(input: object): HeapObject {
    if (Array.isArray(input)) {
      this.checkCeiling(input.length, MAX_ELEMENTS, "An array's length");
      this.claim(ARRAY_SIZE + input.length * ELEMENT_SIZE);
      return newArray();
    }
    if (isPlain(input)) return this.newObject();
    const instance = this.bridge.classes.objectFor(input);
    if (instance) {
      this.claim(OBJECT_SIZE);
      return instance;
    }
    if (isPromise(input)) return this.promise(input);
    const kind = builtInKind(input);
    if (kind === "Error") return this.error(input as Error);
    if (kind === "Map" || kind === "Set") {
      const collection = new Collection(kind === "Map" ? MAP : SET, prototypeForGiven(this.machine, kind));
      this.claim(collection.ownSize());
      return collection;
    }
    if (kind === "Date") return this.date(input as Date);
    if (kind === "ArrayBuffer") return this.arrayBuffer(input as ArrayBuffer);
    const typedKind = ELEMENT_TYPES.findIndex(({ name }) => name === kind);
    if (typedKind >= 0) return this.typedArray(typedKind, input as Elements);
    const advice = "list its class in the option classes, or pass plain data";
    throw new UsageError(`Cannot give a script an instance of ${classNameOf(input)}; ${advice}`);
  }

  /** It has the name, the message and the enumerable properties, but never the host's stack. */
  private error(input: Error): JsObject {
    const name = String(input.name);
    const own = name.endsWith("Error") ? builtinPrototype(this.machine, name) : undefined;
    const error = this.newObject(own ?? prototypeForGiven(this.machine, "Error"));
    error.put(ERROR_BRAND, true, Attribute.Default);
    error.put("message", this.string(String(input.message)), Attribute.Hidden);
    if (own === undefined) error.put("name", this.string(name), Attribute.Hidden);
    hostCauses.set(error, input);
    return error;
  }

  private typedArray(kind: number, input: Elements): JsObject {
    const prototype = prototypeForGiven(this.machine, ELEMENT_TYPES[kind]!.name);
    const buffer = this.buffer(new Uint8Array(input.buffer, input.byteOffset, input.byteLength));
    return new TypedArrayObject(buffer, prototype, viewOf(kind, buffer, 0, input.length));
  }

  private arrayBuffer(input: ArrayBuffer): JsObject {
    const prototype = prototypeForGiven(this.machine, "ArrayBuffer");
    return new JsObject(ARRAY_BUFFER, this.buffer(new Uint8Array(input)), prototype);
  }

  /** It also counts the object that will hold the Buffer. */
  private buffer(bytes: Uint8Array): BufferObject {
    this.checkCeiling(bytes.length, MAX_BUFFER_BYTES, "A buffer's size");
    this.claim(BUFFER_SIZE + 2 * OBJECT_SIZE + bytes.length);
    pay(this.machine, bytes.length);
    return this.made(new BufferObject(bytes.slice()));
  }

  private date(input: Date): JsObject {
    const date = this.newObject(prototypeForGiven(this.machine, "Date"));
    date.props[DATE_TIME] = fromNumber(input.getTime());
    return date;
  }

  /** A script that has not linked Promise has no way to use one, so any object will do. */
  private promise(input: PromiseLike<unknown>): JsObject {
    const { bridge } = this;
    const promise = this.newObject(builtinPrototype(this.machine, "Promise"));
    const state = this.newObject();
    this.claim(PROMISE_SIZE);
    Object.assign(state.props, { status: Status.Pending, value: null, reactions: null, isHandled: false, promise });
    promise.props[PROMISE_STATE] = state;
    this.inbox ??= bridge.currentInbox();
    this.inbox.expect(state, input, (outcome) => bridge.toScript(outcome));
    return promise;
  }

  private fillArray(array: Value[], source: readonly unknown[]): void {
    const { length } = source;
    for (let i = 0; i < length; i++) {
      const element = source[i];
      array.push(element === undefined && !(i in source) ? HOLE : this.shallow(element, undefined));
    }
    pay(this.machine, CONTAINER_WORK + length * ELEMENT_WORK);
  }

  private fillCollection(collection: Collection, source: Map<unknown, unknown> | Set<unknown>): void {
    const { machine } = this;
    const { fuelUsed } = machine;
    this.checkCeiling(source.size, MAX_ENTRIES, "A collection's size");
    for (const [givenKey, value] of source.entries()) {
      const key = this.shallow(givenKey, undefined);
      collection.set(machine, key, collection.type === SET ? key : this.shallow(value, undefined));
      // `set` has counted the entry, and this meets the limit.
      this.claim(0);
    }
    // `set` also charges for hashing, which is not the script's work if the host began the call.
    if (!inNative(machine)) machine.setFuelUsed(fuelUsed);
    pay(machine, CONTAINER_WORK + source.size * ENTRY_WORK);
  }

  private fillObject(object: JsObject, source: object): void {
    const { props } = object;
    let count = 0;
    let bytes = 0;
    for (const key in source) {
      if (!hasOwnProperty.call(source, key)) continue;
      count++;
      if (this.keepsAccessors || isHiddenKey(key)) this.copyProperty(object, source, key);
      else {
        const value = (source as Record<string, unknown>)[key];
        if (typeof value === "number") props[key] = fromNumber(value + 0);
        else props[key] = typeof value === "string" ? this.string(value) : this.shallow(value, source);
        bytes += propertySize(key);
      }
    }
    this.claim(bytes);
    pay(this.machine, CONTAINER_WORK + count * ENTRY_WORK);
  }
}

/** Inside `for…in` the engine makes this test for nothing, unlike `Object.hasOwn`. */
// biome-ignore lint/suspicious/noShadowRestrictedNames: it is that very function
const { hasOwnProperty } = Object.prototype;

const NO_ACCESSORS: PropertyDescriptor = {};

/** Of an error's properties, those such as `code`. Objects are left out: libraries hang requests and sockets on errors. */
function harmlessKeys(error: object): string[] {
  const isHarmless = ([key, value]: [string, unknown]): boolean =>
    key !== "stack" && ["string", "number", "boolean"].includes(typeof value);
  return error instanceof ScriptError
    ? []
    : Object.entries(error)
        .filter(isHarmless)
        .map(([key]) => key);
}
