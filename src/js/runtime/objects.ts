/**
 * A script's objects. Their properties are the properties of a host object that inherits nothing from the host, so the
 * engine's own hidden classes and inline caches serve compiled code, and keys come in JavaScript's order.
 */
import { DirectObject, type DirectType } from "../../candle/runtime/host/direct.js";
import { CHARACTER_SIZE } from "../../candle/runtime/memory/sizes.js";
import { expectChanges, StringObject, type Value } from "../../candle/runtime/values/values.js";
import { type Key, keyOfText } from "../keys.js";
import { COMMON_SHAPE, type Heir, NO_PROPERTIES, type Props, SHAPE, shapeFor } from "./shapes.js";
import { isHiddenKey } from "./symbols.js";

/** What makes an object other than ordinary. With no flag set, any property that it has can simply be overwritten. */
export const enum Flag {
  HasAccessor = 1,
  HasReadOnly = 2,
  /** Not extensible. */
  Closed = 4,
  Sealed = 8,
  Frozen = 16,
  /** Something inherits from it. Its `props` then inherit from those of its own prototype. */
  Prototype = 32,
  /** A built-in, whose `builtinName` says which. Its properties can be added to, but not changed. */
  Builtin = 64,
  /** It holds the properties of a function that `new` can call. */
  Constructor = 128,
  /** It has integer keys that are not in `props`, as a typed array does. */
  Indexed = 256,
  /** It has no prototype, or inherits from a built-in other than `Object.prototype`, which may lack some member. */
  UnusualAncestry = 512,
  /** It is a built-in that has been given a name which `for...in` visits. */
  Extended = 1024,
}

export const enum Attribute {
  Enumerable = 1,
  Writable = 2,
  Configurable = 4,
  /** Of a property made by assignment. */
  Default = 7,
  /** Of a method. */
  Hidden = 6,
  Accessor = 8,
}

export interface Descriptor {
  readonly attributes: number;
  readonly getter: Value;
  readonly setter: Value;
}

/** The attributes of an object's properties, for each whose attributes are not the default ones. */
class Descriptors extends Map<Key, Descriptor> {
  /** Many objects have it, so one that needs others makes a copy first. */
  isShared = false;
}

function sharedDescriptors(key: Key, attributes: number): Descriptors {
  const descriptors = new Descriptors([[key, { attributes, getter: null, setter: null }]]);
  descriptors.isShared = true;
  return descriptors;
}

/** Every error and every RegExp starts with one such property. A table for each would take longer than all the rest. */
const ERROR_DESCRIPTORS = sharedDescriptors("message", Attribute.Hidden);
export const REGEXP_DESCRIPTORS = sharedDescriptors("lastIndex", Attribute.Writable);

export const OBJECT_SIZE = 112;
export const PROPERTY_SIZE = 48;
/** What an object counts for besides, once something inherits from it: its `heir`, and the engine's hidden classes. */
export const PROTOTYPE_SIZE = 768;
const DESCRIPTOR_SIZE = 96;
/** A key of up to this length is covered by `PROPERTY_SIZE`. */
const SHORT_KEY = 16;
/** The engine keeps integer keys below about this in a flat table, with room for all the ones between. */
const DENSE_KEYS = 5000;
const DENSE_KEY_SIZE = 8;

/** The longest chain of prototypes. Searching one costs no fuel. */
export const MAX_PROTOTYPE_DEPTH = 64;

/** What one more property counts for against the memory limit. An integer key counts for the gap below it too. */
export function propertySize(key: Key, gap = 0): number {
  if (typeof key === "number") return PROPERTY_SIZE + Math.min(gap, DENSE_KEYS) * DENSE_KEY_SIZE;
  return key.length > SHORT_KEY ? PROPERTY_SIZE + key.length * CHARACTER_SIZE : PROPERTY_SIZE;
}

/** Declares a kind of object. It must also be among the plugin's `nativeTypes`, for snapshots. */
export function objectType(name: string, create?: () => JsObject): DirectType {
  const type: DirectType = { name: `js.${name}`, create: create ?? (() => new JsObject(type, null, null)) };
  return type;
}

/** `data` is the constructor that `new` made it for, if any. */
export const PLAIN = objectType("Object", () => plainObject(null));
/** These three are the attachment of an Array or a Closure, which is their `data`, and hold its named properties. */
export const ARRAY_COMPANION = objectType("Array");
export const ARGUMENTS_COMPANION = objectType("Arguments");
export const FUNCTION_COMPANION = objectType("Function");

/** The flags of a new object with this prototype. */
export function flagsUnder(proto: JsObject | null): number {
  const isUsual = proto !== null && (proto.proto === null || !(proto.flags & (Flag.Builtin | Flag.UnusualAncestry)));
  return isUsual ? 0 : Flag.UnusualAncestry;
}

export class JsObject extends DirectObject {
  declare data: Value;
  readonly props: Props;
  flags: number;
  /** What serves for a name that `props` lacks: its prototype's `heir`, or nothing if it has an accessor of its own. */
  inherited: Readonly<Props>;
  descriptors: Descriptors | null = null;
  /**
   * Of a prototype: a host object that inherits all that an instance does. The engine takes what it finds on a host
   * prototype for a constant, so a method that is read through this costs compiled code one check.
   */
  heir: Heir | null = null;
  /** Of a prototype: its accessors by key, and through a host prototype those that it inherits. */
  declare accessors: Record<Key, Descriptor | undefined> | undefined;

  /** `proto` must have been through `becomePrototype`. */
  constructor(
    type: DirectType,
    data: Value,
    public proto: JsObject | null,
    props = new (proto?.heir?.[SHAPE] ?? COMMON_SHAPE)(),
  ) {
    super(type, data);
    this.props = props;
    this.flags = flagsUnder(proto);
    this.inherited = proto?.heir ?? NO_PROPERTIES;
  }

  /** `proto` must have been through `becomePrototype`. The caller sees to `Flag.UnusualAncestry`. */
  inheritFrom(proto: JsObject | null): void {
    this.proto = proto;
    this.inherited = proto === null || this.flags & Flag.HasAccessor ? NO_PROPERTIES : proto.heir!;
  }

  hasOwn(key: Key): boolean {
    // Reading is faster than asking, and tells as much where nothing is inherited and no property is an accessor.
    if (this.flags & (Flag.Prototype | Flag.HasAccessor)) return Object.hasOwn(this.props, key);
    return this.props[key] !== undefined;
  }

  /** Of a property that it has. */
  attributesOf(key: Key): number {
    const attributes = this.descriptors?.get(key)?.attributes ?? Attribute.Default;
    if (this.flags & Flag.Frozen) return attributes & ~(Attribute.Configurable | Attribute.Writable);
    return this.flags & Flag.Sealed ? attributes & ~Attribute.Configurable : attributes;
  }

  /** Adds or replaces a property, with no checks. For an accessor, `value` is the getter. */
  put(key: Key, value: Value, attributes: number, setter: Value = null): void {
    const isAccessor = (attributes & Attribute.Accessor) !== 0;
    this.props[key] = isAccessor ? undefined : value;
    if (this.accessors && !isAccessor) delete this.accessors[key];
    if (this.flags & Flag.Builtin && attributes & Attribute.Enumerable && !isHiddenKey(key))
      this.flags |= Flag.Extended;
    if (attributes === Attribute.Default) this.forgetAttributes(key);
    else if (isAccessor) this.describeAccessor(key, { attributes, getter: value, setter });
    else this.describeData(key, attributes);
  }

  private describeAccessor(key: Key, descriptor: Descriptor): void {
    this.ownDescriptors().set(key, descriptor);
    if (this.accessors) this.accessors[key] = descriptor;
    this.flags |= Flag.HasAccessor;
    this.inherited = NO_PROPERTIES;
  }

  private describeData(key: Key, attributes: number): void {
    if (!(attributes & Attribute.Writable)) this.flags |= Flag.HasReadOnly;
    if (this.descriptors === null && key === "message" && attributes === Attribute.Hidden) {
      this.descriptors = ERROR_DESCRIPTORS;
    } else if (this.descriptors?.get(key)?.attributes !== attributes) {
      this.ownDescriptors().set(key, { attributes, getter: null, setter: null });
    }
  }

  private forgetAttributes(key: Key): void {
    if (this.descriptors?.has(key)) this.ownDescriptors().delete(key);
  }

  private ownDescriptors(): Descriptors {
    if (this.descriptors === null || this.descriptors.isShared) this.descriptors = new Descriptors(this.descriptors);
    return this.descriptors;
  }

  remove(key: Key): void {
    delete this.props[key];
    delete this.accessors?.[key];
    this.forgetAttributes(key);
  }

  /** Readies it to be inherited from. Gives false if the chain would be too long. */
  becomePrototype(): boolean {
    if (this.flags & Flag.Prototype) return true;
    let depth = 1;
    for (let above = this.proto; above !== null; above = above.proto) if (++depth > MAX_PROTOTYPE_DEPTH) return false;
    this.flags |= Flag.Prototype;
    this.heir = Object.create(this.props, { [SHAPE]: { value: shapeFor(this.props["constructor" as Key]) } }) as Heir;
    this.accessors = new COMMON_SHAPE() as Record<Key, undefined>;
    for (const [key, descriptor] of this.descriptors ?? []) {
      if (descriptor.attributes & Attribute.Accessor) this.accessors[key] = descriptor;
    }
    if (this.proto !== null) this.passOn(this.proto);
    return true;
  }

  /** Makes what inherits from this prototype inherit from `proto` too. */
  private passOn(proto: JsObject): void {
    Object.setPrototypeOf(this.props, proto.props);
    Object.setPrototypeOf(this.accessors, proto.accessors!);
  }

  /** The value that a script knows it by. */
  get owner(): Value {
    const { type } = this;
    return type === FUNCTION_COMPANION || type === ARRAY_COMPANION || type === ARGUMENTS_COMPANION ? this.data : this;
  }

  ownSize(): number {
    let size = OBJECT_SIZE + (this.descriptors?.size ?? 0) * DESCRIPTOR_SIZE;
    if (this.flags & Flag.Prototype) size += PROTOTYPE_SIZE;
    let previous = -1;
    for (const text of Object.keys(this.props)) {
      const key = keyOfText(text);
      if (typeof key !== "number") size += propertySize(key);
      else {
        size += propertySize(key, key < DENSE_KEYS ? key - previous - 1 : 0);
        previous = key;
      }
    }
    return size;
  }

  contents(): (Value | undefined)[] {
    const values = Object.values(this.props);
    values.push(this.proto, this.data);
    for (const { getter, setter } of this.descriptors?.values() ?? []) values.push(getter, setter);
    return values;
  }

  /** The prototype, the data and the flags, and then each property as its key, attributes, value and setter. */
  save(): Value[] {
    const saved: Value[] = [this.proto, this.data, this.flags];
    for (const text of Object.keys(this.props)) {
      const key = keyOfText(text);
      const { attributes = Attribute.Default, getter = null, setter = null } = this.descriptors?.get(key) ?? {};
      saved.push(new StringObject(text, text.length, false), attributes, this.props[key] ?? getter, setter);
    }
    return saved;
  }

  restore(saved: readonly Value[]): void {
    const [proto, data = null, flags] = saved;
    if (typeof flags !== "number" || saved.length % 4 !== 3) throw new Error("An object is damaged");
    if (proto !== null) this.restorePrototype(proto);
    this.data = data;
    if (proto !== null) this.flags &= ~Flag.UnusualAncestry;
    this.flags |= flags & ~(Flag.Prototype | Flag.Indexed);
    this.inheritFrom(this.proto);
    for (let i = 3; i < saved.length; i += 4) {
      const [key, attributes] = [saved[i], saved[i + 1]];
      if (!(key instanceof StringObject) || typeof attributes !== "number") throw new Error("A property is damaged");
      this.put(keyOfText(key.text), saved[i + 2]!, attributes | 0, saved[i + 3]);
    }
  }

  /** Objects are restored in any order, so this may already be a prototype, and `proto` may not have its own yet. */
  private restorePrototype(proto: Value | undefined): void {
    if (!(proto instanceof JsObject && proto.becomePrototype())) throw new Error("An object's prototype is damaged");
    for (let above: JsObject | null = proto; above !== null; above = above.proto) {
      if (above === this) throw new Error("An object inherits from itself");
    }
    this.proto = proto;
    if (this.flags & Flag.Prototype) this.passOn(proto);
  }
}

/** Whether every property of a value was made by assignment, and can be listed, read and replaced as such. */
export function hasOnlyData(value: Value): value is JsObject {
  return value instanceof JsObject && (value.flags & ~Flag.UnusualAncestry) === 0 && value.descriptors === null;
}

class PlainFields {
  mark = 0;
  readonly inherited: Readonly<Props>;

  constructor(
    readonly props: Props,
    readonly proto: JsObject | null,
    readonly flags: number,
    readonly data: Value,
  ) {
    this.inherited = proto === null ? NO_PROPERTIES : proto.heir!;
  }
}

Object.setPrototypeOf(PlainFields.prototype, JsObject.prototype);
Object.assign(PlainFields.prototype, { type: PLAIN, descriptors: null, heir: null });

/**
 * Makes the same as `new JsObject(PLAIN, ...)`. The engine inlines one small constructor where it would not a chain of
 * them, and the fields that seldom change are left on the prototype until they do.
 */
export const PlainObject = PlainFields as unknown as new (
  ...fields: ConstructorParameters<typeof PlainFields>
) => JsObject;

/**
 * An ordinary object. All are made by `PlainObject`, since compiled code that has met a second class tests for both at
 * every access. `proto` must have been through `becomePrototype`.
 */
export function plainObject(proto: JsObject | null, data: Value = null): JsObject {
  return new PlainObject(new (proto === null ? COMMON_SHAPE : proto.heir![SHAPE])(), proto, flagsUnder(proto), data);
}

const sample = new JsObject(PLAIN, null, null);
expectChanges(sample, { flags: 0, data: 0, proto: sample, inherited: sample.props });
expectChanges(plainObject(null), { mark: 1, flags: 1, data: [], proto: sample, inherited: sample.props });
