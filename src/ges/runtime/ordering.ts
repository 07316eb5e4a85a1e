/** The three orders of values: for sorting, for taking the highest or lowest, and for `min` and `max`. */
import { spendOnItems } from "./limits.js";
import { compareNumbers } from "./numbers.js";
import { compareText } from "./text.js";
import {
  Dice,
  isPlainMap,
  isSpatial,
  Kind,
  kindOf,
  type List,
  numberOf,
  rawText,
  type Spatial,
  UNITS,
  unitOf,
  type Value,
} from "./values.js";

/** Negative if `a` comes first, and NaN if the two cannot be compared. */
export type Order = (a: Value, b: Value) => number;

/** For each kind, its rank in sorting and its rank in selection. A record ranks as an external value. */
const RANKS: Record<ReturnType<typeof kindOf>, readonly [sort: number, selection: number]> = {
  [Kind.Nothing]: [0, 0],
  [Kind.Number]: [1, 1],
  [Kind.Quantity]: [1, 1],
  [Kind.Percentage]: [1, 1],
  [Kind.Text]: [2, 2],
  [Kind.Tag]: [3, 1.1],
  [Kind.Vector]: [4, 4],
  [Kind.Point]: [5, 5],
  [Kind.Boolean]: [6, 1],
  [Kind.Range]: [8, 8],
  [Kind.Series]: [8, 7],
  [Kind.External]: [8, 12.1],
  [Kind.Message]: [9, 9],
  [Kind.Handler]: [10, 10],
  [Kind.List]: [11, 11],
  [Kind.Map]: [12, 12],
  [Kind.Dice]: [13, 1.2],
};

function rankedKind(value: Value): keyof typeof RANKS {
  const kind = kindOf(value);
  return kind === Kind.Map && !isPlainMap(value) ? Kind.External : kind;
}

function unitOrder(a: Value, b: Value): number {
  return UNITS.indexOf(unitOf(a)) - UNITS.indexOf(unitOf(b));
}

/** The order of two values of one rank and unit that are not numeric. */
function finerOrder(a: Value, b: Value): number {
  const text = rawText(a);
  if (text !== undefined) return compareText(text, rawText(b)!);
  if (!isSpatial(a)) return 0;
  const { x, y, z } = b as Spatial;
  return compareNumbers(a.x, x) || compareNumbers(a.y, y) || compareNumbers(a.z, z);
}

function rankOrder(a: Value, b: Value, column: 0 | 1): number {
  return RANKS[rankedKind(a)][column] - RANKS[rankedKind(b)][column];
}

export const sortOrder: Order = (a, b) => {
  if (typeof a === "string" && typeof b === "string") return compareText(a, b);
  if (a === null || b === null) return NaN;
  const x = numberOf(a);
  const y = numberOf(b);
  const isNumeric = x !== undefined && y !== undefined;
  const byRank = isNumeric ? 0 : rankOrder(a, b, 0);
  if (byRank !== 0) return byRank;
  if (unitOf(a) !== unitOf(b)) return NaN;
  return isNumeric ? compareNumbers(x, y) : finerOrder(a, b);
};

export const selectionOrder: Order = (a, b) => {
  const x = numberOf(a);
  const y = numberOf(b);
  if (x !== undefined && y !== undefined) return unitOrder(a, b) || compareNumbers(x, y);
  return rankOrder(a, b, 1) || unitOrder(a, b) || finerOrder(a, b);
};

/** Unlike in sorting, dice are not numeric here, and spatial values of different units have an order. */
function extremeOrder(a: Value, b: Value): number {
  if (a === null || b === null) return NaN;
  if (a instanceof Dice || b instanceof Dice) return rankOrder(a, b, 0);
  if (isSpatial(a) && isSpatial(b)) return selectionOrder(a, b);
  const order = sortOrder(a, b);
  return order === 0 && numberOf(a) === undefined ? rankedKind(a) - rankedKind(b) : order;
}

export function minimum(a: Value, b: Value): Value {
  const order = extremeOrder(a, b);
  return order > 0 ? b : order <= 0 ? a : null;
}

export function maximum(a: Value, b: Value): Value {
  const order = extremeOrder(a, b);
  return order < 0 ? b : order >= 0 ? a : null;
}

/** A stretch of at most this length is sorted by insertion. */
const SHORT_RUN = 12;
/** The work of one comparison of values other than plain numbers. */
const COMPARISON_WORK = 4;
/** Serves all short sorts, since making a typed array takes longer than they do. */
const sharedKeys = new Float64Array(1024);

/**
 * The positions of the keys in sorted order, with equal keys in their first order. `undefined` if two cannot be
 * compared. This is a merge sort of its own because the engine's is several times slower on numbers.
 */
export function sortedPositions(keys: List, descending: boolean, order: Order): number[] | undefined {
  const count = keys.length;
  const positions: number[] = [];
  let allNumbers = true;
  for (let index = 0; index < count && allNumbers; index++) allNumbers = typeof keys[index] === "number";
  spendOnItems(count, (33 - Math.clz32(count)) * (allNumbers ? 1 : COMPARISON_WORK));
  for (let index = 0; index < count; index++) positions.push(index);
  if (!allNumbers) return sortByOrder(positions, keys, descending ? -1 : 1, order);
  const numbers = count <= sharedKeys.length ? sharedKeys : new Float64Array(count);
  const sign = descending ? -1 : 1;
  for (let index = 0; index < count; index++) numbers[index] = sign * (keys[index] as number);
  sortByNumber(positions, positions.slice(), numbers, 0, count);
  return positions;
}

function sortByOrder(positions: number[], keys: List, sign: number, order: Order): number[] | undefined {
  let comparable = true;
  const compare = (a: number, b: number): number => {
    const result = order(keys[a]!, keys[b]!) * sign;
    if (Number.isNaN(result)) comparable = false;
    return result;
  };
  // Mixed kinds have no consistent order, so that the result depends on the method. Other runtimes use insertion.
  if (positions.length > SHORT_RUN * 2) positions.sort(compare);
  else {
    for (let next = 1; next < positions.length; next++) {
      let at = next;
      for (; at > 0 && compare(positions[at - 1]!, next) > 0; at--) positions[at] = positions[at - 1]!;
      positions[at] = next;
    }
  }
  return comparable ? positions : undefined;
}

/** Sorts a stretch of `target`. `spare` starts with the same contents there. */
function sortByNumber(target: number[], spare: number[], keys: Float64Array, start: number, end: number): void {
  if (end - start <= SHORT_RUN) {
    for (let next = start + 1; next < end; next++) {
      const position = target[next]!;
      const key = keys[position]!;
      let at = next;
      for (; at > start && keys[target[at - 1]!]! > key; at--) target[at] = target[at - 1]!;
      target[at] = position;
    }
    return;
  }
  const middle = (start + end) >>> 1;
  sortByNumber(spare, target, keys, start, middle);
  sortByNumber(spare, target, keys, middle, end);
  for (let at = start, left = start, right = middle; at < end; at++) {
    const takeLeft = right === end || (left < middle && keys[spare[left]!]! <= keys[spare[right]!]!);
    target[at] = takeLeft ? spare[left++]! : spare[right++]!;
  }
}

/** The items at some positions. */
export function pick(items: List, positions: readonly number[]): Value[] {
  const picked: Value[] = [];
  for (let index = 0; index < positions.length; index++) picked.push(items[positions[index]!]!);
  return picked;
}

/** The items in the order of their keys, or nothing if two keys cannot be compared. */
export function sortByKeys(items: List, keys: List, descending: boolean): List | null {
  const positions = sortedPositions(keys, descending, sortOrder);
  return positions ? pick(items, positions) : null;
}
