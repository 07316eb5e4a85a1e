/**
 * Instances of a script's classes, as the host holds them: a plain copy of the public fields, with the methods and
 * accessors of the class added as properties that are not enumerable. Those work on the original.
 */
import { UsageError } from "../../candle/runtime/errors.js";
import { Closure, type Value } from "../../candle/runtime/values/values.js";
import { keyOfText } from "../keys.js";
import { Flag, type JsObject } from "../runtime/objects.js";
import { isHiddenKey } from "../runtime/symbols.js";
import type { Bridge } from "./bridge.js";

type Members = readonly (readonly [key: string, PropertyDescriptor])[];

interface Origin {
  readonly original: JsObject;
  /** The values of the copy's fields when it was made. */
  readonly fields: readonly unknown[];
}

/** With `then`, a copy would pass for a promise. The host's own `JSON.stringify` would call `toJSON` unasked. */
const WITHHELD = ["constructor", "then", "toJSON", "__proto__"];

export class Instances {
  private readonly origins = new WeakMap<object, Origin>();
  /** By prototype. */
  private readonly members = new WeakMap<JsObject, Members>();

  constructor(private readonly bridge: Bridge) {}

  /** Completes the copy of an instance, and gives the number of members that it added. */
  adopt(copy: object, original: JsObject): number {
    const members = this.membersOf(original.proto!);
    this.origins.set(copy, { original, fields: Object.values(copy) });
    for (const [key, member] of members) if (!Object.hasOwn(copy, key)) Object.defineProperty(copy, key, member);
    return members.length;
  }

  /** The instance that an object is a copy of. Once the host has edited the copy, it is only data. */
  originalOf(copy: object): JsObject | undefined {
    const origin = this.origins.get(copy);
    if (origin === undefined) return undefined;
    const { original, fields } = origin;
    const now = Object.values(copy);
    return now.length === fields.length && now.every((value, i) => Object.is(value, fields[i])) ? original : undefined;
  }

  private membersOf(prototype: JsObject): Members {
    if (this.members.has(prototype)) return this.members.get(prototype)!;
    const members = new Map<string, PropertyDescriptor>();
    for (let above: JsObject | null = prototype; above?.proto && !(above.flags & Flag.Builtin); above = above.proto) {
      for (const [key, value] of Object.entries(above.props)) {
        if (members.has(key) || WITHHELD.includes(key) || isHiddenKey(key)) continue;
        const { getter, setter } = above.descriptors?.get(keyOfText(key)) ?? {};
        const [method, get, set] = [value, getter, setter].map((fn) => this.onOriginal(fn));
        if (method) members.set(key, { value: method, writable: true, configurable: true });
        else if (get || set) members.set(key, { get, set, configurable: true } as PropertyDescriptor);
      }
    }
    this.members.set(prototype, [...members]);
    return this.members.get(prototype)!;
  }

  private onOriginal(fn: Value | undefined): ((this: object, ...args: unknown[]) => unknown) | undefined {
    if (!(fn instanceof Closure)) return undefined;
    const { origins, bridge } = this;
    return function (...args) {
      const origin = origins.get(this);
      if (origin === undefined) throw new UsageError("A method of a script's class must be called on its instance");
      return bridge.calls.call(fn, origin.original, args);
    };
  }
}
