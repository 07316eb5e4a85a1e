import { type CandleValue, type Data, type NativeFunction, native, type PluginContext } from "../vm/index.js";
import { integerOf, integerUpTo, isString, textOf } from "./arguments.js";
import { ELEMENT_BYTES, invalid, pay, reserve, reserveText, STRING_BYTES, UNIT_BYTES } from "./costs.js";
import { countScalars, offsetOf } from "./scalars.js";
import { prepare, search } from "./search.js";
import { TextBuilder } from "./text-builder.js";

/** The steps that each piece of a result costs, besides its characters. */
const PIECE_STEPS = 8;
const OPEN = "{".charCodeAt(0);
const CLOSE = "}".charCodeAt(0);

/** A negative index counts from the end, and one that is out of range stops at the nearer end. */
function clamp(index: number, length: number): number {
  return index < 0 ? Math.max(0, length + index) : Math.min(index, length);
}

/** Visits the pieces of `text` between the separators. */
function eachPiece(vm: PluginContext, text: string, separator: string, visit: (piece: string) => void): void {
  if (separator === "") throw invalid(vm, "The text to look for is empty");
  const borders = prepare(vm, text, separator);
  let start = 0;
  for (;;) {
    const end = search(vm, text, separator, start, borders);
    if (end < 0) break;
    pay(vm, PIECE_STEPS);
    visit(text.slice(start, end));
    start = end + separator.length;
  }
  visit(text.slice(start));
}

function split(vm: PluginContext, text: string, separator: CandleValue): string[] {
  const pieces: string[] = [];
  let bytes = 0;
  const keep = (piece: string): void => {
    bytes += ELEMENT_BYTES + STRING_BYTES + piece.length * UNIT_BYTES;
    reserve(vm, bytes);
    pieces.push(piece);
  };
  if (separator !== null) eachPiece(vm, text, textOf(vm, separator), keep);
  else {
    const word = /\S+/g;
    for (let match = word.exec(text); match !== null; match = word.exec(text)) keep(match[0]);
    pay(vm, text.length + pieces.length * PIECE_STEPS);
  }
  return pieces;
}

function replace(vm: PluginContext, text: string, old: string, replacement: string): string {
  const result = new TextBuilder(vm);
  let count = 0;
  eachPiece(vm, text, old, (piece) => {
    if (count++ > 0) result.add(replacement);
    result.add(piece);
  });
  return result.finish();
}

function join(vm: PluginContext, items: Data, separator: CandleValue): string {
  if (!Array.isArray(items)) throw invalid(vm, "join needs an Array");
  const between = separator === null ? "" : textOf(vm, separator);
  const result = new TextBuilder(vm);
  for (let i = 0; i < items.length; i++) {
    const item = items[i]!;
    if (i > 0) result.add(between);
    if (typeof item === "string") result.add(item);
    else if (Array.isArray(item) || item instanceof Map || item instanceof Uint8Array || item instanceof Error) {
      throw invalid(vm, `Cannot join element ${i}: it is an Array, a Map, a Buffer or an Error`);
    } else result.add(show(vm, item));
  }
  return result.finish();
}

function format(vm: PluginContext, template: string, ...values: CandleValue[]): string {
  pay(vm, template.length);
  let result = "";
  let start = 0;
  let used = 0;
  let doubled = false;
  for (let i = 0; i < template.length - 1; i++) {
    const unit = template.charCodeAt(i);
    if (unit !== OPEN && unit !== CLOSE) continue;
    const next = template.charCodeAt(i + 1);
    if (next === unit) {
      doubled = true;
      i++;
    } else if (unit === OPEN && next === CLOSE) {
      if (used === values.length) throw invalid(vm, `format fills at most ${used} places`);
      const literal = template.slice(start, i++);
      const shown = show(vm, values[used++]!);
      reserveText(vm, result.length + shown.length + template.length - start);
      result += (doubled ? undouble(vm, literal) : literal) + shown;
      start = i + 1;
    }
  }
  pay(vm, used * PIECE_STEPS);
  return result + (doubled ? undouble(vm, template.slice(start)) : template.slice(start));
}

function undouble(vm: PluginContext, literal: string): string {
  return replace(vm, replace(vm, literal, "{{", "{"), "}}", "}");
}

/** `vm.display`, with a short cut for the commonest values. */
function show(vm: PluginContext, value: CandleValue): string {
  if (typeof value === "number" && (value | 0) === value) return `${value}`;
  return isString(value) ? value.text : vm.display(value);
}

function repeat(vm: PluginContext, text: string, count: number): string {
  if (text === "") return "";
  reserveText(vm, text.length * count);
  return text.repeat(count);
}

function padder(place: (text: string, padding: string) => string): NativeFunction {
  return native(["display", "index", "value"], (vm, text, width, fill) => {
    const filler = fill === null ? " " : textOf(vm, fill);
    if (filler.length > 2 || countScalars(filler) !== 1) throw invalid(vm, "The padding must be one character");
    const missing = Math.max(0, width - countScalars(text));
    reserveText(vm, text.length + missing * filler.length);
    return place(text, filler.repeat(missing));
  });
}

function trimmer(trim: (text: string) => string): NativeFunction {
  return native(["string"], (vm, text) => {
    const trimmed = trim(text);
    pay(vm, text.length - trimmed.length);
    reserveText(vm, trimmed.length);
    return trimmed;
  });
}

function affixTest(test: (text: string, affix: string) => boolean): NativeFunction {
  return native(["string", "value"], (vm, text, value) => {
    const affix = textOf(vm, value);
    pay(vm, Math.min(text.length, affix.length));
    return test(text, affix);
  });
}

function charTest(pattern: RegExp): NativeFunction {
  return native(["char"], (_vm, char) => pattern.test(char.toString()));
}

function fixed(vm: PluginContext, number: number, digits: number): string {
  integerUpTo(vm, digits, 100, "The number of digits");
  pay(vm, 32);
  // From 1e21 on, toFixed gives an exponent.
  const text = Math.abs(number) < 1e21 ? number.toFixed(digits) : BigInt(number) + (0).toFixed(digits).slice(1);
  return number < 0 && Number(text) === 0 ? text.slice(1) : text;
}

export const STRINGS = {
  char_at: native(["stringRef", "index"], (vm, string, index) => {
    const { text, length } = string;
    if (index >= length) throw invalid(vm, `Index ${index} is outside a String of length ${length}`);
    return vm.char(text.codePointAt(offsetOf(string, text, index))!);
  }),
  slice: native(["stringRef", "number", "value"], (vm, string, start, end) => {
    const { text, length } = string;
    const from = offsetOf(string, text, clamp(integerOf(vm, start), length));
    const to = end === null ? text.length : offsetOf(string, text, clamp(integerOf(vm, end), length));
    reserveText(vm, Math.max(0, to - from));
    return text.slice(from, to);
  }),
  find: native(["stringRef", "value", "value"], (vm, string, needle, start) => {
    const { text, length } = string;
    const index = start === null ? 0 : clamp(integerOf(vm, start), length);
    const from = offsetOf(string, text, index);
    const found = search(vm, text, textOf(vm, needle), from);
    if (found < 0) return null;
    return length === text.length ? found : index + countScalars(text, from, found);
  }),
  starts_with: affixTest((text, prefix) => text.startsWith(prefix)),
  ends_with: affixTest((text, suffix) => text.endsWith(suffix)),
  split: native(["string", "value"], split),
  join: native(["data", "value"], join),
  replace: native(["string", "value", "value"], (vm, text, old, replacement) =>
    replace(vm, text, textOf(vm, old), textOf(vm, replacement)),
  ),
  repeat: native(["value", "index"], (vm, value, count) => repeat(vm, textOf(vm, value), count)),
  trim: trimmer((text) => text.trim()),
  trim_start: trimmer((text) => text.trimStart()),
  trim_end: trimmer((text) => text.trimEnd()),
  pad_start: padder((text, padding) => padding + text),
  pad_end: padder((text, padding) => text + padding),
  format: native(["string", "value", "value", "value", "value", "value", "value", "value"], format),
  fixed: native(["number", "number"], fixed),
  char: native(["number"], (vm, codePoint) => vm.char(codePoint)),
  code_point: native(["char"], (_vm, char) => char.codePoint),
  is_letter: charTest(/[\p{L}\p{M}]/u),
  is_digit: charTest(/[0-9]/),
  is_space: charTest(/\s/),
};
