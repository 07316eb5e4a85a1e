/** Cutting a String into pieces, and putting pieces together. */
import { direct } from "../runtime/host/direct.js";
import type { Machine } from "../runtime/machine.js";
import { ARRAY_SIZE, ELEMENT_SIZE, MAX_ELEMENTS, stringSize } from "../runtime/memory/sizes.js";
import { asString } from "../runtime/operations/checks.js";
import { display } from "../runtime/values/display.js";
import { elementAt } from "../runtime/values/elements.js";
import { MapObject } from "../runtime/values/map.js";
import { formatNumber } from "../runtime/values/numbers.js";
import { detached, textOf } from "../runtime/values/text.js";
import { BufferObject, ErrorObject, StringObject, type Value } from "../runtime/values/values.js";
import { asText, refuse } from "./arguments.js";
import { isSpace } from "./characters.js";
import { Bill, ITEM_STEPS, substring } from "./shared/results.js";
import { prepare, search } from "./shared/search.js";
import { TextBuilder } from "./shared/text-builder.js";

/** Finding the digits of a number that is not a small integer takes as long as several instructions. */
const FRACTION_STEPS = 4 * ITEM_STEPS;

/** The steps for showing a value, besides those for its characters. */
export function stepsToShow(value: Value): number {
  return typeof value === "number" && (value | 0) !== value ? FRACTION_STEPS : ITEM_STEPS;
}

/** `display`, with the commonest values first. */
export function show(m: Machine, value: Value): string {
  if (typeof value === "number") return formatNumber(value);
  return value instanceof StringObject ? textOf(m, value) : display(m, value);
}

type Visit = (start: number, end: number) => void;

/** Visits the pieces of `text` between the separators, until a signal is set. */
function eachPiece(bill: Bill, text: string, separator: string, visit: Visit): void {
  const m = bill.machine;
  if (separator === "") refuse(m, "The text to look for is empty");
  const prepared = prepare(m, text, separator);
  bill.steps += text.length;
  for (let start = 0; !m.signal; ) {
    const end = search(text, separator, start, prepared);
    bill.steps += ITEM_STEPS;
    visit(start, end < 0 ? text.length : end);
    if (end < 0) return;
    start = end + separator.length;
  }
}

/** Visits the words of `text` between runs of white space, until a signal is set. */
function eachWord(bill: Bill, text: string, visit: Visit): void {
  bill.steps += text.length;
  for (let end = 0; end < text.length && !bill.machine.signal; end++) {
    const start = end;
    while (end < text.length && !isSpace(text.charCodeAt(end))) end++;
    if (end === start) continue;
    bill.steps += ITEM_STEPS;
    visit(start, end);
  }
}

export const split = direct(2, (m, _depth, a, separator) => {
  const string = asString(m, a);
  const text = textOf(m, string);
  const bill = new Bill(m);
  const pieces: Value[] = [];
  const keep: Visit = (start, end) => {
    if (!bill.grow(ELEMENT_SIZE + stringSize(end - start))) return;
    if (!m.withinCeiling(pieces.length + 1, MAX_ELEMENTS, "An Array's length")) return;
    bill.steps += end - start;
    pieces.push(substring(string, start, end));
  };
  if (separator === null) eachWord(bill, text, keep);
  else eachPiece(bill, text, asText(m, separator), keep);
  bill.grow(ARRAY_SIZE);
  return bill.settle() ? pieces : null;
});

export const replace = direct(3, (m, _depth, a, b, c) => {
  const text = textOf(m, asString(m, a));
  const old = asText(m, b);
  const replacement = asText(m, c);
  const bill = new Bill(m);
  const result = new TextBuilder(bill);
  eachPiece(bill, text, old, (start, end) => {
    if (start > 0) result.add(replacement);
    result.add(text.slice(start, end));
  });
  const replaced = result.finish();
  // It may be a single piece, which is a slice of the whole.
  return replaced === undefined ? null : StringObject.of(detached(replaced));
});

function isJoinable(item: Value): boolean {
  if (typeof item !== "object" || item instanceof StringObject) return true;
  return !(
    Array.isArray(item) ||
    item instanceof MapObject ||
    item instanceof BufferObject ||
    item instanceof ErrorObject
  );
}

export const join = direct(2, (m, _depth, items, separator) => {
  if (!Array.isArray(items)) return refuse(m, "join needs an Array");
  const between = separator === null ? "" : asText(m, separator);
  const bill = new Bill(m);
  const result = new TextBuilder(bill);
  for (let i = 0; i < items.length && !m.signal; i++) {
    const item = elementAt(items, i);
    bill.steps += stepsToShow(item);
    if (i > 0 && between !== "") result.add(between);
    if (isJoinable(item)) result.add(show(m, item));
    else refuse(m, `Cannot join element ${i}: it is an Array, a Map, a Buffer or an Error`);
  }
  const text = result.finish();
  return text === undefined ? null : StringObject.of(text);
});
