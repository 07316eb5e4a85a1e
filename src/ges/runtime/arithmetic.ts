/** The arithmetic operators, on every kind of operand. Both tiers have shortcuts for plain numbers. */
import { toText } from "./format.js";
import { checkTextLength } from "./limits.js";
import {
  compareNumbers,
  difference,
  flooredQuotient,
  flooredRemainder,
  fromDouble,
  isInteger,
  type Num,
  product,
  sum,
  toDouble,
  truncatedRemainder,
} from "./numbers.js";
import { insert, remove } from "./sets.js";
import {
  Dice,
  doubleOf,
  isList,
  isPlainMap,
  isSpatial,
  measure,
  numberOf,
  Percentage,
  Point,
  percentage,
  point,
  Quantity,
  type Spatial,
  type UnitName,
  unitOf,
  type Value,
  Vector,
  vector,
  withUnit,
} from "./values.js";

type OnNumbers = (a: Num, b: Num) => Num | null;

/** Nothing if an operand is not numeric, or `unit` is `undefined` because the units do not fit. */
function onViews(a: Value, b: Value, operate: OnNumbers, unit: UnitName | undefined): Value {
  const x = numberOf(a);
  const y = numberOf(b);
  return x === undefined || y === undefined || unit === undefined ? null : withUnit(operate(x, y), unit);
}

function commonUnit(a: Value, b: Value): UnitName | undefined {
  const unit = unitOf(a);
  return unit === unitOf(b) ? unit : undefined;
}

function productUnit(a: UnitName, b: UnitName): UnitName | undefined {
  return a === "" ? b : b === "" ? a : undefined;
}

function quotientUnit(a: UnitName, b: UnitName): UnitName | undefined {
  return b === "" ? a : a === b ? "" : undefined;
}

export function concatenate(a: string, b: string): string {
  checkTextLength(a.length + b.length);
  return a + b;
}

export function add(a: Value, b: Value): Value {
  if (typeof a === "string") return b === null ? null : concatenate(a, toText(b));
  if (b instanceof Vector && isSpatial(a)) return translate(a, b, 1);
  if (a instanceof Quantity && b instanceof Quantity)
    return a.unit === b.unit ? withUnit(sum(a.value, b.value), a.unit) : null;
  if (a === null || b === null) return null;
  if (typeof b === "string") return concatenate(toText(a), b);
  if (isList(a) || isList(b) || a instanceof Dice || b instanceof Dice) return insert(a, b);
  return addNumeric(a, b, 1, sum);
}

export function subtract(a: Value, b: Value): Value {
  if (isSpatial(a)) {
    if (b instanceof Vector) return translate(a, b, -1);
    return a instanceof Point && b instanceof Point && a.unit === b.unit
      ? vector(a.x - b.x, a.y - b.y, a.z - b.z, a.unit)
      : null;
  }
  if (isList(a) || a instanceof Dice || isPlainMap(a)) return remove(a, b);
  return addNumeric(a, b, -1, difference);
}

function translate(a: Spatial, b: Vector, sign: number): Value {
  if (a.unit !== b.unit) return null;
  const x = a.x + sign * b.x;
  const y = a.y + sign * b.y;
  const z = a.z + sign * b.z;
  return a instanceof Point ? point(x, y, z, a.unit) : vector(x, y, z, a.unit);
}

/** A percentage on the right is a share of the left operand. */
function addNumeric(a: Value, b: Value, sign: number, operate: OnNumbers): Value {
  if (a instanceof Percentage) return b instanceof Percentage ? percentage(a.ratio + sign * b.ratio) : null;
  if (!(b instanceof Percentage)) return onViews(a, b, operate, commonUnit(a, b));
  const base = doubleOf(a);
  return measure(base + sign * (base * b.ratio), unitOf(a));
}

export function multiply(a: Value, b: Value): Value {
  if (a instanceof Vector) return scale(a, b);
  if (b instanceof Vector) return scale(b, a);
  if (a instanceof Quantity && typeof b === "number") return withUnit(product(a.value, b), a.unit);
  if (b instanceof Quantity && typeof a === "number") return withUnit(product(a, b.value), b.unit);
  const unit = productUnit(unitOf(a), unitOf(b));
  if (a instanceof Percentage && b instanceof Percentage) return percentage(a.ratio * b.ratio);
  return onViews(a, b, a instanceof Percentage || b instanceof Percentage ? roundedProduct : product, unit);
}

const roundedProduct: OnNumbers = (a, b) => fromDouble(toDouble(a) * toDouble(b));
const quotient: OnNumbers = (a, b) => fromDouble(toDouble(a) / toDouble(b));

function scale({ x, y, z, unit }: Vector, scalar: Value): Value {
  const factor = doubleOf(scalar);
  const scaled = productUnit(unit, unitOf(scalar));
  return scaled === undefined || !Number.isFinite(factor) ? null : vector(x * factor, y * factor, z * factor, scaled);
}

export function divide(a: Value, b: Value): Value {
  const unit = quotientUnit(unitOf(a), unitOf(b));
  if (unit === undefined) return null;
  if (a instanceof Vector) {
    const by = doubleOf(b);
    return Number.isFinite(by) && by !== 0 ? vector(a.x / by, a.y / by, a.z / by, unit) : null;
  }
  if (a instanceof Percentage && !(b instanceof Percentage)) return percentage(a.ratio / doubleOf(b));
  return onViews(a, b, quotient, unit);
}

export function integerDivide(a: Value, b: Value): Value {
  return onViews(a, b, flooredQuotient, quotientUnit(unitOf(a), unitOf(b)));
}

export function modulo(a: Value, b: Value): Value {
  if (typeof a === "number" && typeof b === "number") return flooredRemainder(a, b);
  return onViews(a, b, flooredRemainder, commonUnit(a, b));
}

export function remainder(a: Value, b: Value): Value {
  return onViews(a, b, truncatedRemainder, commonUnit(a, b));
}

export function power(a: Value, b: Value): Value {
  const base = doubleOf(a);
  const exponent = doubleOf(b);
  const unit = unitOf(a);
  if (Number.isNaN(base) || Number.isNaN(exponent) || unitOf(b) !== "") return null;
  if (unit !== "" && exponent !== 0 && exponent !== 1) return null;
  return measure(raise(base, exponent), exponent === 1 ? unit : "");
}

/** C's `pow`, which differs from JavaScript's for 1 and -1 to an infinite power. A square root is correctly rounded. */
function raise(base: number, exponent: number): number {
  if (exponent === 0.5 && base >= 0) return Math.sqrt(base);
  if (exponent === 2) return base * base;
  if (Math.abs(base) === 1 && !Number.isFinite(exponent)) return 1;
  const result = base ** exponent;
  // The engine's power may miss an exact integer by a step.
  const isExact =
    Number.isSafeInteger(base) && Number.isInteger(exponent) && exponent > 0 && exponent < MAX_EXACT_EXPONENT;
  return isExact && Math.abs(result) > 2 ** 50 ? Number(BigInt(base) ** BigInt(exponent)) : result;
}

const MAX_EXACT_EXPONENT = 64;

export function negate(value: Value): Value {
  if (value instanceof Vector) return vector(-value.x, -value.y, -value.z, value.unit);
  if (value instanceof Percentage) return percentage(-value.ratio);
  return onViews(0, value, difference, unitOf(value));
}

export function absolute(value: Value): Value {
  if (value instanceof Vector)
    return measure(Math.sqrt(value.x * value.x + value.y * value.y + value.z * value.z), value.unit);
  if (value instanceof Percentage) return percentage(Math.abs(value.ratio));
  return onViews(0, value, doubleOf(value) < 0 ? difference : sum, unitOf(value));
}

/** The bounds may come in either order. */
export function clamp(value: Value, first: Value, second: Value): Value {
  const unit = commonUnit(first, second);
  const x = numberOf(value);
  const a = numberOf(first);
  const b = numberOf(second);
  if (x === undefined || a === undefined || b === undefined || unit !== unitOf(value)) return null;
  const low = compareNumbers(a, b) > 0 ? b : a;
  const high = low === a ? b : a;
  const clamped = compareNumbers(x, low) < 0 ? low : compareNumbers(x, high) > 0 ? high : x;
  return isInteger(x) && isInteger(a) && isInteger(b) ? withUnit(clamped, unit) : measure(Number(clamped), unit);
}

/** An operand of an instruction in numeric mode: a boolean or dice as a number, and nothing unless it is numeric. */
export function numericOperand(value: Value): Value {
  return value instanceof Quantity || value instanceof Percentage ? value : (numberOf(value) ?? null);
}
