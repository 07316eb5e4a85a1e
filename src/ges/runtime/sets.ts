/** The operators on whole collections: `+`, `-`, `*`, `|`, `&` and `zip`. */
import { diceOf, isFace } from "./dice.js";
import { indexOfSame, ValueTable } from "./equality.js";
import { checkGenerated, OBJECT_WORK, spend, spendOnItems } from "./limits.js";
import { mapOf, PAIR_WORK, pair, positionOf } from "./maps.js";
import { compareText } from "./text.js";
import { Dice, isList, isPlainMap, type List, MapValue, rawText, Shape, type Value } from "./values.js";

/** The items of a list or the rolls of dice. */
export function sequenceOf(value: unknown): List | undefined {
  return isList(value) ? value : value instanceof Dice ? value.rolls : undefined;
}

function joined(a: List, b: List): List {
  spendOnItems(a.length + b.length);
  return a.concat(b);
}

/** `a + b` where one is a list or dice. */
export function insert(a: Value, b: Value): Value {
  if (isList(a)) {
    spendOnItems(a.length + 1);
    return a.toSpliced(a.length, 0, b);
  }
  if (isList(b)) return joined([a], b);
  const [dice, face] = a instanceof Dice ? [a, b] : [b as Dice, a];
  return isFace(face) ? diceOf(joined(dice.rolls, [face])) : null;
}

/** The keys that the right operand of a map operator names, as a map. A list gives each the value true. */
export function keySet(value: Value): MapValue | undefined {
  if (isPlainMap(value)) return value;
  if (!isList(value)) return undefined;
  spend(value.length);
  const keys = value.map(rawText);
  if (keys.includes(undefined)) return undefined;
  return mapOf(
    keys as string[],
    keys.map(() => true),
  );
}

/** The entries of `map` whose keys are in `keys`, or those whose keys are not. */
function filterMap(map: MapValue, keys: MapValue | undefined, keepMatches: boolean): Value {
  if (!keys) return null;
  spend(map.values.length * OBJECT_WORK);
  const kept: string[] = [];
  const values: Value[] = [];
  map.shape.keys.forEach((key, index) => {
    if (positionOf(keys.shape, key) >= 0 !== keepMatches) return;
    kept.push(key);
    values.push(map.values[index]!);
  });
  return kept.length === map.values.length ? map : new MapValue(new Shape(kept), values, undefined);
}

/** The items that are matched in `others`, or those that are not. Each of `others` matches once. */
function filterItems(items: List, others: List, keepMatches: boolean): List {
  const counts = new ValueTable<{ left: number }>();
  for (const other of others) counts.intern(other, { left: 0 }).left++;
  return items.filter((item) => {
    const count = counts.find(item);
    return (count !== undefined && count.left-- > 0) === keepMatches;
  });
}

/** What `a - b` takes out of a list or dice `a`, if that is defined. */
export function itemsToRemove(fromDice: boolean, b: Value): List | undefined {
  return sequenceOf(b) ?? ((fromDice ? isFace(b) : !isPlainMap(b)) ? [b] : undefined);
}

/** The keys that `a - b` takes out of a map `a`, if that is defined. */
export function keysToRemove(b: Value): MapValue | undefined {
  const key = rawText(b);
  return key === undefined ? keySet(b) : new MapValue(new Shape([key]), [true], undefined);
}

/** `a - b` where `a` is a list, dice or map. */
export function remove(a: List | Dice | MapValue, b: Value): Value {
  if (a instanceof MapValue) return filterMap(a, keysToRemove(b), false);
  const items = sequenceOf(a)!;
  const others = itemsToRemove(a instanceof Dice, b);
  if (!others) return null;
  let kept = items;
  if (others.length !== 1) kept = filterItems(items, others, false);
  else {
    const position = indexOfSame(items, others[0]!);
    spend(items.length);
    if (position >= 0) kept = items.toSpliced(position, 1);
  }
  return a instanceof Dice && !isList(b) ? new Dice(kept as number[]) : kept;
}

export function intersect(a: Value, b: Value): Value {
  if (isPlainMap(a)) return filterMap(a, keySet(b), true);
  const left = sequenceOf(a);
  const right = sequenceOf(b);
  if (!left || !right) return null;
  const kept = filterItems(left, right, true);
  return a instanceof Dice && b instanceof Dice ? new Dice(kept as number[]) : kept;
}

export function union(a: Value, b: Value): Value {
  if (isPlainMap(a)) {
    const right = keySet(b);
    if (!right) return null;
    return isList(b) ? merge(right, a) : merge(a, right);
  }
  const left = sequenceOf(a);
  const right = sequenceOf(b);
  if (!left || !right) return null;
  return a instanceof Dice && b instanceof Dice ? diceOf(joined(left, right)) : joined(left, right);
}

/** Where both have a key, `b` wins. If `b` adds no key, the result shares the shape of `a`. */
function merge(a: MapValue, b: MapValue): MapValue {
  spend(a.values.length + b.values.length * 2);
  const values = a.values.slice();
  const added = b.shape.keys;
  for (let index = 0; index < added.length; index++) {
    const position = positionOf(a.shape, added[index]!);
    if (position < 0) return interleave(a, b);
    values[position] = b.values[index]!;
  }
  return new MapValue(a.shape, values, undefined);
}

function interleave(a: MapValue, b: MapValue): MapValue {
  const left = a.shape.keys;
  const right = b.shape.keys;
  spendOnItems(left.length + right.length, 3);
  const keys: string[] = [];
  const values: Value[] = [];
  for (let i = 0, j = 0; i < left.length || j < right.length; ) {
    const order = i === left.length ? 1 : j === right.length ? -1 : compareText(left[i]!, right[j]!);
    keys.push(order < 0 ? left[i]! : right[j]!);
    values.push(order < 0 ? a.values[i]! : b.values[j]!);
    if (order <= 0) i++;
    if (order >= 0) j++;
  }
  return new MapValue(new Shape(keys), values, undefined);
}

export function zip(a: Value, b: Value): Value {
  if (!isList(a) || !isList(b)) return null;
  const length = Math.min(a.length, b.length);
  spendOnItems(length, PAIR_WORK);
  return a.slice(0, length).map((item, index) => pair(item, b[index]!));
}

export function cartesian(a: Value, b: Value): Value {
  if (!isList(a) || !isList(b)) return null;
  const length = a.length * b.length;
  if (length === 0) return [];
  checkGenerated(Math.max(length, 2));
  spendOnItems(length, PAIR_WORK);
  return a.flatMap((first) => b.map((second) => [first, second]));
}
