/** Exact 64-bit integers and doubles, without units. */

/**
 * A `bigint` is an Int64 beyond `Number.MAX_SAFE_INTEGER`, and every other number is a `number`, never NaN or -0.
 * Each number thus has one form, and `===` compares exactly.
 */
export type Num = number | bigint;

/** A result of a double operation that lies strictly within this of zero is exact if its operands were integers. */
export const SAFE_BOUND = 2 ** 53;
export const INT64_BOUND = 2 ** 63;
export const MAX_INT64 = 2n ** 63n - 1n;
export const MIN_INT64 = -(2n ** 63n);

/** The number that a double stands for. NaN is nothing. */
export function fromDouble(value: number): Num | null {
  // Adding zero turns -0 into 0.
  return value < SAFE_BOUND && value > -SAFE_BOUND ? value + 0 : fromLargeDouble(value);
}

function fromLargeDouble(value: number): Num | null {
  if (value < INT64_BOUND && value >= -INT64_BOUND) return BigInt(value);
  return Number.isNaN(value) ? null : value;
}

/** Unlike `Number`, this costs nothing for a value that is a double already. */
export function toDouble(value: Num): number {
  return typeof value === "number" ? value : Number(value);
}

export function fitsInt64(value: bigint): boolean {
  return value <= MAX_INT64 && value >= MIN_INT64;
}

/** An integer beyond Int64 is rounded to a double. */
export function fromBigInt(value: bigint): Num {
  const rounded = Number(value);
  if (Number.isSafeInteger(rounded)) return rounded;
  return fitsInt64(value) ? value : fromDouble(rounded)!;
}

export function isInteger(value: unknown): value is Num {
  return Number.isSafeInteger(value) || typeof value === "bigint";
}

export function isNatural(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

/** Truncates, and stops at the ends of Int64. */
export function saturate(value: number): Num {
  if (value >= INT64_BOUND) return MAX_INT64;
  return value < -INT64_BOUND ? MIN_INT64 : (fromDouble(Math.trunc(value)) ?? 0);
}

/** The exact result if both operands and it are Int64, and otherwise the result on doubles. */
function exactly(a: Num, b: Num, rounded: number, exact: (a: bigint, b: bigint) => bigint): Num | null {
  const isSmall = typeof a === "number" && typeof b === "number" && Math.abs(rounded) < SAFE_BOUND;
  return isSmall ? rounded + 0 : widely(a, b, rounded, exact);
}

function widely(a: Num, b: Num, rounded: number, exact: (a: bigint, b: bigint) => bigint): Num | null {
  if (!isInteger(a) || !isInteger(b)) return fromDouble(rounded);
  const result = exact(BigInt(a), BigInt(b));
  return fitsInt64(result) ? fromBigInt(result) : fromDouble(rounded);
}

const bigSum = (a: bigint, b: bigint): bigint => a + b;
const bigDifference = (a: bigint, b: bigint): bigint => a - b;
const bigProduct = (a: bigint, b: bigint): bigint => a * b;
const bigRemainder = (a: bigint, b: bigint): bigint => a % b;
const bigQuotient = (a: bigint, b: bigint): bigint => a / b - (a % b !== 0n && a < 0n !== b < 0n ? 1n : 0n);

export function sum(a: Num, b: Num): Num | null {
  return exactly(a, b, toDouble(a) + toDouble(b), bigSum);
}

export function difference(a: Num, b: Num): Num | null {
  return exactly(a, b, toDouble(a) - toDouble(b), bigDifference);
}

export function product(a: Num, b: Num): Num | null {
  return exactly(a, b, toDouble(a) * toDouble(b), bigProduct);
}

export function flooredQuotient(a: Num, b: Num): Num | null {
  const rounded = Math.floor(toDouble(a) / toDouble(b));
  return b === 0 ? fromDouble(rounded) : exactly(a, b, rounded, bigQuotient);
}

/** Has the sign of `a`. */
export function truncatedRemainder(a: Num, b: Num): Num | null {
  return b === 0 ? null : exactly(a, b, toDouble(a) % toDouble(b), bigRemainder);
}

/** For safe integers that are not negative, dividing is exact, and far quicker than the engine's remainder of doubles. */
export function naturalRemainder(dividend: number, divisor: number): number {
  return dividend - Math.floor(dividend / divisor) * divisor;
}

/** Has the sign of `b`. */
export function flooredRemainder(a: Num, b: Num): Num | null {
  if (isNatural(a) && isNatural(b) && b > 0) return naturalRemainder(a, b);
  const remainder = truncatedRemainder(a, b);
  return remainder && remainder < 0 !== b < 0 ? sum(remainder, b) : remainder;
}

/** Integers compare exactly. Beside a fraction or a very large double, an integer is first rounded to a double. */
export function compareNumbers(a: Num, b: Num): number {
  if (typeof a === "bigint" && typeof b === "bigint") return Math.sign(Number(a - b));
  const x = toDouble(a);
  const y = toDouble(b);
  return x < y ? -1 : x > y ? 1 : 0;
}

const TOLERANCE_ULPS = 2n;
/** Doubles within the tolerance of each other differ by less than this share of either. */
export const NEAR_SHARE = 1e-15;
/** Or, if they are subnormal, by less than this. */
export const NEAR_GAP = 1e-322;

const doubles = new Float64Array(1);
const bits = new BigInt64Array(doubles.buffer);

/** The place of a double in the order of all doubles. */
export function rankOfDouble(value: number): bigint {
  doubles[0] = Math.abs(value);
  return value < 0 ? -bits[0]! : bits[0]!;
}

/** The language's `=`: exact for integers, and within two steps of a double otherwise. */
export function nearlyEqual(a: Num, b: Num): boolean {
  if (a === b) return true;
  if (isInteger(a) && isInteger(b)) return false;
  const x = toDouble(a);
  const y = toDouble(b);
  if (!Number.isFinite(x) || !(Math.abs(x - y) <= Math.abs(x) * NEAR_SHARE + NEAR_GAP)) return false;
  const gap = rankOfDouble(x) - rankOfDouble(y);
  return gap <= TOLERANCE_ULPS && gap >= -TOLERANCE_ULPS;
}

/** `Math.min` for numbers that may be `bigint`s. */
export function lesser(a: Num, b: Num): Num {
  if (a < b) return a;
  return b;
}
