/** The natives behind Map, Set, WeakMap and WeakSet. The weak ones keep their keys alive, which no script can tell. */
import type { DirectType } from "../../candle/runtime/host/direct.js";
import type { Machine } from "../../candle/runtime/machine.js";
import type { Value } from "../../candle/runtime/values/values.js";
import { Cursor, IterableObject, Yield } from "../runtime/cursors.js";
import { misuse, typeError } from "../runtime/errors.js";
import { JsObject, OBJECT_SIZE, objectType } from "../runtime/objects.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { asPrototype } from "../runtime/operations/properties.js";
import { describe, HOLE } from "../runtime/values.js";
import { Field, NOWHERE, paidHash, Table } from "./table.js";

const TABLE_SIZE = 384;
/** An entry, its bucket, and the slack of both. */
export const TABLE_ENTRY_SIZE = 128;
/** With the removed entries between them, this many still fit in one of the engine's arrays. */
const MOST_ENTRIES = 2 ** 23;

function collectionType(name: string): DirectType {
  const type = objectType(name, () => new Collection(type, null));
  return type;
}

export const MAP = collectionType("Map");
export const SET = collectionType("Set");
export const WEAK_MAP = collectionType("WeakMap");
export const WEAK_SET = collectionType("WeakSet");

/** The values of a Set are its keys. */
export class Collection extends IterableObject {
  readonly table = new Table();

  constructor(type: DirectType, proto: JsObject | null) {
    super(type, null, proto);
  }

  /** Adds or replaces an entry. False means that the run has ended. */
  set(m: Machine, key: Value, value: Value): boolean {
    const { table } = this;
    const hash = paidHash(m, key);
    const at = table.find(key, hash);
    if (at !== NOWHERE) table.entries[at + Field.Value] = value;
    else if (m.withinCeiling(table.size + 1, MOST_ENTRIES, "A collection's size")) {
      m.charge(TABLE_ENTRY_SIZE);
      table.add(key, value, hash);
    }
    return !m.signal;
  }

  /** Visits the entries that were added after the one with the serial number `after`. */
  forEachEntry(visit: (key: Value, value: Value) => void, after = 0): void {
    const { entries, first } = this.table;
    for (let at = after === 0 ? first : this.table.after(after); at < entries.length; at += Field.Count) {
      if (entries[at] !== HOLE) visit(entries[at]!, entries[at + Field.Value]!);
    }
  }

  cursor(): Cursor | null {
    if (this.type !== MAP && this.type !== SET) return null;
    return new TableCursor(this, null, this.type === MAP ? Yield.Entries : Yield.Values);
  }

  override ownSize(): number {
    return super.ownSize() + TABLE_SIZE + (this.table.entries.length / Field.Count) * TABLE_ENTRY_SIZE;
  }

  override contents(): (Value | undefined)[] {
    this.table.forgetRemoved();
    return super.contents().concat(this.table.entries);
  }

  override save(): Value[] {
    const table = this.table.save();
    return [table.length as Value].concat(table, super.save());
  }

  override restore(saved: readonly Value[]): void {
    const [length] = saved;
    if (typeof length !== "number" || !(length > 0)) throw new Error("A collection is damaged");
    this.table.restore(saved.slice(1, 1 + length));
    super.restore(saved.slice(1 + length));
  }
}

export const TABLE_CURSOR = objectType("CollectionIterator", () => new TableCursor(null, null, Yield.Values));

export class TableCursor extends Cursor {
  /** The serial number of the entry before `position`. If that no longer holds, entries have moved. */
  serial = 0;

  constructor(collection: Collection | null, proto: JsObject | null, yields: Yield) {
    super(TABLE_CURSOR, collection, proto, yields);
  }

  get left(): number {
    return this.data instanceof Collection ? this.data.table.size : 0;
  }

  next(m: Machine): Value {
    if (!(this.data instanceof Collection)) return HOLE;
    const { table } = this.data;
    const { entries } = table;
    const { position, serial } = this;
    const hasMoved = position > 0 && entries[position - Field.Count + Field.Serial] !== serial;
    const start = Math.max(hasMoved ? table.after(serial) : position, table.first);
    let at = start;
    while (at < entries.length && entries[at] === HOLE) at += Field.Count;
    if (at > start) m.work(at - start);
    if (at >= entries.length) return this.end();
    this.position = at + Field.Count;
    this.serial = entries[at + Field.Serial] as number;
    return this.give(m, entries[at]!, entries[at + Field.Value]!);
  }

  override save(): Value[] {
    return [this.serial, ...super.save()];
  }

  override restore([serial, ...rest]: readonly Value[]): void {
    super.restore(rest);
    if (typeof serial !== "number" || this.position % Field.Count !== 0) throw new Error("An iterator is damaged");
    this.serial = serial;
  }
}

/** The natives of one class, such as `mapGet`. Each takes `this` first. */
function nativesOf(type: DirectType, prefix: string): Bodies {
  const name = type.name.slice("js.".length);
  const isKind = (self: Value): self is Collection => self instanceof Collection && self.type === type;
  const wrong = (m: Machine, self: Value): null =>
    typeError(m, `A method of ${name} was called on ${describe(m, self)}`);
  const bodies = {
    /** Takes the place of the object that `new` made. */
    New(m, _, self) {
      if (!(self instanceof JsObject)) return misuse(m);
      return m.allocate(TABLE_SIZE) ? new Collection(type, self.proto) : null;
    },
    Get(m, _, self, key) {
      if (!isKind(self)) return wrong(m, self);
      const { table } = self;
      const at = table.find(key, paidHash(m, key));
      return at === NOWHERE ? null : table.entries[at + Field.Value]!;
    },
    Has: (m, _, self, key) => (isKind(self) ? self.table.find(key, paidHash(m, key)) !== NOWHERE : wrong(m, self)),
    Set(m, _, self, key, value) {
      if (!isKind(self)) return wrong(m, self);
      if (key === HOLE) return misuse(m);
      return self.set(m, key, value) ? self : null;
    },
    Delete(m, _, self, key) {
      if (!isKind(self)) return wrong(m, self);
      const at = self.table.find(key, paidHash(m, key));
      if (at !== NOWHERE) self.table.remove(at);
      return at !== NOWHERE;
    },
    Clear(m, _, self) {
      if (!isKind(self)) return wrong(m, self);
      self.table.clear();
      return null;
    },
    Size: (m, _, self) => (isKind(self) ? self.table.size : wrong(m, self)),
    /** `yields` is a `Yield`. */
    Cursor(m, _, self, prototype, yields) {
      if (!isKind(self)) return wrong(m, self);
      if (typeof yields !== "number") return misuse(m);
      const proto = asPrototype(m, prototype);
      return m.allocate(OBJECT_SIZE) ? new TableCursor(self, proto, yields) : null;
    },
  } satisfies Bodies;
  return Object.fromEntries(Object.entries(bodies).map(([verb, body]) => [prefix + verb, body]));
}

export const COLLECTION_TYPES = [MAP, SET, WEAK_MAP, WEAK_SET, TABLE_CURSOR];

export const COLLECTIONS = {
  /** The key of the entry that a collection's cursor has just given. */
  cursorKey(m, _, cursor) {
    if (!(cursor instanceof TableCursor && cursor.data instanceof Collection)) return misuse(m);
    const key = cursor.data.table.entries[cursor.position - Field.Count] ?? null;
    return key === HOLE ? null : key;
  },
  ...nativesOf(MAP, "map"),
  ...nativesOf(SET, "set"),
  ...nativesOf(WEAK_MAP, "weakMap"),
  ...nativesOf(WEAK_SET, "weakSet"),
} satisfies Bodies;
