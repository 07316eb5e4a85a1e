/** The collections that selectors fill item by item. Like iterators, they are never part of a value. */
import { ValueTable } from "./equality.js";
import { toText } from "./format.js";
import { checkGenerated, meter, spend } from "./limits.js";
import { mapOfTable } from "./maps.js";
import { sortByKeys } from "./ordering.js";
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

export interface KeyedBuilder {
  add(key: Value, value: Value): void;
  finish(descending: boolean): Value;
}

function keyText(key: Value, size: number): string {
  const text = rawText(key) ?? toText(key);
  spendOnKey(text, size);
  return text;
}

export class MapBuilder implements KeyedBuilder {
  private readonly table = new Map<string, Value>();

  add(key: Value, value: Value): void {
    const text = key === null ? "" : keyText(key, this.table.size);
    if (text !== "") checkGenerated(this.table.set(text, value).size);
  }

  finish(): Value {
    return mapOfTable(this.table, (value) => value);
  }
}

export class GroupBuilder implements KeyedBuilder {
  private readonly groups = new Map<string, ListBuilder>();

  add(key: Value, value: Value): void {
    const text = keyText(key, this.groups.size);
    let group = this.groups.get(text);
    if (!group) {
      group = new ListBuilder();
      checkGenerated(this.groups.set(text, group).size);
    }
    group.add(value);
  }

  finish(): Value {
    return mapOfTable(this.groups, (group) => group.finish());
  }
}

export class DistinctBuilder implements KeyedBuilder {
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

export class OrderBuilder implements KeyedBuilder {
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
