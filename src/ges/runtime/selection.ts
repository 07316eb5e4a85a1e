/** Selectors that take a whole collection or iterator: counting, slicing and reordering. */
import { contains, item, lengthOf } from "./access.js";
import { Cursor, drain, iterate, type Source, someItem } from "./cursors.js";
import { diceOf } from "./dice.js";
import { ValueTable } from "./equality.js";
import { spend } from "./limits.js";
import { truthOf } from "./logic.js";
import { difference, lesser, type Num } from "./numbers.js";
import { selectionOrder } from "./ordering.js";
import {
  EMPTY_RANGE,
  isIntegerRange,
  rangeContains,
  rangeLength,
  reverseRange,
  seriesItems,
  shiftSeries,
  sliceRange,
  someTerm,
} from "./ranges.js";
import { sequenceOf } from "./sets.js";
import { pick, sortByKeys, sortedPositions } from "./sorting.js";
import { Dice, isSpatial, type List, MapValue, measure, Range, rawText, Series, type Value } from "./values.js";

/** The items of a list, dice or iterator. */
export function itemsOf(source: Source): List | undefined {
  return source instanceof Cursor ? drain(source) : sequenceOf(source);
}

/** Items chosen from dice are dice again, and any others are a list. */
export function likeSource(source: Source, items: List): Value {
  return source instanceof Dice ? diceOf(items) : items;
}

export function count(source: Source): Value {
  if (!(source instanceof Cursor)) return source === null ? 0 : (lengthOf(source) ?? null);
  let seen = 0;
  someItem(source, () => ++seen < 0);
  return seen;
}

/** The item that a loop sees at `position`, which counts from 1. */
function itemSeenAt(source: Value, position: Num): Value {
  if (source instanceof MapValue) return item(source.values, position);
  return isSpatial(source) ? measure(position === 1 ? source.x : source.z, "") : item(source, position);
}

export function first(source: Source): Value {
  return source instanceof Cursor ? (drain(source, 1)[0] ?? null) : itemSeenAt(source, 1);
}

export function last(source: Source): Value {
  if (!(source instanceof Cursor)) return itemSeenAt(source, lengthOf(source) ?? 0);
  let latest: Value = null;
  someItem(source, (next) => {
    latest = next;
    return false;
  });
  return latest;
}

export function single(source: Source): Value {
  const value = source instanceof Cursor ? drain(source, 2) : source;
  return lengthOf(value) === 1 ? itemSeenAt(value, 1) : null;
}

/** `any` if `all` is false. */
export function quantify(source: Source, all: boolean): Value {
  if (source === null) return null;
  if (source instanceof Range && isIntegerRange(source)) {
    const zeros = rangeContains(source, 0) ? 1 : 0;
    return all ? zeros === 0 : rangeLength(source) > zeros;
  }
  const decides = (value: Value): boolean => (truthOf(value) === true) !== all;
  if (source instanceof Range) return someTerm(source, decides) !== all;
  const cursor = source instanceof Cursor ? source : iterate(source);
  return cursor !== null && someItem(cursor, decides) !== all;
}

/** `contains any` if `all` is false. Needles that are no sequence count as none. */
export function containsSeveral(needles: Source, container: Source, all: boolean): Value {
  if (container === null) return null;
  const haystack = container instanceof Cursor ? drain(container) : container;
  const decides = (needle: Value): boolean => contains(needle, haystack) !== all;
  if (needles instanceof Range) return someTerm(needles, decides) !== all;
  if (needles instanceof Cursor) return someItem(needles, decides) !== all;
  const isSequence = sequenceOf(needles) !== undefined || rawText(needles) !== undefined;
  return isSequence ? someItem(iterate(needles)!, decides) !== all : all;
}

/** Takes or drops `wanted` items at the start or the end. */
export function slice(source: Source, wanted: number, take: boolean, atEnd: boolean): Value {
  if (source instanceof Series) return atEnd ? null : take ? seriesItems(source, wanted) : shiftSeries(source, wanted);
  if (source instanceof Cursor && take && !atEnd) return drain(source, wanted);
  const items = itemsOf(source);
  if (items) {
    const amount = Math.min(wanted, items.length);
    const length = take ? amount : items.length - amount;
    const kept = part(items, take === atEnd ? items.length - length : 0, length);
    return source instanceof Dice ? new Dice(kept as number[]) : kept;
  }
  if (!(source instanceof Range)) return null;
  const length = rangeLength(source);
  const amount = lesser(wanted, length);
  const cut = atEnd ? difference(length, amount)! : amount;
  return take === atEnd ? sliceRange(source, cut, length) : sliceRange(source, 0, cut);
}

/** Calling the engine's `slice` takes longer than copying this many items. */
const FEW_ITEMS = 8;

function part(items: List, start: number, length: number): List {
  spend(length);
  if (length > FEW_ITEMS) return items.slice(start, start + length);
  const copy = new Array<Value>(length);
  for (let index = 0; index < length; index++) copy[index] = items[start + index]!;
  return copy;
}

/** Takes or drops the `wanted` highest or lowest items. */
export function sliceExtremes(source: Source, wanted: number, take: boolean, highest: boolean): Value {
  // Dice are sorted already.
  if (source instanceof Dice) return slice(source, wanted, take, !highest);
  if (source instanceof Range) {
    const atEnd = source.step > 0 === highest;
    if (!take) return slice(source, wanted, false, atEnd);
    const ordered = atEnd ? reverseRange(source) : source;
    const length = ordered ? rangeLength(ordered) : 0;
    return length === 0 ? EMPTY_RANGE : sliceRange(ordered!, 0, lesser(wanted, length), false);
  }
  const items = itemsOf(source);
  if (!items) return null;
  const positions = sortedPositions(items, highest, selectionOrder)!;
  if (take) return pick(items, positions.slice(0, wanted));
  const dropped = new Set(positions.slice(0, wanted));
  return items.filter((_, position) => !dropped.has(position));
}

export function distinct(source: Source): Value {
  const seen = new ValueTable<number>();
  const kept = itemsOf(source)?.filter((value, position) => seen.intern(value, position) === position);
  return kept ? likeSource(source, kept) : null;
}

export function sort(source: Source, descending: boolean): Value {
  if (source instanceof Range) return source.step < 0 === descending ? source : reverseRange(source);
  const items = itemsOf(source);
  return items ? sortByKeys(items, items, descending) : null;
}

export function reverse(source: Source): Value {
  if (source instanceof Range) return reverseRange(source);
  const items = itemsOf(source);
  if (!items) return null;
  spend(items.length);
  return items.toReversed();
}
