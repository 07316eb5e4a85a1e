/**
 * Reads JSON without recursion. `JSON.parse` would allocate before the memory limit could refuse, move keys that look
 * like integers to the front, and word its errors differently in each engine.
 */
import { direct } from "../runtime/host/direct.js";
import type { Machine } from "../runtime/machine.js";
import { findInterned, intern } from "../runtime/memory/interned.js";
import {
  ARRAY_SIZE,
  ELEMENT_SIZE,
  ENTRY_SIZE,
  MAP_SIZE,
  MAX_ELEMENTS,
  MAX_ENTRIES,
  stringSize,
} from "../runtime/memory/sizes.js";
import { asString } from "../runtime/operations/checks.js";
import { newArray } from "../runtime/values/elements.js";
import { MapObject } from "../runtime/values/map.js";
import { detached, textOf } from "../runtime/values/text.js";
import { StringObject, type Value } from "../runtime/values/values.js";
import { refuse } from "./arguments.js";
import { countScalars } from "./scalars.js";
import { Bill, ITEM_STEPS } from "./shared/results.js";

type Container = Value[] | MapObject;

const enum Unit {
  /** What `peek` gives at the end of the text. */
  End = -1,
  Tab = 0x09,
  Newline = 0x0a,
  Return = 0x0d,
  Space = 0x20,
  Quote = 0x22,
  Comma = 0x2c,
  Dot = 0x2e,
  Zero = 0x30,
  Nine = 0x39,
  Colon = 0x3a,
  UpperE = 0x45,
  OpenBracket = 0x5b,
  Backslash = 0x5c,
  CloseBracket = 0x5d,
  LowerE = 0x65,
  OpenBrace = 0x7b,
  CloseBrace = 0x7d,
}

/** Integers of up to this many digits are small in every engine. */
const SMALL_DIGITS = 9;
const STEPS_PER_UNIT = 2;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/y;
const WORDS = [
  ["true", true],
  ["false", false],
  ["null", null],
] as const;

export const fromJson = direct(1, (m, _depth, a) => {
  const string = asString(m, a);
  if (m.signal) return null;
  const parser = new Parser(m, string);
  const value = parser.document();
  return parser.bill.settle() ? value : null;
});

/** A method that meets a fault, or is refused memory, sets a signal and gives a stand-in. `document` then stops. */
class Parser {
  readonly bill: Bill;
  private readonly text: string;
  /** Whether the text has surrogate pairs, other than in escapes. */
  private readonly hasPairs: boolean;
  private offset = 0;
  /** Whether the last string that was read had escapes. */
  private escaped = false;

  constructor(
    private readonly m: Machine,
    source: StringObject,
  ) {
    this.text = textOf(m, source);
    this.hasPairs = source.scalars !== this.text.length;
    this.bill = new Bill(m);
    this.bill.steps = this.text.length * STEPS_PER_UNIT;
  }

  document(): Value {
    if (this.text.startsWith("\ufeff")) this.offset = 1;
    const open: Container[] = [];
    const root = this.value(open);
    for (let depth = 0; open.length > 0 && !this.m.signal; ) {
      const container = open[open.length - 1]!;
      const isArray = Array.isArray(container);
      const isFirst = open.length > depth;
      depth = open.length;
      if (this.take(isArray ? Unit.CloseBracket : Unit.CloseBrace)) open.pop();
      else if (!isFirst && !this.take(Unit.Comma)) this.expected(isArray ? "',' or ']'" : "',' or '}'");
      else if (isArray) this.element(container, open);
      else this.entry(container, open);
    }
    if (this.peek() !== Unit.End) this.expected("the end of the text");
    return root;
  }

  private element(array: Value[], open: Container[]): void {
    const value = this.value(open);
    if (this.grow(ELEMENT_SIZE) && this.m.withinCeiling(array.length + 1, MAX_ELEMENTS, "An Array's length")) {
      array.push(value);
    }
  }

  private entry(map: MapObject, open: Container[]): void {
    const key = this.key();
    const value = this.value(open);
    if (!this.grow(ENTRY_SIZE) || this.m.signal) return;
    const position = map.findObject(key);
    if (position !== 0) map.entries[position] = value;
    else if (this.m.withinCeiling(map.size + 1, MAX_ENTRIES, "A Map's size")) map.add(key, value);
  }

  /** An Array or a Map is given empty, and put on `open` to be filled. */
  private value(open: Container[]): Value {
    const first = this.peek();
    if (first === Unit.Quote) {
      const text = this.string();
      return this.grow(stringSize(text.length)) ? this.newString(text) : null;
    }
    if (first !== Unit.OpenBracket && first !== Unit.OpenBrace) return first > Unit.Nine ? this.word() : this.number();
    this.offset++;
    if (!this.grow(first === Unit.OpenBracket ? ARRAY_SIZE : MAP_SIZE)) return null;
    const container = first === Unit.OpenBracket ? newArray() : new MapObject();
    open.push(container);
    return container;
  }

  private word(): Value {
    for (const [word, value] of WORDS) {
      if (!this.text.startsWith(word, this.offset)) continue;
      this.offset += word.length;
      return value;
    }
    return this.expected("a value");
  }

  private number(): Value {
    const { text, offset: start } = this;
    let end = start;
    let whole = 0;
    let unit = this.unitAt(end);
    for (; unit >= Unit.Zero && unit <= Unit.Nine && end - start <= SMALL_DIGITS; unit = this.unitAt(++end)) {
      whole = whole * 10 + unit - Unit.Zero;
    }
    const digits = end - start;
    const isSmall = digits === 1 || (digits > 1 && digits <= SMALL_DIGITS && text.charCodeAt(start) !== Unit.Zero);
    if (isSmall && unit !== Unit.Dot && unit !== Unit.LowerE && unit !== Unit.UpperE) {
      this.offset = end;
      return whole | 0;
    }
    NUMBER.lastIndex = start;
    if (!NUMBER.test(text)) return this.expected("a value");
    const number = Number(text.slice(start, NUMBER.lastIndex));
    if (!Number.isFinite(number)) return this.fail("the number is too large");
    this.offset = NUMBER.lastIndex;
    return number;
  }

  private key(): StringObject | null {
    if (this.peek() !== Unit.Quote) return this.expected("a key in double quotes");
    const text = this.string();
    if (!this.take(Unit.Colon)) return this.expected("':'");
    // The fuel is the same whether or not the key is interned already, since an unused one may be forgotten at any time.
    this.bill.steps += ITEM_STEPS;
    const known = findInterned(this.m, text);
    if (known !== undefined) return known;
    return this.bill.grow(stringSize(text.length)) ? intern(this.m, this.newString(text)) : null;
  }

  /** Reads a string. Its text may be a slice of the whole document. */
  private string(): string {
    const { text, offset: start } = this;
    let end = start + 1;
    this.escaped = false;
    for (let unit = this.unitAt(end); unit !== Unit.Quote; unit = this.unitAt(end)) {
      if (unit === Unit.Backslash) {
        this.escaped = true;
        ESCAPE.lastIndex = end;
        if (!ESCAPE.test(text)) return this.fail("unknown escape", end) ?? "";
        end = ESCAPE.lastIndex;
      } else if (unit >= Unit.Space) end++;
      else if (unit === Unit.End) return this.fail("the string has no closing quote") ?? "";
      else return this.fail("a control character must be escaped", end) ?? "";
    }
    const string: string = this.escaped ? JSON.parse(text.slice(start, end + 1)) : text.slice(start + 1, end);
    if (this.escaped && !string.isWellFormed()) return this.fail("the string has a lone surrogate") ?? "";
    this.offset = end + 1;
    return string;
  }

  /** A String for the text that `string` has just given. */
  private newString(text: string): StringObject {
    if (this.escaped) return StringObject.of(text);
    return this.hasPairs ? StringObject.of(detached(text)) : new StringObject(detached(text), text.length, false);
  }

  private unitAt(offset: number): number {
    return offset < this.text.length ? this.text.charCodeAt(offset) : Unit.End;
  }

  /** Skips white space, and gives the next unit. */
  private peek(): number {
    for (; ; this.offset++) {
      const unit = this.unitAt(this.offset);
      if (unit !== Unit.Space && unit !== Unit.Newline && unit !== Unit.Return && unit !== Unit.Tab) return unit;
    }
  }

  private take(unit: Unit): boolean {
    if (this.peek() !== unit) return false;
    this.offset++;
    return true;
  }

  private grow(bytes: number): boolean {
    this.bill.steps += ITEM_STEPS;
    return this.bill.grow(bytes);
  }

  private expected(what: string): null {
    const next = this.text.codePointAt(this.offset);
    const found = next === undefined ? "the end of the text" : JSON.stringify(String.fromCodePoint(next));
    return this.fail(`expected ${what}, but found ${found}`);
  }

  private fail(problem: string, offset = this.offset): null {
    const { text, m } = this;
    if (m.signal) return null;
    let line = 1;
    let start = 0;
    for (let end = text.indexOf("\n"); end >= 0 && end < offset; end = text.indexOf("\n", start), line++) {
      start = end + 1;
    }
    return refuse(m, `Invalid JSON at line ${line}, column ${countScalars(text, start, offset) + 1}: ${problem}`);
  }
}
