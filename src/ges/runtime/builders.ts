/** The collections that selectors fill item by item. Like iterators, they are never part of a value. */
import { ValueTable } from "./equality.js";
import { toText } from "./format.js";
import { checkGenerated, meter, spend } from "./limits.js";
import { mapOfDistinct } from "./maps.js";
import { sortByKeys } from "./sorting.js";
import { spendOnKey } from "./text.js";
import { type List, rawText, type Value } from "./values.js";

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
  private readonly positions = new Map<string, number>();
  protected readonly keys: string[] = [];
  protected readonly entries: Entry[] = [];

  /** The position of a key's entry. For a new key, that is the end. */
  protected place(key: string): number {
    spendOnKey(key, this.keys.length);
    const known = this.positions.get(key);
    if (known !== undefined) return known;
    this.positions.set(key, this.keys.length);
    checkGenerated(this.keys.push(key));
    return this.keys.length - 1;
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
    return mapOfDistinct(this.keys, this.entries);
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
    return mapOfDistinct(this.keys, groups);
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
