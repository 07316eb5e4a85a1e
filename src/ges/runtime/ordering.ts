/** The three orders of values: for sorting, for taking the highest or lowest, and for `min` and `max`. */
import { compareNumbers } from "./numbers.js";
import { compareText } from "./text.js";
import {
  Dice,
  isPlainMap,
  isSpatial,
  Kind,
  kindOf,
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
