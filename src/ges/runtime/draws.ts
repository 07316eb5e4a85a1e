/** The operations that draw from the random stream. Every implementation draws in this order. */
import { item, lengthOf } from "./access.js";
import { Cursor, type Source, someItem } from "./cursors.js";
import { OBJECT_WORK, spend } from "./limits.js";
import { difference, isInteger, type Num, sum } from "./numbers.js";
import type { Random } from "./random.js";
import { rangeItems, rangeLength, rangeTerm } from "./ranges.js";
import { itemsOf, likeSource } from "./selection.js";
import { sequenceOf } from "./sets.js";
import { pick } from "./sorting.js";
import {
  doubleOf,
  isList,
  isNumber,
  measure,
  Percentage,
  Quantity,
  Range,
  unitOf,
  type Value,
  withUnit,
} from "./values.js";

const DRAW_WORK = OBJECT_WORK;

export function randomFloat(random: Random, a: Value, b: Value): Value {
  const first = doubleOf(a);
  const second = doubleOf(b);
  if (unitOf(a) !== unitOf(b) || !Number.isFinite(first) || !Number.isFinite(second)) return null;
  return measure(random.float(first, second), unitOf(a));
}

/** An integer if both bounds are. */
export function randomBetween(random: Random, a: Value, b: Value): Value {
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) {
    return random.between(Math.min(a as number, b as number), Math.max(a as number, b as number));
  }
  const first = a instanceof Quantity ? a.value : a;
  const second = b instanceof Quantity ? b.value : b;
  if (!isInteger(first) || !isInteger(second) || unitOf(a) !== unitOf(b)) return randomFloat(random, a, b);
  return withUnit(random.integer(first, second), unitOf(a));
}

/** An integer, and any number beyond 1, counts in percent. */
export function chance(random: Random, value: Value): Value {
  const number = doubleOf(value);
  if (!(isNumber(value) || value instanceof Percentage) || !Number.isFinite(number)) return null;
  const ratio = isInteger(value) || (isNumber(value) && Math.abs(number) > 1) ? number / 100 : number;
  return ratio > 0 && (ratio >= 1 || random.float(0, 1) < ratio);
}

export function oneAtRandom(random: Random, source: Source): Value {
  if (source instanceof Cursor) {
    let chosen: Value = null;
    let seen = 0;
    someItem(source, (next) => {
      spend(DRAW_WORK);
      if (random.between(1, ++seen) === 1) chosen = next;
      return false;
    });
    return chosen;
  }
  const length = source instanceof Range || sequenceOf(source) ? lengthOf(source)! : 0;
  return length === 0 ? null : item(source, sum(random.integer(0, difference(length, 1)!), 1)!);
}

/** From a longer range, positions are drawn from all of it until they differ. */
const MAX_RANKED = 2 ** 31 - 1;

/** Distinct positions below `length`. Each is drawn as a rank among those that are left. */
function drawPositions(random: Random, length: Num, wanted: number): Num[] {
  const amount = Math.min(wanted, Number(length));
  const drawn: Num[] = [];
  if (length > MAX_RANKED) {
    const distinct = new Set<Num>();
    while (distinct.size < amount) {
      spend(DRAW_WORK * OBJECT_WORK);
      distinct.add(random.integer(0, difference(length, 1)!));
    }
    return [...distinct];
  }
  spend(amount * (DRAW_WORK + (amount >> 2)));
  const ascending: number[] = [];
  while (drawn.length < amount) {
    let position = random.between(0, (length as number) - drawn.length - 1);
    let before = 0;
    for (; before < ascending.length && ascending[before]! <= position; before++) position++;
    ascending.splice(before, 0, position);
    drawn.push(position);
  }
  return drawn;
}

export function takeAtRandom(random: Random, source: Source, wanted: number): Value {
  if (source instanceof Range) {
    return drawPositions(random, rangeLength(source), wanted).map((position) => rangeTerm(source, position));
  }
  const items = itemsOf(source);
  return items ? likeSource(source, pick(items, drawPositions(random, items.length, wanted) as number[])) : null;
}

export function shuffle(random: Random, source: Source): Value {
  const items = source instanceof Range ? rangeItems(source) : itemsOf(source)?.slice();
  if (!items) return null;
  spend(items.length * DRAW_WORK);
  for (let last = items.length - 1; last > 0; last--) {
    const other = random.between(0, last);
    const moved = items[last]!;
    items[last] = items[other]!;
    items[other] = moved;
  }
  return items;
}

/** Up to `wanted` items, without replacement. Those whose weight is not positive and finite take no part. */
export function takeWeighted(random: Random, source: Value, weights: Value, wanted: number): Value[] | null {
  if (!isList(source) || !isList(weights) || weights.length < source.length) return null;
  spend(source.length * (OBJECT_WORK + Math.min(wanted, source.length)));
  const candidates = source
    .map((value, index) => ({ value, weight: doubleOf(weights[index]!) }))
    .filter(({ weight }) => weight > 0 && weight < Infinity);
  let total = candidates.reduce((subtotal, { weight }) => subtotal + weight, 0);
  const chosen: Value[] = [];
  while (chosen.length < wanted && candidates.length > 0) {
    const threshold = random.float(0, Math.max(total, 0));
    let index = 0;
    for (let reached = candidates[0]!.weight; index < candidates.length - 1 && !(threshold < reached); ) {
      reached += candidates[++index]!.weight;
    }
    const { value, weight } = candidates.splice(index, 1)[0]!;
    chosen.push(value);
    total -= weight;
  }
  return chosen;
}
