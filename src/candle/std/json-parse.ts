/**
 * Reads JSON without recursion. `JSON.parse` would allocate before the memory limit could refuse, move keys that look
 * like integers to the front, and word its errors differently in each engine.
 */
import type { Input, PluginContext } from "../vm/index.js";
import {
  ARRAY_BYTES,
  ELEMENT_BYTES,
  ENTRY_BYTES,
  invalid,
  MAP_BYTES,
  pay,
  reserve,
  STRING_BYTES,
  UNIT_BYTES,
} from "./costs.js";
import { countScalars } from "./scalars.js";

type Container = Input[] | Map<string, Input>;

/** V8 hashes longer strings by their length alone, so many such keys would take quadratic time. */
const MAX_KEY_UNITS = 16_000;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/y;
const WORDS = new Map<string, Input>([
  ["true", true],
  ["false", false],
  ["null", null],
]);

export function parseJson(vm: PluginContext, text: string): Input {
  pay(vm, text.length * 2);
  return new Parser(vm, text).document();
}

class Parser {
  private offset = 0;
  /** What the result will count for so far. */
  private bytes = 0;

  constructor(
    private readonly vm: PluginContext,
    private readonly text: string,
  ) {}

  document(): Input {
    if (this.text.startsWith("\ufeff")) this.offset = 1;
    const open: Container[] = [];
    const root = this.value(open);
    for (let depth = 0; open.length > 0; ) {
      const container = open[open.length - 1]!;
      const isArray = Array.isArray(container);
      const isFirst = open.length > depth;
      depth = open.length;
      if (this.take(isArray ? "]" : "}")) {
        open.pop();
        continue;
      }
      if (!isFirst && !this.take(",")) this.expected(isArray ? "',' or ']'" : "',' or '}'");
      this.grow(isArray ? ELEMENT_BYTES : ENTRY_BYTES);
      if (isArray) container.push(this.value(open));
      else container.set(this.key(), this.value(open));
    }
    if (this.peek() !== "") this.expected("the end of the text");
    return root;
  }

  /** An Array or a Map is given empty, and put on `open` to be filled. */
  private value(open: Container[]): Input {
    const first = this.peek();
    if (first === '"') {
      const string = this.string();
      this.grow(STRING_BYTES + string.length * UNIT_BYTES);
      return string;
    }
    if (first === "[" || first === "{") {
      this.offset++;
      this.grow(first === "[" ? ARRAY_BYTES : MAP_BYTES);
      const container = first === "[" ? [] : new Map();
      open.push(container);
      return container;
    }
    return first > "9" ? this.word() : this.number();
  }

  private word(): Input {
    for (const [word, value] of WORDS) {
      if (!this.text.startsWith(word, this.offset)) continue;
      this.offset += word.length;
      return value;
    }
    return this.expected("a value");
  }

  private number(): number {
    NUMBER.lastIndex = this.offset;
    if (!NUMBER.test(this.text)) this.expected("a value");
    const number = Number(this.text.slice(this.offset, NUMBER.lastIndex));
    if (!Number.isFinite(number)) this.fail("the number is too large");
    this.offset = NUMBER.lastIndex;
    return number;
  }

  private key(): string {
    if (this.peek() !== '"') this.expected("a key in double quotes");
    const start = this.offset;
    const key = this.string();
    if (key.length > MAX_KEY_UNITS) this.fail(`a key is limited to ${MAX_KEY_UNITS} UTF-16 units`, start);
    if (!this.take(":")) this.expected("':'");
    return key;
  }

  private string(): string {
    const { text, offset: start } = this;
    let end = start + 1;
    let escaped = false;
    for (let unit = text.charCodeAt(end); unit !== 0x22; unit = text.charCodeAt(end)) {
      if (unit === 0x5c) {
        escaped = true;
        ESCAPE.lastIndex = end;
        if (!ESCAPE.test(text)) this.fail("unknown escape", end);
        end = ESCAPE.lastIndex;
      } else if (unit >= 0x20) end++;
      else if (end < text.length) this.fail("a control character must be escaped", end);
      else this.fail("the string has no closing quote");
    }
    const string: string = escaped ? JSON.parse(text.slice(start, end + 1)) : text.slice(start + 1, end);
    if (escaped && !string.isWellFormed()) this.fail("the string has a lone surrogate");
    this.offset = end + 1;
    return string;
  }

  /** Skips white space, and gives the next unit, or "" at the end. */
  private peek(): string {
    for (; ; this.offset++) {
      const next = this.text.charAt(this.offset);
      if (next !== " " && next !== "\n" && next !== "\r" && next !== "\t") return next;
    }
  }

  private take(token: string): boolean {
    if (this.peek() !== token) return false;
    this.offset++;
    return true;
  }

  private grow(bytes: number): void {
    this.bytes += bytes;
    reserve(this.vm, this.bytes);
    pay(this.vm, 8);
  }

  private expected(what: string): never {
    const next = this.text.codePointAt(this.offset);
    const found = next === undefined ? "the end of the text" : JSON.stringify(String.fromCodePoint(next));
    return this.fail(`expected ${what}, but found ${found}`);
  }

  private fail(problem: string, offset = this.offset): never {
    const { text } = this;
    let line = 1;
    let start = 0;
    for (let end = text.indexOf("\n"); end >= 0 && end < offset; end = text.indexOf("\n", start), line++) {
      start = end + 1;
    }
    throw invalid(this.vm, `Invalid JSON at line ${line}, column ${countScalars(text, start, offset) + 1}: ${problem}`);
  }
}
