/** Making new text from values. */
import { direct } from "../runtime/host/direct.js";
import type { Machine } from "../runtime/machine.js";
import { asIndex, asString } from "../runtime/operations/checks.js";
import { flatten, textOf } from "../runtime/values/text.js";
import { StringObject, type Value } from "../runtime/values/values.js";
import type { NativeFunction } from "../vm/index.js";
import { asReal, asText, asWhole, refuse, upTo } from "./arguments.js";
import { show, stepsToShow } from "./pieces.js";
import { countScalars } from "./scalars.js";
import { Bill, ITEM_STEPS, isStringLength, payForString } from "./shared/results.js";
import { TextBuilder } from "./shared/text-builder.js";

const OPEN = "{".charCodeAt(0);
const CLOSE = "}".charCodeAt(0);
const MAX_PLACES = 7;
const MAX_DIGITS = 100;
/** Exact digits may need arithmetic on big integers. */
const FIXED_STEPS = 8 * ITEM_STEPS;
/** From here on, `toFixed` gives an exponent. */
const LEAST_WITH_EXPONENT = 1e21;

/** A String of text that has been paid for. */
function newString(text: string, scalars: number): StringObject {
  return new StringObject(flatten(text), scalars, false);
}

/** A template, cut at its places. */
interface Template {
  readonly text: string;
  /** The text before each place and after the last, with doubled braces made single. */
  readonly literals: readonly string[];
  readonly scalars: number;
}

/** Gives undefined if it sets a signal. */
function parseTemplate(m: Machine, text: string): Template | undefined {
  const bill = new Bill(m);
  const literals: string[] = [];
  let literal = new TextBuilder(bill);
  let start = 0;
  for (let i = 0; i < text.length - 1 && literals.length <= MAX_PLACES && !m.signal; i++) {
    const unit = text.charCodeAt(i);
    const next = text.charCodeAt(i + 1);
    const isPlace = unit === OPEN && next === CLOSE;
    if (!isPlace && !(unit === next && (unit === OPEN || unit === CLOSE))) continue;
    literal.add(text.slice(start, isPlace ? i : i + 1));
    start = ++i + 1;
    if (!isPlace) continue;
    literals.push(literal.pieces());
    literal = new TextBuilder(bill);
  }
  literal.add(text.slice(start));
  literals.push(literal.pieces());
  if (m.signal) return undefined;
  return { text, literals, scalars: literals.reduce((sum, part) => sum + countScalars(part), 0) };
}

/** Short templates that were used lately, by their length, as a program tends to use the same few again and again. */
const recentTemplates = new Array<Template | undefined>(128).fill(undefined);

function templateOf(m: Machine, text: string): Template | undefined {
  if (text.length >= recentTemplates.length) return parseTemplate(m, text);
  if (recentTemplates[text.length]?.text !== text) recentTemplates[text.length] = parseTemplate(m, text);
  return recentTemplates[text.length];
}

export const format = direct(1 + MAX_PLACES, (m, _depth, a, ...values) => {
  const template = templateOf(m, textOf(m, asString(m, a)));
  if (template === undefined || m.signal) return null;
  const { literals } = template;
  let steps = 2 * template.text.length;
  if (literals.length > 1 + MAX_PLACES) {
    m.work(steps);
    return refuse(m, `format fills at most ${MAX_PLACES} places`);
  }
  let text = literals[0]!;
  let { scalars } = template;
  for (let i = 1; i < literals.length; i++) {
    const value = values[i - 1]!;
    const shown = show(m, value);
    if (!isStringLength(m, text.length + shown.length + literals[i]!.length)) return null;
    text += shown + literals[i]!;
    scalars += scalarsOf(value, shown);
    steps += stepsToShow(value);
  }
  return payForString(m, text.length, steps) ? newString(text, scalars) : null;
});

/** The length of `shown`, which is the text of `value`. */
function scalarsOf(value: Value, shown: string): number {
  if (typeof value !== "object") return shown.length;
  return value instanceof StringObject ? value.scalars : countScalars(shown);
}

export const repeat = direct(2, (m, _depth, a, b) => {
  const count = asIndex(m, b);
  const text = asText(m, a);
  if (!payForString(m, text.length * count)) return null;
  return text === "" ? newString("", 0) : newString(text.repeat(count), scalarsOf(a, text) * count);
});

export function padder(place: (text: string, padding: string) => string): NativeFunction {
  return direct(3, (m, _depth, value, b, fill) => {
    const text = show(m, value);
    const width = asIndex(m, b);
    const filler = fill === null ? " " : asText(m, fill);
    if (filler.length > 2 || countScalars(filler) !== 1) return refuse(m, "The padding must be one character");
    if (m.signal) return null;
    const scalars = scalarsOf(value, text);
    const missing = Math.max(0, width - scalars);
    if (!payForString(m, text.length + missing * filler.length, stepsToShow(value))) return null;
    return newString(place(text, filler.repeat(missing)), scalars + missing);
  });
}

export const fixed = direct(2, (m, _depth, a, b) => {
  const number = asReal(m, a);
  const digits = upTo(m, asWhole(m, b), MAX_DIGITS, "The number of digits");
  const signed =
    Math.abs(number) < LEAST_WITH_EXPONENT ? number.toFixed(digits) : BigInt(number) + (0).toFixed(digits).slice(1);
  const text = number < 0 && number > -1 && Number(signed) === 0 ? signed.slice(1) : signed;
  return payForString(m, text.length, FIXED_STEPS + digits * ITEM_STEPS) ? newString(text, text.length) : null;
});
