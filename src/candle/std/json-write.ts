/** Writes JSON without recursion. A shared part is written once, so a small value with a vast text is soon refused. */
import type { Data, PluginContext } from "../vm/index.js";
import { invalid, pay, UNIT_BYTES } from "./costs.js";
import { startsPair } from "./scalars.js";
import { TextBuilder } from "./text-builder.js";

type Container = Data[] | Map<Data, Data>;

/** An Array or a Map that is being written. */
interface Level {
  readonly container: Container;
  readonly keys: readonly Data[] | undefined;
  readonly values: readonly Data[];
  readonly text: TextBuilder;
  /** The length of what the levels around it hold. */
  readonly outside: number;
  /** How many values have been started. */
  count: number;
}

/** Escaping can make a text six times as long, so a long one is escaped in parts. */
const UNITS_PER_PART = 1 << 16;
/** Working space for each level of nesting. */
const BYTES_PER_LEVEL = 256;
const STEPS_PER_VALUE = 16;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON escapes these
const NEEDS_ESCAPE = /["\\\x00-\x1f]/;
const SHOWN_LEVELS = 8;

export function writeJson(vm: PluginContext, value: Data, indent: number): string {
  return new Writer(vm, indent).document(value);
}

class Writer {
  private readonly levels: Level[] = [];
  private readonly open = new Set<Container>();
  /** The text of finished containers, by their indentation. */
  private readonly written: Map<Container, string>[] = [];

  constructor(
    private readonly vm: PluginContext,
    private readonly indent: number,
  ) {}

  document(root: Data): string {
    const { levels } = this;
    const result = new TextBuilder(this.vm);
    this.value(root, result, 0);
    while (levels.length > 0) {
      const level = levels[levels.length - 1]!;
      const { container, keys, values, text, outside } = level;
      if (level.count < values.length) {
        const index = level.count++;
        if (index > 0) text.add(",");
        this.newLine(text);
        if (keys) this.key(keys[index]!, text);
        this.value(values[index]!, text, outside);
        continue;
      }
      levels.pop();
      this.open.delete(container);
      if (values.length > 0) this.newLine(text);
      text.add(keys ? "}" : "]");
      const finished = text.finish();
      this.writtenHere().set(container, finished);
      (levels.at(-1)?.text ?? result).add(finished);
    }
    return result.finish();
  }

  private value(value: Data, text: TextBuilder, outside: number): void {
    pay(this.vm, STEPS_PER_VALUE);
    if (typeof value === "string") this.string(value, text);
    else if (typeof value !== "object" || value === null) text.add(`${value}`);
    else if (Array.isArray(value) || value instanceof Map) this.container(value, text, outside + text.length);
    else if (this.typeOf(value) === "Char") this.string(`${value}`, text);
    else this.refuse(`${this.typeOf(value)} values have no JSON form`);
  }

  private container(container: Container, text: TextBuilder, outside: number): void {
    this.vm.reserve(outside * UNIT_BYTES + this.levels.length * BYTES_PER_LEVEL);
    const known = this.writtenHere().get(container);
    if (known !== undefined) {
      text.add(known);
      return;
    }
    if (this.open.has(container)) this.refuse("the value contains itself");
    this.open.add(container);
    const isArray = Array.isArray(container);
    const inner = new TextBuilder(this.vm);
    inner.add(isArray ? "[" : "{");
    const keys = isArray ? undefined : [...container.keys()];
    const values = isArray ? container : [...container.values()];
    this.levels.push({ container, keys, values, text: inner, outside, count: 0 });
  }

  private key(key: Data, text: TextBuilder): void {
    if (typeof key !== "string" && typeof key !== "number" && this.typeOf(key) !== "Char") {
      this.refuse(`a key must be a String, a Char or a number, not ${this.typeOf(key)}`, 1);
    }
    const name = `${key}`;
    if (typeof key !== "string") this.checkUnique(key, name);
    this.string(name, text);
    text.add(this.indent > 0 ? ": " : ":");
  }

  /** 1, '1' and "1" are three keys of a Map, but one in JSON. */
  private checkUnique(key: Data, name: string): void {
    const map = this.levels.at(-1)!.container as Map<Data, Data>;
    if (map.has(name) || (typeof key !== "number" && /^\d$/.test(name) && map.has(Number(name)))) {
      this.refuse(`two keys have the text ${JSON.stringify(name)}`, 1);
    }
  }

  private string(string: string, text: TextBuilder): void {
    pay(this.vm, string.length);
    if (string.length <= UNITS_PER_PART) {
      text.add(NEEDS_ESCAPE.test(string) ? JSON.stringify(string) : `"${string}"`);
      return;
    }
    text.add('"');
    for (let start = 0, end = 0; start < string.length; start = end) {
      end = start + UNITS_PER_PART;
      if (startsPair(string.charCodeAt(end - 1))) end++;
      text.add(JSON.stringify(string.slice(start, end)).slice(1, -1));
    }
    text.add('"');
  }

  private newLine(text: TextBuilder): void {
    if (this.indent > 0) text.add(`\n${" ".repeat(this.indent * this.levels.length)}`);
  }

  private writtenHere(): Map<Container, string> {
    const depth = this.indent > 0 ? this.levels.length : 0;
    this.written[depth] ??= new Map();
    return this.written[depth];
  }

  private typeOf(value: Data): string {
    if (typeof value === "string") return "String";
    if (Array.isArray(value)) return "Array";
    if (value instanceof Map) return "Map";
    if (value instanceof Uint8Array) return "Buffer";
    return value instanceof Error ? "Error" : this.vm.typeOf(value);
  }

  /** Names the place of the value being written, or of the container `up` levels above it. */
  private refuse(problem: string, up = 0): never {
    const path = this.levels.slice(0, this.levels.length - up);
    const steps = path.slice(0, SHOWN_LEVELS).map(({ keys, count }) => {
      return `[${keys ? JSON.stringify(`${keys[count - 1]}`.slice(0, 40)) : count - 1}]`;
    });
    const place = path.length === 0 ? "" : ` at ${steps.join("")}${path.length > SHOWN_LEVELS ? "..." : ""}`;
    throw invalid(this.vm, `Cannot write JSON${place}: ${problem}`);
  }
}
