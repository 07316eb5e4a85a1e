/** Iterators. They live in registers, but are never part of a value. */
import { OBJECT_WORK, spend, spendOnItems } from "./limits.js";
import { createRange, EMPTY_RANGE, isShortRange, rangeLength, rangeTerm } from "./ranges.js";
import { scalarsOf } from "./text.js";
import {
  coordinatesOf,
  Dice,
  EMPTY,
  isList,
  isPlainMap,
  isSpatial,
  Kind,
  type List,
  MapValue,
  Range,
  rawText,
  type Value,
} from "./values.js";

/** Gives the items of an iterator that has no array or small range to count through. `undefined` is the end. */
export interface Feed {
  next(): Value | undefined;
  /** The components of the next item, where they can be had without making the item. */
  nextComponents?(): List | undefined;
}

/**
 * While `index` is less than `end`, the next item is `items[index]`, or without items `from + index * step`. Both
 * tiers do that much in line. After that, items come from `feed`. One class serves all, so that each loop sees one.
 */
export class Cursor {
  index = 0;

  constructor(
    public end: number,
    public items: List | null,
    readonly from: number,
    readonly step: number,
    public feed: Feed | null,
    /** Whether dice patterns apply to it. */
    readonly hasPatterns: boolean,
  ) {}

  get kind(): Kind.Cursor {
    return Kind.Cursor;
  }

  next(): Value | undefined {
    if (this.index >= this.end) return this.feed?.next();
    const index = this.index++;
    return this.items === null ? this.from + index * this.step : this.items[index]!;
  }

  /** Makes the feed's next item the only one of `items`, if there is one. */
  refill(): boolean {
    const item = this.feed!.next();
    if (item === undefined) return false;
    this.items = [item];
    this.index = 0;
    this.end = 1;
    return true;
  }

  close(): void {
    this.end = 0;
    this.feed = null;
  }
}

/** What an opcode that consumes iterators may be given. */
export type Source = Value | Cursor;

export function overItems(items: List, hasPatterns = true): Cursor {
  return new Cursor(items.length, items, 0, 0, null, hasPatterns);
}

export function overFeed(feed: Feed, hasPatterns = false): Cursor {
  return new Cursor(0, null, 0, 0, feed, hasPatterns);
}

/** Keeps a cursor's fields small integers, which the engine stores unboxed. */
const SMALL = 2 ** 29;

function isSmall(value: Value): value is number {
  return typeof value === "number" && (value | 0) === value && value < SMALL && value > -SMALL;
}

function overRange(range: Range): Cursor {
  const { from, to, step } = range;
  if (!isSmall(from) || !isSmall(to) || !isSmall(step) || step === 0) return overTerms(range);
  const length = step === 1 ? to - from + 1 : Math.floor((to - from) / step) + 1;
  return new Cursor(Math.max(length, 0) | 0, null, from | 0, step | 0, null, false);
}

function overTerms(range: Range): Cursor {
  const length = rangeLength(range);
  let index = 0;
  return overFeed({ next: () => (index < length ? rangeTerm(range, index++) : undefined) });
}

/** Nothing for a value that cannot be looped over. */
export function iterate(value: Value): Cursor | null {
  if (isList(value)) return overItems(value);
  if (value instanceof Range) return overRange(value);
  if (value instanceof MapValue) return overItems(value.values);
  if (value instanceof Dice) return overItems(value.rolls);
  if (isSpatial(value)) return overItems(coordinatesOf(value, ""), false);
  const text = rawText(value);
  return text === undefined ? null : overItems(scalarsOf(text), false);
}

/** For `from a to b`. A range beyond `maxRangeItems` is reported and has no items. */
export function iterateRange(from: Value, to: Value, step: Value = 1): Cursor | null {
  const range = createRange(from, to, step);
  return range && overRange(isShortRange(range) ? range : EMPTY_RANGE);
}

/** The parts that several loop variables take from the next item. */
export function nextComponents(cursor: unknown): List | undefined {
  if (!(cursor instanceof Cursor)) return undefined;
  if (cursor.feed?.nextComponents) return cursor.feed.nextComponents();
  const item = cursor.next();
  if (item === undefined || isList(item)) return item;
  return isPlainMap(item) ? item.values : [item];
}

/** Whether `test` holds for some item. It stops at the first, and closes the cursor. */
export function someItem(cursor: Cursor, test: (item: Value) => boolean): boolean {
  let item = cursor.next();
  for (; item !== undefined && !test(item); item = cursor.next()) spend(cursor.feed ? OBJECT_WORK * 2 : 2);
  cursor.close();
  return item !== undefined;
}

/** The remaining items, or the first `most` of them. */
export function drain(cursor: Cursor, most = Infinity): List {
  if (most <= 0) {
    cursor.close();
    return EMPTY;
  }
  const items: Value[] = [];
  someItem(cursor, (item) => {
    spendOnItems(items.length + 1, 0);
    return items.push(item) >= most;
  });
  return items;
}
