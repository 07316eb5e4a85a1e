/** Iterators over several sources at once, and over the entries of a map. */
import { IteratorMode } from "../format/opcodes.js";
import { type Cursor, type Feed, iterate, overFeed, overItems } from "./cursors.js";
import { diceOf } from "./dice.js";
import { same } from "./equality.js";
import { checkGenerated, countLoop, OBJECT_WORK, spend } from "./limits.js";
import { entry, fieldsOf } from "./maps.js";
import { intersect, itemsToRemove, keySet, keysToRemove, remove, sequenceOf, union } from "./sets.js";
import { Dice, isList, isPlainMap, type List, type MapValue, rawText, type Value } from "./values.js";

/** A feed whose items are made of components, which `join` puts together when the whole item is wanted. */
function ofComponents(nextComponents: () => List | undefined, join: (components: List) => Value): Cursor {
  return overFeed({
    nextComponents,
    next() {
      const components = nextComponents();
      if (!components) return undefined;
      checkGenerated(components.length);
      return join(components);
    },
  });
}

export function iterateEntries(map: Value): Cursor | null {
  const fields = fieldsOf(map);
  if (!fields) return null;
  const { shape, values } = fields;
  let index = 0;
  return ofComponents(
    () => (index < values.length ? [shape.keys[index]!, values[index++]!] : undefined),
    (components) => entry(components[0]!, components[1]!),
  );
}

/** Lockstep advances all sources together. Otherwise every combination comes, with the last source changing fastest. */
function iterateProduct(sources: List, lockstep: boolean): Cursor | null {
  spend(sources.length * OBJECT_WORK);
  const cursors = sources.map(iterate) as Cursor[];
  if (!cursors.every(Boolean)) return null;
  // Components are read at once, so one row serves for all.
  const row: Value[] = [];
  let hasEnded = false;
  const nextComponents = (): List | undefined => {
    if (hasEnded) return undefined;
    spend(cursors.length);
    let at = lockstep || row.length === 0 ? 0 : cursors.length - 1;
    let item = cursors[at]!.next();
    while (item === undefined && at > 0) {
      cursors[at] = iterate(sources[at]!)!;
      item = cursors[--at]!.next();
    }
    while (item !== undefined) {
      row[at] = item;
      if (++at === cursors.length) return row;
      item = cursors[at]!.next();
    }
    hasEnded = true;
    return undefined;
  };
  return ofComponents(nextComponents, (components) => components.slice());
}

/** Lets through the items that match in every one of the other sources, or in none. Each of their items matches once. */
function filterFeed(items: List, others: readonly List[], keepMatches: boolean): Feed {
  const used = others.map((other) => {
    checkGenerated(other.length);
    spend(other.length + OBJECT_WORK);
    return new Uint8Array(other.length);
  });
  const takeMatch = (item: Value, source: number): boolean => {
    countLoop();
    const position = others[source]!.findIndex((other, at) => {
      countLoop();
      return !used[source]![at] && same(item, other);
    });
    if (position >= 0) used[source]![position] = 1;
    return position >= 0;
  };
  let index = 0;
  return {
    next() {
      while (index < items.length) {
        const item = items[index++]!;
        if (others.every((_, source) => takeMatch(item, source) === keepMatches)) return item;
      }
      return undefined;
    },
  };
}

/** The sources one after another, except that dice at the start are merged into order. */
function chainFeed(sources: List): Feed {
  const lists = sources.map((source) => sequenceOf(source)!);
  const firstList = sources.findIndex(isList);
  const diceCount = firstList < 0 ? sources.length : firstList;
  if (diceCount > 1) {
    const dice = lists.splice(0, diceCount);
    const rolls = dice.reduce((total, { length }) => total + length, 0);
    checkGenerated(rolls);
    spend(rolls);
    lists.unshift(diceOf(dice.flat()).rolls);
  }
  let source = 0;
  let index = 0;
  return {
    next() {
      for (; source < lists.length; source++, index = 0)
        if (index < lists[source]!.length) return lists[source]![index++];
      return undefined;
    },
  };
}

function iterateSequences(sources: List, mode: number): Cursor | null {
  const [first, ...rest] = sources;
  const items = sequenceOf(first);
  let isDice = first instanceof Dice;
  const others = rest.map((source) => {
    const other = mode === IteratorMode.Difference ? itemsToRemove(isDice, source) : sequenceOf(source);
    isDice &&= !isList(source);
    return other;
  });
  if (!items || others.includes(undefined)) return null;
  if (mode === IteratorMode.Union) return overFeed(chainFeed(sources));
  return overFeed(filterFeed(items, others as List[], mode === IteratorMode.Intersect));
}

/** Counts the turns that finding each of `keys` in `among` takes, one by one, as the specification charges them. */
function countSearches(keys: readonly string[], among: readonly string[]): void {
  for (const key of keys) {
    among.some((other) => {
      countLoop();
      return same(key, other);
    });
  }
}

function combineMaps(left: MapValue, right: Value, mode: number): Value {
  const keys = mode === IteratorMode.Difference ? keysToRemove(right) : keySet(right);
  if (!keys) return null;
  const given = isList(right) ? right.map((key) => rawText(key)!) : keys.shape.keys;
  for (let turns = left.values.length + (isList(right) ? right.length : 0); turns > 0; turns--) countLoop();
  countSearches(left.shape.keys, given);
  if (mode === IteratorMode.Union) countSearches(given, left.shape.keys);
  const operate = mode === IteratorMode.Union ? union : mode === IteratorMode.Intersect ? intersect : remove;
  const result = operate(left, right) as MapValue;
  checkGenerated(result.values.length);
  return result;
}

/** `mode` is an `IteratorMode` that takes a list of sources. */
export function iterateCompound(sources: List, mode: number): Cursor | null {
  if (mode === IteratorMode.Lockstep || mode === IteratorMode.Cartesian) {
    return iterateProduct(sources, mode === IteratorMode.Lockstep);
  }
  if (!isPlainMap(sources[0])) return iterateSequences(sources, mode);
  const map = sources.reduce((left, right) => (isPlainMap(left) ? combineMaps(left, right, mode) : null));
  return isPlainMap(map) ? overItems(map.values) : null;
}
