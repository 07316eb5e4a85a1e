/** The collections that selectors fill item by item. Like iterators, they are never part of a value. */
import { ValueTable } from "./equality.js";
import { toText } from "./format.js";
import { checkGenerated, meter, spend } from "./limits.js";
import { FEW_KEYS, mapOfDistinct, positionsOf } from "./maps.js";
import { sortByKeys } from "./sorting.js";
import { compareText, sameText, spendOnKey } from "./text.js";
import { type List, MapValue, rawText, Shape, type Value } from "./values.js";

/** A builder may be finished and then added to again. The list that was handed out must not change then. */
export class ListBuilder {
  items: Value[] = [];
  /** Items may be pushed directly while there are fewer than this. Zero until the first, and once they are shared. */
  room = 0;

  add(item: Value): void {
    if (this.items.length >= this.room) this.makeRoom();
    this.items.push(item);
  }

  private makeRoom(): void {
    checkGenerated(this.items.length + 1);
    if (this.items.length > 0) {
      spend(this.items.length);
      this.items = this.items.slice();
    }
    this.room = Math.min(meter.limits.maxGeneratedCollectionItems, MAX_ROOM) | 0;
  }

  finish(): List {
    this.room = 0;
    return this.items;
  }
}

const MAX_ROOM = 2 ** 30 - 1;

/** The builders that take a key with each item. Validation keeps each from the opcodes of the others. */
export abstract class KeyedBuilder {
  abstract add(key: Value, value: Value): void;
  abstract finish(descending: boolean): Value;
}

/** Builds a map. `entries` stand in the order in which their keys first came. */
abstract class TableBuilder<Entry> extends KeyedBuilder {
  protected readonly entries: Entry[] = [];
  private readonly keys: string[] = [];
  /** Made only when there are many keys, and they do not come in order. */
  private positions: Map<string, number> | undefined = undefined;
  private isSorted = true;

  /** The position of a key's entry. For a new key, that is the end. */
  protected place(key: string): number {
    const { keys } = this;
    const known = this.positions === undefined ? this.search(key) : this.lookUp(key);
    if (known >= 0) return known;
    this.positions?.set(key, keys.length);
    checkGenerated(keys.push(key));
    return keys.length - 1;
  }

  private lookUp(key: string): number {
    spendOnKey(key, this.keys.length);
    return this.positions!.get(key) ?? -1;
  }

  private search(key: string): number {
    const { keys } = this;
    const isFew = keys.length <= FEW_KEYS;
    if (isFew) for (let at = 0; at < keys.length; at++) if (sameText(keys[at]!, key)) return at;
    this.isSorted &&= keys.length === 0 || compareText(keys[keys.length - 1]!, key) < 0;
    if (isFew || this.isSorted) return -1;
    this.positions = positionsOf(keys);
    return this.lookUp(key);
  }

  protected mapOf(values: List): MapValue {
    if (!this.isSorted) return mapOfDistinct(this.keys, values, this.positions);
    spend(values.length * 2);
    return new MapValue(new Shape(this.keys.slice()), values.slice(), undefined);
  }
}

function keyText(key: Value): string {
  return rawText(key) ?? toText(key);
}

export class MapBuilder extends TableBuilder<Value> {
  add(key: Value, value: Value): void {
    const text = key === null ? "" : keyText(key);
    if (text !== "") this.entries[this.place(text)] = value;
  }

  finish(): Value {
    return this.mapOf(this.entries);
  }
}

export class GroupBuilder extends TableBuilder<ListBuilder> {
  add(key: Value, value: Value): void {
    const position = this.place(keyText(key));
    if (position === this.entries.length) this.entries.push(new ListBuilder());
    this.entries[position]!.add(value);
  }

  finish(): Value {
    const groups: Value[] = [];
    for (const group of this.entries) groups.push(group.finish());
    return this.mapOf(groups);
  }
}

export class DistinctBuilder extends KeyedBuilder {
  private readonly seen = new ValueTable<number>();
  private readonly values = new ListBuilder();

  add(key: Value, value: Value): void {
    const position = this.values.items.length;
    if (this.seen.intern(key, position) === position) this.values.add(value);
  }

  finish(): Value {
    return this.values.finish();
  }
}

export class OrderBuilder extends KeyedBuilder {
  private readonly keys: Value[] = [];
  private readonly values: Value[] = [];

  add(key: Value, value: Value): void {
    checkGenerated(this.keys.push(key));
    this.values.push(value);
  }

  finish(descending: boolean): Value {
    return sortByKeys(this.values, this.keys, descending);
  }
}
