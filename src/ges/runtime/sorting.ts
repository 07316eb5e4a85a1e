/** Stable sorting. It gives positions, so that keys and items can be apart. */
import { spend, spendOnItems } from "./limits.js";
import { type Order, sortOrder } from "./ordering.js";
import { compareText, scalarOrder } from "./text.js";
import type { List } from "./values.js";

/** A stretch of at most this length is sorted by insertion. */
const SHORT_RUN = 12;
/** The work of one comparison of values other than plain numbers. */
const COMPARISON_WORK = 4;
/** Serves all short sorts, since making a typed array takes longer than they do. */
const sharedKeys = new Float64Array(1024);

/** The positions of the keys in sorted order, with equal keys in their first order. `undefined` if two cannot be compared. */
export function sortedPositions(keys: List, descending: boolean, order: Order): number[] | undefined {
  const count = keys.length;
  const type = typeof keys[0];
  let isUniform = type === "number" || type === "string";
  for (let index = 1; index < count && isUniform; index++) {
    isUniform = type === "number" ? typeof keys[index] === "number" : typeof keys[index] === "string";
  }
  if (isUniform && type === "string") return sortedTexts(keys as readonly string[], descending);
  const positions = unsorted(count, isUniform ? 1 : COMPARISON_WORK);
  const sign = descending ? -1 : 1;
  if (!isUniform) return sortByOrder(positions, keys, sign, order);
  const numbers = numbersFor(count);
  for (let index = 0; index < count; index++) numbers[index] = sign * (keys[index] as number);
  return sortByNumber(positions, numbers);
}

/** Pays for a sort, and gives the positions as they are before it. */
function unsorted(count: number, comparisonWork: number): number[] {
  spendOnItems(count, (33 - Math.clz32(count)) * comparisonWork);
  const positions: number[] = [];
  for (let index = 0; index < count; index++) positions.push(index);
  return positions;
}

function numbersFor(count: number): Float64Array {
  return count <= sharedKeys.length ? sharedKeys : new Float64Array(count);
}

/** As many characters as a double has room for, at 17 bits each. */
const PREFIX_LENGTH = 3;
const CHARACTER_VALUES = 2 ** 17;

/** Sorts by a few characters after those that all texts share, as numbers, and compares whole texts only where those tie. */
export function sortedTexts(texts: readonly string[], descending: boolean): number[] {
  const positions = unsorted(texts.length, 2);
  const first = texts[0] ?? "";
  let shared = first.length;
  for (const text of texts) {
    spend(text.length >> 2);
    let at = 0;
    while (at < shared && at < text.length && text.charCodeAt(at) === first.charCodeAt(at)) at++;
    shared = at;
  }
  const sign = descending ? -1 : 1;
  const prefixes = numbersFor(texts.length);
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index]!;
    let prefix = 0;
    for (let at = shared; at < shared + PREFIX_LENGTH; at++) {
      prefix = prefix * CHARACTER_VALUES + (at < text.length ? scalarOrder(text.charCodeAt(at)) + 1 : 0);
    }
    prefixes[index] = sign * prefix;
  }
  sortByNumber(positions, prefixes);
  for (let start = 0, end = 1; start < positions.length; start = end++) {
    while (end < positions.length && prefixes[positions[end]!] === prefixes[positions[start]!]) end++;
    if (end - start === 1) continue;
    const tied = sortByOrder(positions.slice(start, end), texts, sign, compareText as Order)!;
    for (let at = start; at < end; at++) positions[at] = tied[at - start]!;
  }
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
      const position = positions[next]!;
      let at = next;
      for (; at > 0 && compare(positions[at - 1]!, position) > 0; at--) positions[at] = positions[at - 1]!;
      positions[at] = position;
    }
  }
  return comparable ? positions : undefined;
}

/** This is a merge sort of our own, because the engine's is several times slower on numbers. */
function sortByNumber(positions: number[], keys: Float64Array): number[] {
  let ordered = 1;
  while (ordered < positions.length && keys[ordered - 1]! <= keys[ordered]!) ordered++;
  if (ordered < positions.length) mergeSort(positions, positions.slice(), keys, 0, positions.length);
  return positions;
}

/** Sorts a stretch of `target`. `spare` starts with the same contents there. */
function mergeSort(target: number[], spare: number[], keys: Float64Array, start: number, end: number): void {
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
  mergeSort(spare, target, keys, start, middle);
  mergeSort(spare, target, keys, middle, end);
  let at = start;
  let left = start;
  let right = middle;
  while (left < middle && right < end) {
    const a = spare[left]!;
    const b = spare[right]!;
    // Arithmetic takes the place of a branch, which the processor would guess wrong half of the time.
    const takeRight = +(keys[b]! < keys[a]!);
    target[at++] = a ^ ((a ^ b) & (0 - takeRight));
    right += takeRight;
    left += 1 - takeRight;
  }
  while (left < middle) target[at++] = spare[left++]!;
  while (right < end) target[at++] = spare[right++]!;
}

/** The items at some positions. */
export function pick<Item>(items: readonly Item[], positions: readonly number[]): Item[] {
  const picked: Item[] = [];
  for (let index = 0; index < positions.length; index++) picked.push(items[positions[index]!]!);
  return picked;
}

/** The items in the order of their keys, or nothing if two keys cannot be compared. */
export function sortByKeys(items: List, keys: List, descending: boolean): List | null {
  const positions = sortedPositions(keys, descending, sortOrder);
  return positions ? pick(items, positions) : null;
}
