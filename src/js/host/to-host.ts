/** Copies a script's values out as plain data, with their cycles and shared parts, to any depth. */
import { MemoryLimit, UsageError } from "../../candle/runtime/errors.js";
import {
  CONTAINER_WORK,
  ELEMENT_WORK,
  ENTRY_WORK,
  override,
  pay,
  readText,
} from "../../candle/runtime/host/boundary.js";
import { Copies } from "../../candle/runtime/host/copies.js";
import { CHARACTER_SIZE, ELEMENT_SIZE } from "../../candle/runtime/memory/sizes.js";
import { Closure, StringObject, type Value } from "../../candle/runtime/values/values.js";
import { keyOfText } from "../keys.js";
import { Collection, MAP, SET } from "../natives/collections.js";
import { timeOf } from "../natives/dates.js";
import { bufferIn } from "../natives/typed-arrays.js";
import { builtinName } from "../runtime/missing.js";
import { Attribute, Flag, JsObject, PLAIN } from "../runtime/objects.js";
import { isHiddenKey, JsSymbol } from "../runtime/symbols.js";
import { TypedArrayObject } from "../runtime/typed-arrays.js";
import { describe, HOLE, INFINITY, MINUS_INFINITY, NAN, NULL } from "../runtime/values.js";
import type { Bridge } from "./bridge.js";
import { errorForValue, isErrorObject } from "./errors.js";
import { PROMISE_STATE, stateOf } from "./event-loop.js";
import { HostObject } from "./host-objects.js";
import { Instances } from "./instances.js";

type Copy = unknown[] | Record<string, unknown> | Map<unknown, unknown> | Set<unknown>;

export class ScriptExporter {
  /** Most values are one flat object, so the first is kept here, and `copies` is made only for a second. */
  private first: JsObject | undefined = undefined;
  private firstCopy: Record<string, unknown> | undefined = undefined;
  /** Only arrays, collections and plain objects, which are filled later. */
  private copies: Copies<object, Copy> | undefined = undefined;
  /** The copies that were whole when they were made. */
  private others: Map<object, unknown> | undefined = undefined;
  /** Of text, typed arrays and methods. Many of those can share their memory in the script, but not in the host. */
  private bytes = 0;
  /** All the getters that one copy runs share one time limit. */
  private deadline: number | undefined = undefined;
  /** What those getters gave. The script has let go of it, but this copy has not, so it must still count. */
  private gotten: Value[] | undefined = undefined;

  constructor(private readonly bridge: Bridge) {}

  value(value: Value): unknown {
    let copy: unknown;
    if (this.first === undefined && this.copies === undefined && value instanceof JsObject && this.isRecord(value)) {
      this.first = value;
      copy = this.firstCopy = {};
      this.fillObject(this.firstCopy, value);
    } else copy = this.shallow(value, null);
    this.copies?.fillAll(this);
    return copy;
  }

  /** An object's own properties, even if it is an error. */
  properties(object: JsObject): unknown {
    const copy = this.later(object, {});
    this.copies!.fillAll(this);
    return copy;
  }

  fill(source: object, copy: Copy): void {
    if (Array.isArray(source)) this.fillArray(copy as unknown[], source);
    else if (source instanceof Collection) this.fillCollection(copy, source);
    else this.fillObject(copy as Record<string, unknown>, source as JsObject);
  }

  /** Leaves a new array or object empty. `owner` is the `this` of a function. */
  private shallow(value: Value, owner: Value): unknown {
    if (typeof value === "number") return value + 0;
    if (typeof value === "boolean") return value;
    if (value === null) return undefined;
    if (value instanceof StringObject) return this.text(value);
    if (value instanceof JsObject) return this.copies?.get(value) ?? this.object(value);
    if (Array.isArray(value)) return this.copies?.get(value) ?? this.later(value, []);
    if (value instanceof Closure) return this.bridge.functionToHost(value, owner);
    if (value === NULL) return null;
    if (value === NAN) return Number.NaN;
    if (value === INFINITY || value === MINUS_INFINITY) return (value === INFINITY ? 1 : -1) / 0;
    if (value === HOLE) return undefined;
    throw new UsageError(`A script cannot give the host ${value instanceof JsSymbol ? "a symbol" : "this value"}`);
  }

  private later(source: object, copy: Copy): Copy {
    this.copies ??= new Copies();
    return this.copies.add(source, copy);
  }

  private count(bytes: number): void {
    const { machine, vm } = this.bridge;
    this.bytes += bytes;
    if (vm.scheduler.isWithinLimit(this.bytes)) return;
    throw override(
      machine,
      new MemoryLimit(
        `A copy of the script's data would take more than its limit of ${vm.scheduler.memoryLimit} bytes`,
      ),
    );
  }

  /** A quick test that most plain objects pass. */
  private isRecord({ proto, type, props }: JsObject): boolean {
    return proto === this.bridge.objectPrototype && type === PLAIN && props[PROMISE_STATE] === undefined;
  }

  private object(object: JsObject): unknown {
    if (object === this.first) return this.firstCopy;
    if (this.isRecord(object)) return this.later(object, {});
    if (object instanceof HostObject) return object.target;
    if (object.type === MAP || object.type === SET)
      return this.later(object, object.type === MAP ? new Map() : new Set());
    this.others ??= new Map();
    const special = this.others.get(object) ?? this.special(object);
    if (special === undefined) return this.later(object, {});
    this.others.set(object, special);
    return special;
  }

  /** The copy of an object of a built-in class. Any other object gives undefined. */
  private special(object: JsObject): unknown {
    const { machine } = this.bridge;
    if (isErrorObject(object)) return errorForValue(machine, object, describe(machine, object));
    const state = stateOf(object);
    if (state) return this.bridge.promiseToHost(state, this.bridge.vm.scheduler.deadlineFromNow());
    const time = timeOf(object);
    if (time !== undefined) return new Date(time);
    const bytes = object instanceof TypedArrayObject ? object.elements : bufferIn(object)?.bytes;
    if (bytes) {
      this.count(bytes.byteLength);
      pay(machine, bytes.byteLength);
      return object instanceof TypedArrayObject ? bytes.slice() : bytes.slice().buffer;
    }
    // All that it holds would be in private fields, and a copy would be an empty object.
    for (let above = object.proto; above?.proto; above = above.proto) {
      const name = builtinName(above)?.replace(".prototype", "");
      if (name && name !== "Error")
        throw new UsageError(`A script cannot give the host an instance of ${name}; turn it into plain data first`);
    }
    return undefined;
  }

  private fillArray(copy: unknown[], source: readonly Value[]): void {
    pay(this.bridge.machine, CONTAINER_WORK + source.length * ELEMENT_WORK);
    for (let i = 0; i < source.length; i++) {
      const element = source[i]!;
      if (element === HOLE) copy.length++;
      else copy.push(this.shallow(element, null));
    }
  }

  private fillCollection(copy: Copy, source: Collection): void {
    pay(this.bridge.machine, CONTAINER_WORK + source.table.size * ENTRY_WORK);
    source.forEachEntry((key, value) => {
      if (copy instanceof Set) copy.add(this.shallow(key, null));
      else if (copy instanceof Map) copy.set(this.shallow(key, null), this.shallow(value, null));
    });
  }

  private fillObject(copy: Record<string, unknown>, source: JsObject): void {
    const { props } = source;
    const isOrdinary = source.descriptors === null && !(source.flags & Flag.Prototype);
    let count = 0;
    for (const key in props) {
      const value = props[key];
      count++;
      // Assigning to `__proto__` would set the copy's prototype.
      if (!isOrdinary || isHiddenKey(key) || key === "__proto__") this.copyWithCare(copy, source, key);
      else if (typeof value === "number") copy[key] = value + 0;
      else copy[key] = value instanceof StringObject ? this.text(value) : this.property(source, key, value!);
    }
    const { bridge } = this;
    pay(bridge.machine, CONTAINER_WORK + count * ENTRY_WORK);
    if (source.proto === bridge.objectPrototype || source.proto === null || isErrorObject(source)) return;
    bridge.instances ??= new Instances(bridge);
    const members = bridge.instances.adopt(copy, source);
    this.count(members * ELEMENT_SIZE);
    pay(bridge.machine, members * ENTRY_WORK);
  }

  private copyWithCare(copy: object, source: JsObject, key: string): void {
    if (isHiddenKey(key) || !source.hasOwn(key) || !(source.attributesOf(keyOfText(key)) & Attribute.Enumerable))
      return;
    const value = this.property(source, key, source.props[key] ?? this.get(source, key));
    Object.defineProperty(copy, key, { value, writable: true, enumerable: true, configurable: true });
  }

  private property(owner: JsObject, key: string, value: Value): unknown {
    // Awaiting such a copy would hand the script a wait that no limit covers.
    if (key !== "then" || !(value instanceof Closure)) return this.shallow(value, owner);
    throw new UsageError("A script cannot give the host an object with a then method; use a promise");
  }

  private text(string: StringObject): string {
    this.count(string.text.length * CHARACTER_SIZE);
    return readText(this.bridge.machine, string);
  }

  private get(object: JsObject, key: string): Value {
    const getter = object.descriptors?.get(keyOfText(key))?.getter;
    if (!(getter instanceof Closure)) return null;
    this.deadline ??= this.bridge.vm.scheduler.deadlineFromNow();
    const { machine, calls } = this.bridge;
    this.gotten ??= [];
    machine.pinned ??= new Map();
    machine.pinned.set(this.gotten, 1);
    try {
      this.gotten.push(calls.callGetter(getter, object, this.deadline));
    } finally {
      machine.pinned.delete(this.gotten);
    }
    return this.gotten.at(-1)!;
  }
}
