/** The terms of ranges and series. Indexes here count from 0. */
import { countLoop, isWithin, meter, OBJECT_WORK, spend, spendOnItems } from "./limits.js";
import {
  difference,
  fromBigInt,
  fromDouble,
  isInteger,
  MAX_INT64,
  type Num,
  product,
  SAFE_BOUND,
  saturate,
  sum,
} from "./numbers.js";
import { isNumber, type List, numberOf, Range, Series, type SeriesName, unitOf, type Value } from "./values.js";

export const EMPTY_RANGE = new Range(0, 0, 0);

/** Nothing unless all three are finite numbers. Their units are dropped. */
export function createRange(first: Value, last: Value, stride: Value = 1): Range | null {
  if (isInteger(first) && isInteger(last) && isInteger(stride)) return new Range(first, last, stride);
  const parts = [numberOf(first), numberOf(last), numberOf(stride)];
  if (!parts.every((part) => Number.isFinite(Number(part)))) return null;
  const [from, to, step] = parts.every(isInteger) ? parts : parts.map((part) => fromDouble(Number(part)));
  return new Range(from!, to!, step!);
}

export function isIntegerRange({ from, to, step }: Range): boolean {
  return isInteger(from) && isInteger(to) && isInteger(step);
}

/** Whether `from + index * step` on doubles gives every term exactly. */
export function isSmallRange(range: Range): range is Range & { from: number; to: number; step: number } {
  const { from, to, step } = range;
  return (
    Number.isSafeInteger(from) &&
    Number.isSafeInteger(to) &&
    Number.isSafeInteger(step) &&
    Math.abs((to as number) - (from as number)) < SAFE_BOUND - 1
  );
}

/** At most the greatest Int64. */
export function rangeLength(range: Range): Num {
  const { from, to, step } = range;
  if (step === 1 && isSmallRange(range)) return Math.max(range.to - range.from + 1, 0);
  if (step === 0 || (step > 0 ? to < from : to > from)) return 0;
  if (isSmallRange(range) || !isIntegerRange(range)) {
    return saturate(Math.floor((Number(to) - Number(from)) / Number(step)) + 1);
  }
  const length = (BigInt(to) - BigInt(from)) / BigInt(step) + 1n;
  return length > MAX_INT64 ? MAX_INT64 : fromBigInt(length);
}

/** `index` must be less than the length. */
export function rangeTerm(range: Range, index: Num): Num {
  if (isSmallRange(range)) return range.from + (index as number) * range.step;
  const { from, to, step } = range;
  if (isIntegerRange(range)) return fromBigInt(BigInt(from) + BigInt(index) * BigInt(step));
  const term = Number(from) + Number(index) * Number(step);
  return fromDouble((step > 0 ? Math.min : Math.max)(term, Number(to)))!;
}

export function rangeContains(range: Range, value: Value): boolean {
  const length = rangeLength(range);
  if (!isNumber(value) || length === 0) return false;
  const { from, to, step } = range;
  if (step > 0 ? value < from || value > to : value > from || value < to) return false;
  if (isIntegerRange(range)) return isInteger(value) && (BigInt(value) - BigInt(from)) % BigInt(step) === 0n;
  // Rounded terms never turn back, so the first that is not short of the value is found by halves.
  let low = 0n;
  for (let high = BigInt(length) - 1n; low < high; ) {
    spend(OBJECT_WORK);
    const middle = (low + high) / 2n;
    const term = rangeTerm(range, middle);
    if (step > 0 ? term < value : term > value) low = middle + 1n;
    else high = middle;
  }
  return rangeTerm(range, low) === value;
}

/** Whether `test` holds for some term. Each term tried counts as a turn of a loop. */
export function someTerm(range: Range, test: (term: Num, index: number) => boolean): boolean {
  for (let index = 0, length = rangeLength(range); index < length; index++) {
    countLoop();
    if (test(rangeTerm(range, index), index)) return true;
  }
  return false;
}

export function isShortRange(range: Range): boolean {
  return isWithin("MaxRangeItems", meter.limits.maxRangeItems, rangeLength(range));
}

const MAX_LIST_LENGTH = 2 ** 31 - 1;

/** All the terms. A range beyond `maxRangeItems` gives none, and one that no list could hold gives nothing. */
export function rangeItems(range: Range): Value[] | null {
  const length = rangeLength(range);
  if (length > MAX_LIST_LENGTH) return null;
  const items: Value[] = [];
  if (!isShortRange(range)) return items;
  spendOnItems(length as number, isSmallRange(range) ? 2 : OBJECT_WORK * 2);
  for (let index = 0; index < length; index++) items.push(rangeTerm(range, index));
  return items;
}

export function reverseRange(range: Range): Range | null {
  const length = rangeLength(range);
  if (length === 0) return EMPTY_RANGE;
  return createRange(rangeTerm(range, difference(length, 1)!), range.from, product(range.step, -1));
}

/** The terms from `start` up to but without `end`, both within the range. Unless `keepBound`, `to` becomes a term. */
export function sliceRange(range: Range, start: Num, end: Num, keepBound = true): Range | null {
  const toEnd = keepBound && end === rangeLength(range);
  if (start === 0 && toEnd) return range;
  if (start >= end) return EMPTY_RANGE;
  return createRange(rangeTerm(range, start), toEnd ? range.to : rangeTerm(range, difference(end, 1)!), range.step);
}

/** The terms that are finite. The series are defined on doubles, so large terms are rounded. */
const finiteTerms: Partial<Record<SeriesName, number[]>> = {};

function termsOf(name: SeriesName): number[] {
  const terms = name === "fibonacci" ? [0, 1] : [1, 1];
  for (let n = 2; ; n++) {
    const term = name === "fibonacci" ? terms[n - 1]! + terms[n - 2]! : terms[n - 1]! * n;
    if (term === Infinity) return terms;
    terms.push(term);
  }
}

export function seriesTerm(series: Value, position: Value): Value {
  const index = numberOf(position);
  if (!(series instanceof Series) || !isInteger(index) || unitOf(position) !== "") return null;
  const absolute = sum(index, series.offset)!;
  if (index < 0 || !isInteger(absolute)) return null;
  finiteTerms[series.name] ??= termsOf(series.name);
  return fromDouble(finiteTerms[series.name]![Number(absolute)] ?? Infinity);
}

export function seriesItems(series: Series, count: number): List {
  spendOnItems(count, OBJECT_WORK);
  return Array.from({ length: count }, (_, index) => seriesTerm(series, index));
}

export function shiftSeries({ name, offset }: Series, count: number): Series {
  const shifted = sum(offset, count);
  return new Series(name, isInteger(shifted) ? shifted : MAX_INT64);
}
