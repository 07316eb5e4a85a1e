/** Pairs, full houses and straights, in dice and lists. */
import { PatternKind } from "../format/opcodes.js";
import { Cursor, type Source } from "./cursors.js";
import { same, ValueTable } from "./equality.js";
import { OBJECT_WORK, spend } from "./limits.js";
import { difference, isInteger, type Num, saturate } from "./numbers.js";
import { itemsOf, likeSource } from "./selection.js";
import { Dice, doubleOf, type List, numberOf, type Value } from "./values.js";

export interface Pattern {
  /** A `PatternKind`. */
  readonly kind: number;
  /** How many must be alike, for the two kinds that count. */
  readonly count: number;
}

const FULL_HOUSE = { triple: 3, pair: 2 };

/** The equal items together, in order of first appearance. */
function groupsOf(source: Source, items: List): Value[][] {
  const groups: Value[][] = [];
  // Equal rolls are neighbours, so dice need no table.
  const table = source instanceof Dice ? undefined : new ValueTable<number>();
  spend(items.length * OBJECT_WORK);
  for (let index = 0; index < items.length; index++) {
    const item = items[index]!;
    const isNeighbour = index > 0 && item === items[index - 1] && typeof item === "number";
    const position = table ? table.intern(item, groups.length) : groups.length - (isNeighbour ? 1 : 0);
    if (position === groups.length) groups.push([item]);
    else groups[position]!.push(item);
  }
  return groups;
}

/** The first item of each integer value, if those are at least two and leave no gap. */
function straight(items: List): List | undefined {
  spend(items.length * OBJECT_WORK);
  const firsts = new Map<Num, Value>();
  let low: Num = Infinity;
  let high: Num = -Infinity;
  for (const item of items) {
    if (!Number.isFinite(doubleOf(item))) return undefined;
    const number = numberOf(item)!;
    const integer = isInteger(number) ? number : saturate(number);
    if (!firsts.has(integer)) firsts.set(integer, item);
    if (integer < low) low = integer;
    if (integer > high) high = integer;
  }
  return firsts.size >= 2 && difference(high, low) === firsts.size - 1 ? [...firsts.values()] : undefined;
}

function match(source: Source, items: List, { kind, count }: Pattern, face: Value): List | undefined {
  if (kind === PatternKind.Straight) return straight(items);
  if (kind === PatternKind.CountFace) {
    spend(items.length * 2);
    const alike = items.filter((item) => same(item, face));
    return alike.length >= count ? alike.slice(0, count) : undefined;
  }
  const groups = groupsOf(source, items);
  if (kind === PatternKind.CountAny) return groups.find(({ length }) => length >= count)?.slice(0, count);
  const triple = groups.find(({ length }) => length >= FULL_HOUSE.triple);
  const pair = groups.find((group) => group !== triple && group.length >= FULL_HOUSE.pair);
  return triple && pair && [...triple.slice(0, FULL_HOUSE.triple), ...pair.slice(0, FULL_HOUSE.pair)];
}

function candidates(source: Source): List | undefined {
  return source instanceof Cursor && !source.hasPatterns ? undefined : itemsOf(source);
}

export function hasPattern(source: Source, pattern: Pattern, face: Value): Value {
  const items = candidates(source);
  if (!items) return false;
  if (pattern.kind === PatternKind.FullHouse && items.length !== FULL_HOUSE.triple + FULL_HOUSE.pair) return false;
  if (source instanceof Dice && pattern.kind === PatternKind.CountAny && pattern.count > 0) {
    spend(items.length);
    // Equal rolls are neighbours.
    for (let at = pattern.count - 1; at < items.length; at++)
      if (items[at] === items[at - pattern.count + 1]) return true;
    return false;
  }
  // In dice, any numeric face stands for its whole part.
  const wanted = source instanceof Dice ? Math.trunc(doubleOf(face)) : face;
  return match(source, items, pattern, wanted) !== undefined;
}

export function takePattern(source: Source, pattern: Pattern, face: Value): Value {
  const items = candidates(source);
  const found = items && match(source, items, pattern, face);
  return found ? likeSource(source, found) : null;
}
