/** Comparing what happened with what a case expects, so that no key of a case goes unread. */
import { isDeepStrictEqual } from "node:util";

// biome-ignore lint/suspicious/noExplicitAny: cases are JSON, whose shapes are checked as they are read.
export type Json = any;

export class Mismatch extends Error {
  /** The keys that lead to it, outermost first. */
  readonly path: string[] = [];
}

const show = (value: unknown): string =>
  JSON.stringify(value, (_, part) => (typeof part === "bigint" ? `${part}` : part))?.slice(0, 400) ?? "nothing";

export function mismatch(expected: unknown, actual: unknown): never {
  throw new Mismatch(`expected ${show(expected)}, got ${show(actual)}`);
}

export function expectEqual(expected: unknown, actual: unknown): void {
  if (!isDeepStrictEqual(expected ?? null, actual ?? null)) mismatch(expected, actual);
}

export function at<Result>(key: string | number, compare: () => Result): Result {
  try {
    return compare();
  } catch (error) {
    if (error instanceof Mismatch) error.path.unshift(`${key}`);
    throw error;
  }
}

/** Gives the object back, if it has no other keys than these. */
export function only(object: Json, ...keys: string[]): Json {
  const unknown = Object.keys(object).find((key) => !keys.includes(key));
  if (unknown !== undefined) throw new Mismatch(`the key ${unknown} is not known`);
  return object;
}

/** For each key that may be expected: the actual value, or a function that is given the expected one to compare. */
export type Actuals = Record<string, unknown>;

export function expectFields(expected: Json, actuals: Actuals): void {
  for (const [key, value] of Object.entries(only(expected, ...Object.keys(actuals)))) {
    const actual = actuals[key];
    at(key, () => (typeof actual === "function" ? actual(value) : expectEqual(value, actual)));
  }
}

export function expectEach<Actual>(
  expected: readonly Json[],
  actual: readonly Actual[],
  compare: (expected: Json, actual: Actual) => void,
  describe: (actual: Actual) => unknown = String,
): void {
  if (expected.length !== actual.length) mismatch(expected, actual.map(describe));
  for (const [index, item] of expected.entries()) at(index, () => compare(item, actual[index]!));
}

export function holds(compare: () => void): boolean {
  try {
    compare();
    return true;
  } catch (error) {
    if (error instanceof Mismatch && !error.message.startsWith("the key")) return false;
    throw error;
  }
}
