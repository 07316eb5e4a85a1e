/** Making maps, and finding keys in them. */
import { OBJECT_WORK, spend } from "./limits.js";
import { pick, sortedTexts } from "./sorting.js";
import { compareText, sameText, spendOnKey } from "./text.js";
import { EMPTY, ExternalValue, type List, MapValue, Shape, type Value } from "./values.js";

export const EMPTY_MAP = new MapValue(new Shape(EMPTY, true), EMPTY, undefined);

/** Up to this many keys are searched one by one. */
export const FEW_KEYS = 8;
/** A larger shape is searched by halves until it has had one search for this many keys, which pays for a table. */
const KEYS_PER_SEARCH = 3;

/** The position of a key, or -1. */
export function positionOf(shape: Shape, key: string): number {
  const { keys } = shape;
  if (keys.length <= FEW_KEYS) {
    for (let at = 0; at < keys.length; at++) if (sameText(keys[at]!, key)) return at;
    return -1;
  }
  spendOnKey(key, keys.length);
  if (shape.positions) return shape.positions.get(key) ?? -1;
  if (++shape.searches * KEYS_PER_SEARCH >= keys.length) {
    shape.positions = positionsOf(keys);
    return shape.positions.get(key) ?? -1;
  }
  let low = 0;
  for (let high = keys.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (compareText(keys[middle]!, key) < 0) low = middle + 1;
    else high = middle;
  }
  return keys[low] === key ? low : -1;
}

export function positionsOf(keys: readonly string[]): Map<string, number> {
  spend(keys.length * OBJECT_WORK);
  const positions = new Map<string, number>();
  for (let at = 0; at < keys.length; at++) {
    spendOnKey(keys[at]!, at);
    positions.set(keys[at]!, at);
  }
  return positions;
}

/** Nothing if the key is absent. */
export function valueAt({ shape, values }: MapValue, key: string): Value {
  const position = positionOf(shape, key);
  return position < 0 ? null : values[position]!;
}

/** The positions of distinct keys in their sorted order. */
function keyOrder(keys: readonly string[]): number[] {
  spend(keys.length * OBJECT_WORK);
  return sortedTexts(keys, false);
}

/** `table`, if there is one, has the position of each key in `keys`. It may gain further keys later. */
export function mapOfDistinct(keys: readonly string[], values: List, table?: Map<string, number>): MapValue {
  const order = keyOrder(keys);
  const shape = new Shape(pick(keys, order));
  if (table) shape.positions = new SortedPositions(table, order);
  return new MapValue(shape, pick(values, order), undefined);
}

/** Finds keys through a table that was made before they were sorted. */
class SortedPositions {
  private readonly ranks: number[];

  constructor(
    private readonly table: Map<string, number>,
    order: readonly number[],
  ) {
    this.ranks = order.slice();
    for (let rank = 0; rank < order.length; rank++) this.ranks[order[rank]!] = rank;
  }

  get(key: string): number | undefined {
    const position = this.table.get(key);
    return position === undefined ? undefined : this.ranks[position];
  }
}

/** How values that are given in the order of some keys are placed in a map. */
export interface Layout {
  readonly shape: Shape;
  /** For each key of the shape, where it was given last. */
  readonly sources: readonly number[];
}

export function layoutOf(keys: readonly string[], isLasting = false): Layout {
  const last = new Map<string, number>();
  keys.forEach((key, position) => {
    spendOnKey(key, last.size);
    last.set(key, position);
  });
  const distinct = [...last.keys()];
  const sorted = pick(distinct, keyOrder(distinct));
  const shape = new Shape(sorted, isLasting);
  // With its table made now, searching a lasting shape costs the same work each time, whatever was cached.
  if (isLasting && sorted.length > FEW_KEYS) shape.positions = positionsOf(sorted);
  return { shape, sources: sorted.map((key) => last.get(key)!) };
}

/** Of equal keys, the last wins. */
export function mapOf(keys: readonly string[], values: List): MapValue {
  const { shape, sources } = layoutOf(keys);
  return new MapValue(
    shape,
    sources.map((source) => values[source]!),
    undefined,
  );
}

/** A map or record as it is, and an external value as a record of its fields now. */
export function fieldsOf(value: unknown): MapValue | undefined {
  if (value instanceof MapValue) return value;
  if (!(value instanceof ExternalValue)) return undefined;
  const { type, object } = value;
  spend(type.shape.keys.length * OBJECT_WORK);
  return new MapValue(
    type.shape,
    type.shape.keys.map((key) => type.read(object, key)),
    type.name,
  );
}

const ENTRY = new Shape(["key", "value"], true);
const PAIR = new Shape(["left", "right"], true);

export function entry(key: Value, value: Value): MapValue {
  return new MapValue(ENTRY, [key, value], undefined);
}

export function pair(left: Value, right: Value): MapValue {
  return new MapValue(PAIR, [left, right], undefined);
}

/** The work of making a map of two entries. */
export const PAIR_WORK = 2 * OBJECT_WORK;
