/**
 * The iterators of arrays, strings and collections. A script sees a cursor as an ordinary iterator, but a loop takes its
 * values directly, with no call and no `{ value, done }` for each.
 */
import type { DirectType } from "../../candle/runtime/host/direct.js";
import type { Machine } from "../../candle/runtime/machine.js";
import { ARRAY_SIZE, ELEMENT_SIZE, stringSize } from "../../candle/runtime/memory/sizes.js";
import { elementAt } from "../../candle/runtime/values/elements.js";
import { textOf } from "../../candle/runtime/values/text.js";
import { StringObject, type Value } from "../../candle/runtime/values/values.js";
import { wellKnownKey } from "../abi.js";
import { Flag, JsObject, OBJECT_SIZE, objectType } from "./objects.js";
import { TypedArrayObject } from "./typed-arrays.js";
import { fromNumber, HOLE, newString } from "./values.js";

export const ITERATOR = wellKnownKey("iterator");

/** What a cursor gives for each element. */
export const enum Yield {
  Values,
  Keys,
  Entries,
}

const PAIR_SIZE = ARRAY_SIZE + 2 * ELEMENT_SIZE;

/** `data` is what it goes through, and becomes null at the end. `proto` is null for a cursor that no script sees. */
export abstract class Cursor extends JsObject {
  position = 0;

  constructor(
    type: DirectType,
    source: Value,
    proto: JsObject | null,
    public yields: Yield,
  ) {
    super(type, source, proto);
  }

  /** The next value, or a hole at the end. It counts any memory after the fact, so it is never refused. */
  abstract next(m: Machine): Value;

  /** No more values than this are left. */
  abstract get left(): number;

  /** The most bytes that one value takes. */
  get valueSize(): number {
    return this.yields === Yield.Entries ? PAIR_SIZE : 0;
  }

  protected give(m: Machine, key: Value, value: Value): Value {
    if (this.yields !== Yield.Entries) return this.yields === Yield.Keys ? key : value;
    m.charge(PAIR_SIZE);
    return [key, value];
  }

  protected end(): Value {
    this.data = null;
    return HOLE;
  }

  override save(): Value[] {
    return [this.position, this.yields, ...super.save()];
  }

  override restore([position, yields, ...rest]: readonly Value[]): void {
    super.restore(rest);
    if (typeof position !== "number" || position >>> 0 !== position || typeof yields !== "number") {
      throw new Error("An iterator is damaged");
    }
    this.position = position;
    this.yields = yields;
  }
}

export const ARRAY_CURSOR = objectType("ArrayIterator", () => new ArrayCursor(null, null, Yield.Values));

/** Goes through an array or a typed array. */
export class ArrayCursor extends Cursor {
  constructor(list: Value, proto: JsObject | null, yields: Yield) {
    super(ARRAY_CURSOR, list, proto, yields);
  }

  get left(): number {
    const { data } = this;
    const length = Array.isArray(data) ? data.length : data instanceof TypedArrayObject ? data.elements.length : 0;
    return Math.max(0, length - this.position);
  }

  next(m: Machine): Value {
    if (this.left === 0) return this.end();
    const list = this.data as Value[] | TypedArrayObject;
    const index = this.position++;
    const value = Array.isArray(list) ? elementAt(list, index) : fromNumber(list.elements[index]!);
    return this.give(m, index, value === HOLE ? null : value);
  }
}

export const STRING_CURSOR = objectType("StringIterator", () => new StringCursor(null, null));

/** The last code point that takes one UTF-16 unit. */
const LAST_SINGLE_UNIT = 0xffff;

/** Goes through the code points of a string. */
export class StringCursor extends Cursor {
  constructor(string: StringObject | null, proto: JsObject | null) {
    super(STRING_CURSOR, string, proto, Yield.Values);
  }

  get left(): number {
    return this.data instanceof StringObject ? Math.max(0, this.data.text.length - this.position) : 0;
  }

  override get valueSize(): number {
    return stringSize(2);
  }

  next(m: Machine): Value {
    if (this.left === 0) return this.end();
    const text = textOf(m, this.data as StringObject);
    const start = this.position;
    this.position += text.codePointAt(start)! > LAST_SINGLE_UNIT ? 2 : 1;
    return newString(m, text.slice(start, this.position));
  }
}

/** An object whose built-in iterator is a cursor. */
export abstract class IterableObject extends JsObject {
  /** A cursor like the one that its `Symbol.iterator` gives, or null if it has none. */
  abstract cursor(): Cursor | null;
}

/** Whether an object gets that member from a built-in prototype, which no script can have changed. */
export function keepsBuiltin({ proto, props }: JsObject, key: string): boolean {
  return proto !== null && (proto.flags & Flag.Builtin) !== 0 && !(key in props);
}

/** A cursor that does all that the iterator of `value` would do, or null if a script's code may be involved. */
export function cursorOf(m: Machine, value: Value): Cursor | null {
  if (value instanceof Cursor) {
    return keepsBuiltin(value, ITERATOR) && !("next" in value.props || "return" in value.props) ? value : null;
  }
  let cursor: Cursor | null = null;
  if (value instanceof StringObject) cursor = new StringCursor(value, null);
  else if (value instanceof IterableObject && keepsBuiltin(value, ITERATOR)) cursor = value.cursor();
  else if (value instanceof TypedArrayObject && keepsBuiltin(value, ITERATOR)) {
    cursor = new ArrayCursor(value, null, Yield.Values);
  }
  if (cursor !== null) m.charge(OBJECT_SIZE);
  return cursor;
}
