/** Writes JSON without recursion. A shared part is written once, so a small value with a vast text is soon refused. */
import { direct } from "../runtime/host/direct.js";
import type { Machine } from "../runtime/machine.js";
import { CHARACTER_SIZE } from "../runtime/memory/sizes.js";
import { elementAt } from "../runtime/values/elements.js";
import { MapObject } from "../runtime/values/map.js";
import { textOf } from "../runtime/values/text.js";
import { TextTable } from "../runtime/values/text-table.js";
import { Char, StringObject, untagged, type Value } from "../runtime/values/values.js";
import { asOptionalWhole, refuse, typeName, upTo } from "./arguments.js";
import { stepsToShow } from "./pieces.js";
import { startsPair } from "./scalars.js";
import { Bill, ITEM_STEPS } from "./shared/results.js";
import { TextBuilder } from "./shared/text-builder.js";

type Container = Value[] | MapObject;

/** An Array or a Map that is being written. */
interface Level {
  readonly container: Container;
  /** The texts of a Map's keys. */
  readonly names: readonly string[] | undefined;
  readonly values: readonly Value[];
  readonly text: TextBuilder;
  /** The length of what the levels around it hold. */
  readonly outside: number;
  /** How many values have been started. */
  count: number;
}

const MAX_INDENT = 10;
/** Escaping can make a text six times as long, so a long one is escaped in parts. */
const UNITS_PER_PART = 1 << 16;
/** Working space for each level of nesting. */
const BYTES_PER_LEVEL = 256;
const CONTAINER_STEPS = 4 * ITEM_STEPS;
/** Up to this many levels or keys are searched one by one, which is quicker than making a table. */
const FEW = 12;
/** A container whose text is shorter than this is written again wherever it appears. */
const SHORTEST_REMEMBERED = 256;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON escapes these
const NEEDS_ESCAPE = /["\\\x00-\x1f]/;
/** How much of the path to a fault its message shows. */
const SHOWN_LEVELS = 8;
const SHOWN_UNITS = 40;

export const toJson = direct(2, (m, _depth, value, b) => {
  const indent = upTo(m, asOptionalWhole(m, b, 0), MAX_INDENT, "The indent");
  const text = m.signal ? undefined : new Writer(m, indent).document(value);
  return text === undefined ? null : StringObject.of(text);
});

function quoted(name: string): string {
  return JSON.stringify(name.slice(0, SHOWN_UNITS));
}

/** A method that meets a fault, or is refused memory, sets a signal. `document` then stops. */
class Writer {
  private readonly bill: Bill;
  private readonly levels: Level[] = [];
  /** The containers of the levels after the first few. */
  private deep: Set<Container> | undefined;
  /** The text of finished containers, by their indentation. */
  private readonly written: (Map<Container, string> | undefined)[] = [];

  constructor(
    private readonly m: Machine,
    private readonly indent: number,
  ) {
    this.bill = new Bill(m);
  }

  document(root: Value): string | undefined {
    const { levels } = this;
    const result = new TextBuilder(this.bill);
    this.value(root, result, 0);
    while (levels.length > 0 && !this.m.signal) {
      const level = levels[levels.length - 1]!;
      const { names, values, text } = level;
      if (level.count === values.length) {
        this.close(level, result);
        continue;
      }
      const index = level.count++;
      if (index > 0) text.add(",");
      this.newLine(text);
      if (names) {
        this.string(names[index]!, text);
        text.add(this.indent > 0 ? ": " : ":");
      }
      this.value(elementAt(values, index), text, level.outside);
    }
    // Text that was written before a fault is paid for too.
    for (const { text } of levels) this.bill.steps += text.length;
    return result.finish();
  }

  private value(given: Value, text: TextBuilder, outside: number): void {
    const value = untagged(given);
    this.bill.steps += stepsToShow(value);
    if (typeof value !== "object" || value === null) text.add(`${value}`);
    else if (value instanceof StringObject) this.string(textOf(this.m, value), text);
    else if (Array.isArray(value) || value instanceof MapObject) this.open(value, text, outside + text.length);
    else if (value instanceof Char) this.string(`${value}`, text);
    else this.fail(`${typeName(value)} values have no JSON form`);
  }

  private open(container: Container, text: TextBuilder, outside: number): void {
    const { levels, bill } = this;
    if (!bill.fits(outside * CHARACTER_SIZE + levels.length * BYTES_PER_LEVEL)) return;
    bill.steps += CONTAINER_STEPS;
    const known = this.written[this.indentation]?.get(container);
    if (known !== undefined) text.add(known);
    else if (this.isOpen(container)) this.fail("the value contains itself");
    else {
      const isArray = Array.isArray(container);
      const values: Value[] = isArray ? container : [];
      const names = isArray ? undefined : this.listEntries(container, values);
      const inner = new TextBuilder(bill);
      inner.add(isArray ? "[" : "{");
      if (levels.length >= FEW) {
        this.deep = (this.deep ?? new Set()).add(container);
        // A batch of links at each of many levels would take far more room than its text counts for.
        text.flush();
      }
      levels.push({ container, names, values, text: inner, outside, count: 0 });
    }
  }

  private close({ container, names, values, text }: Level, result: TextBuilder): void {
    const { levels } = this;
    levels.pop();
    this.deep?.delete(container);
    if (values.length > 0) this.newLine(text);
    text.add(names ? "}" : "]");
    if (text.length >= SHORTEST_REMEMBERED) {
      this.written[this.indentation] = (this.written[this.indentation] ?? new Map()).set(container, text.pieces());
    }
    (levels.at(-1)?.text ?? result).addAll(text);
  }

  private isOpen(container: Container): boolean {
    const { levels } = this;
    for (let i = 0; i < levels.length && i < FEW; i++) if (levels[i]!.container === container) return true;
    return this.deep?.has(container) ?? false;
  }

  /** Gives the texts of a Map's keys, and puts its values in `values`. 1, '1' and "1" are three keys, but one name. */
  private listEntries(map: MapObject, values: Value[]): string[] {
    const names: string[] = [];
    const seen = map.size > FEW ? new TextTable<true>() : undefined;
    this.bill.steps += map.size * 2 * ITEM_STEPS;
    let units = 0;
    map.forEach((key, value) => {
      if (this.m.signal) return;
      const name = this.nameOf(key);
      units += name.length;
      if (!this.bill.fits(units * CHARACTER_SIZE)) return;
      if (seen ? seen.get(name) : names.includes(name)) this.fail(`two keys have the text ${quoted(name)}`);
      seen?.set(name, true);
      names.push(name);
      values.push(value);
    });
    this.bill.steps += units;
    return names;
  }

  private nameOf(key: Value): string {
    if (key instanceof StringObject) return textOf(this.m, key);
    if (typeof key === "number" || key instanceof Char) return `${key}`;
    return this.fail(`a key must be a String, a Char or a number, not ${typeName(key)}`) ?? "";
  }

  private string(string: string, text: TextBuilder): void {
    this.bill.steps += string.length;
    if (string.length <= UNITS_PER_PART) {
      text.add(NEEDS_ESCAPE.test(string) ? JSON.stringify(string) : `"${string}"`);
      return;
    }
    text.add('"');
    for (let start = 0, end = 0; start < string.length && !this.m.signal; start = end) {
      end = start + UNITS_PER_PART;
      if (startsPair(string.charCodeAt(end - 1))) end++;
      text.add(JSON.stringify(string.slice(start, end)).slice(1, -1));
    }
    text.add('"');
  }

  private get indentation(): number {
    return this.indent > 0 ? this.levels.length : 0;
  }

  private newLine(text: TextBuilder): void {
    if (this.indent > 0) text.add(`\n${" ".repeat(this.indent * this.levels.length)}`);
  }

  /** Raises an error that names the place of the value being written. */
  private fail(problem: string): null {
    const { levels } = this;
    const steps = levels.slice(0, SHOWN_LEVELS).map(({ names, count }) => {
      return `[${names ? quoted(names[count - 1]!) : count - 1}]`;
    });
    const place = levels.length === 0 ? "" : ` at ${steps.join("")}${levels.length > SHOWN_LEVELS ? "..." : ""}`;
    return refuse(this.m, `Cannot write JSON${place}: ${problem}`);
  }
}
