/**
 * How Candle values are represented. Null, Bool and numbers are JavaScript's own, and an Array is a plain array.
 *
 * Compiled code tells objects apart by a field that only one kind has: `length` (Array), `size` (Map), `scalars`
 * (String), `errorType` (Error), `bytes` (Buffer), `isClosure`, `fn` (Closure and FunctionRef) and `captures` (FunctionRef).
 */
import type { Constant } from "../../format/instructions.js";
import { OBJECT_KINDS, type ObjectKind, VALUE_TYPES, type ValueType } from "../../format/types.js";
import type { ObjectRef } from "../host/object-ref.js";
import type { NativeType } from "../host/plugin.js";
import { API_VERSION, type ApiVersion } from "./equality.js";
import { FunctionRef, ModuleRef, TOP_LEVEL } from "./functions.js";
import { MapObject } from "./map.js";

export { API_VERSION, ApiVersion, compare, equal, equalsItself, untagged } from "./equality.js";

export type HeapObject = Value[] | MapObject | StringObject | ErrorObject | BufferObject | Closure | NativeObject;

/** A number is always finite. It may be -0, which bytecode cannot tell from 0. */
export type Value = null | boolean | number | ApiVersion | Char | ModuleRef | FunctionRef | HeapObject;

/** One Unicode scalar. Chars are interned, so `===` compares them. */
export class Char {
  private static readonly pages = new Array<Char[]>(0x1100);

  private constructor(readonly codePoint: number) {}

  /** @internal */
  static of(codePoint: number): Char {
    return (Char.pages[codePoint >> 8] ?? Char.newPage(codePoint >> 8))[codePoint & 255]!;
  }

  private static newPage(page: number): Char[] {
    Char.pages[page] = Array.from({ length: 256 }, (_, i) => new Char(page * 256 + i));
    return Char.pages[page];
  }

  toString(): string {
    return String.fromCodePoint(this.codePoint);
  }
}

export class StringObject {
  /** How the host sees it, once it has. Strings cross to plugins too often for a WeakMap. */
  reference: ObjectRef | null = null;
  /** The number of the last marking that reached it: see `Marker`. */
  mark = 0;

  /** `joined` marks a concatenation whose text has not been read yet, so the engine may not have copied it. */
  constructor(
    readonly text: string,
    readonly scalars: number,
    public joined: boolean,
  ) {}

  /** `text` must be well-formed. */
  static of(text: string): StringObject {
    let scalars = text.length;
    if (/[\ud800-\udbff]/.test(text)) {
      for (let i = 0; i < text.length; i++) if ((text.charCodeAt(i) & 0xfc00) === 0xd800) scalars--;
    }
    return new StringObject(text, scalars, false);
  }
}

export class ErrorObject {
  /** See `attachmentOf`. The Error that a Pcall makes has the attachment of the one that was raised. */
  attached: Value = null;
  /** Where it was first raised, as in `Machine.trace`. Known once a Pcall has caught it. */
  origin: readonly (FunctionRef | number)[] | null = null;

  /** `message` is not `joined`. Only its text matters, since `ErrorMessage` makes a new String. */
  constructor(
    readonly errorType: string,
    readonly message: StringObject,
  ) {}
}

export class BufferObject {
  constructor(readonly bytes: Uint8Array) {}
}

export class Closure {
  /** It is on the prototype. Compiled code tests for it, which is faster than `instanceof`. */
  declare readonly isClosure: true;
  /** See `attachmentOf`. */
  attached: Value = null;
  /** The number of the last marking that reached it: see `Marker`. */
  mark = 0;

  /** The first three captures are fields, so that most closures are one allocation. */
  constructor(
    readonly fn: FunctionRef,
    public c0: Value,
    public c1: Value,
    public c2: Value,
    public rest: Value[] | null,
  ) {}

  static of(fn: FunctionRef, captures: readonly Value[]): Closure {
    const rest = captures.length > 3 ? captures.slice(3) : null;
    return new Closure(fn, captures[0] ?? null, captures[1] ?? null, captures[2] ?? null, rest);
  }
}

Object.assign(Closure.prototype, { isClosure: true });

/** A FunctionRef is called like a Closure whose captures are all Null. */
export type Callable = Closure | FunctionRef;

export function captureOf(callee: Callable, index: number): Value {
  if (index < 3) return index === 0 ? callee.c0 : index === 1 ? callee.c1 : callee.c2;
  return callee.rest === null ? null : callee.rest[index - 3]!;
}

export function capturesOf(closure: Closure): Value[] {
  return Array.from({ length: closure.fn.captures }, (_, i) => captureOf(closure, i));
}

export class NativeObject {
  /** The number of the last marking that reached it: see `Marker`. */
  mark = 0;

  constructor(
    readonly type: NativeType,
    public data: unknown,
  ) {
    // Each subclass has fields of its own, so `expectChanges` could not reach them all.
    this.mark = -1;
  }
}

/**
 * Changes the fields of a sample object that will change in others of its class. V8 takes a field for a constant until
 * then, and throws away all optimised code that has used it: so it had best be now, before there is any.
 */
export function expectChanges<T extends object>(sample: T, changes: Partial<T>): void {
  Object.assign(sample, changes);
}

const sampleFunction = new FunctionRef(TOP_LEVEL, 0, { name: "", entry: 0, parameters: 0, captures: 0 });
expectChanges(new StringObject("", 0, false), { mark: 1, joined: true });
// V8 also throws code away when a field that has held only objects is first given a number.
for (const capture of [null, 0]) {
  expectChanges(new Closure(sampleFunction, capture, capture, capture, null), { mark: 1, attached: [] });
}

/** The objects that can have an attachment. An Array has the field only once something is attached. */
export type Attachable = (Value[] & { attached?: Value }) | Closure | ErrorObject;

/**
 * One value that a direct function has attached to an Array, a Closure or an Error, or Null. Bytecode cannot see it,
 * but it is kept alive and saved with its owner.
 */
export function attachmentOf(object: HeapObject): Value {
  return (object as Attachable).attached ?? null;
}

/** What `ObjectType` gives, or -1 for a value that is not an object. */
export function kindTag(value: Value): number {
  if (typeof value !== "object" || value === null) return -1;
  if (Array.isArray(value)) return 0;
  if (value instanceof StringObject) return 2;
  if (value instanceof MapObject) return 1;
  if (value instanceof Closure) return 5;
  if (value instanceof ErrorObject) return 3;
  if (value instanceof BufferObject) return 4;
  if (value instanceof NativeObject) return 6;
  value satisfies ApiVersion | Char | ModuleRef | FunctionRef;
  return -1;
}

/** What `Type` gives. */
export function typeTag(value: Value): number {
  if (typeof value === "number") return (value & 255) === value ? 1 : 2;
  if (typeof value === "boolean") return 3;
  if (value === null) return 0;
  if (value instanceof Char) return 4;
  if (value instanceof FunctionRef) return 6;
  if (value instanceof ModuleRef) return 5;
  return value === API_VERSION ? 2 : 7;
}

export function isObject(value: Value): value is HeapObject {
  return typeTag(value) === 7;
}

export function typeOf(value: Value): ValueType {
  return VALUE_TYPES[typeTag(value)]!;
}

export function kindOf(object: HeapObject): ObjectKind {
  return OBJECT_KINDS[kindTag(object)]!;
}

export function constantValue({ type, value }: Constant): Value {
  if (type === "Char") return Char.of(value);
  return value === 0 ? 0 : value;
}
