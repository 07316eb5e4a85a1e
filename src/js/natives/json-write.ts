/** `JSON.stringify` of plain data. Whatever may run a script's code, is cyclic or is very deep is left to the library. */
import type { Machine } from "../../candle/runtime/machine.js";
import { elementAt } from "../../candle/runtime/values/elements.js";
import { flatten, textOf } from "../../candle/runtime/values/text.js";
import { attachmentOf, Closure, StringObject, type Value } from "../../candle/runtime/values/values.js";
import { Bill, ITEM_STEPS } from "../../candle/std/shared/results.js";
import { TextBuilder } from "../../candle/std/shared/text-builder.js";
import { known, unitAt } from "../host-text.js";
import { Flag, JsObject } from "../runtime/objects.js";
import { realmOf } from "../runtime/realm.js";
import { isHiddenKey, JsSymbol } from "../runtime/symbols.js";
import { isObjectValue } from "../runtime/values.js";
import { builtString } from "./texts.js";

/** Each level takes two frames of the host's stack. */
const DEEPEST = 40;
/** A call cannot pause, so it gives up after this much work. */
const MOST_STEPS = 2 ** 27;
const MOST_LABELS = 100;
const VALUE_STEPS = 2 * ITEM_STEPS;
/** An escape is at most this many times as long as its character, which takes two bytes. */
const ESCAPED_BYTES = 12;
/** A text of up to this length is checked for escapes by a loop, which is quicker than a call of the host. */
const SHORT_TEXT = 32;

const enum Unit {
  Space = 0x20,
  Quote = 0x22,
  Backslash = 0x5c,
  FirstSurrogate = 0xd800,
}

function isShortAndPlain(given: string): boolean {
  const text = known(given);
  if (text.length > SHORT_TEXT) return false;
  for (let i = 0; i < text.length; i++) {
    const unit = unitAt(text, i);
    if (unit < Unit.Space || unit === Unit.Quote || unit === Unit.Backslash || unit >= Unit.FirstSurrogate)
      return false;
  }
  return true;
}

/** Each method gives false to give up. `before` is the text that leads up to a value, so that both are added at once. */
class Writer {
  readonly bill: Bill;
  readonly builder: TextBuilder;
  /** What `label` gave for the first keys that were met. */
  private readonly labels = new Map<string, string>();
  /** The last prototype that was found to have no `toJSON`. */
  private plainPrototype: JsObject | null = null;

  constructor(
    private readonly m: Machine,
    private readonly gap: string,
  ) {
    this.bill = new Bill(m);
    this.builder = new TextBuilder(this.bill);
  }

  /** `newLine` starts a line at the value's own level, and is empty if there is no gap. */
  value(before: string, value: Value, newLine: string, depth: number): boolean {
    const { builder, bill } = this;
    bill.steps += VALUE_STEPS;
    if (typeof value === "number" || typeof value === "boolean") builder.add(before + value);
    else if (value instanceof StringObject) builder.add(before + this.quoted(textOf(this.m, value)));
    else if (depth > DEEPEST || bill.steps > MOST_STEPS || this.m.signal) return false;
    else if (value instanceof JsObject) return this.object(before, value, newLine, depth);
    else if (Array.isArray(value)) return this.array(before, value, newLine, depth);
    else if (value instanceof Closure) return false;
    else builder.add(`${before}null`);
    return true;
  }

  private quoted(text: string): string {
    if (isShortAndPlain(text)) return `"${text}"`;
    return !this.m.signal && this.bill.fits(text.length * ESCAPED_BYTES) ? JSON.stringify(text) : "";
  }

  /** A key with its colon, or nothing for a symbol or a private field. */
  private label(key: string): string {
    const label = isHiddenKey(key) ? "" : flatten(this.quoted(key) + (this.gap === "" ? ":" : ": "));
    if (this.labels.size < MOST_LABELS) this.labels.set(key, label);
    return label;
  }

  private array(before: string, array: Value[], newLine: string, depth: number): boolean {
    if (attachmentOf(array) !== null) return false;
    const inner = newLine + this.gap;
    const between = `,${inner}`;
    for (let i = 0; i < array.length; i++) {
      if (!this.value(i === 0 ? `${before}[${inner}` : between, elementAt(array, i), inner, depth + 1)) return false;
    }
    this.builder.add(array.length === 0 ? `${before}[]` : `${newLine}]`);
    return true;
  }

  private object(before: string, object: JsObject, newLine: string, depth: number): boolean {
    const { props, proto } = object;
    if (object.descriptors !== null || object.flags & Flag.Indexed) return false;
    if (props.toJSON !== undefined || (proto !== this.plainPrototype && "toJSON" in (proto?.props ?? {}))) return false;
    this.plainPrototype = proto;
    const inner = newLine + this.gap;
    let isEmpty = true;
    for (const key of Object.keys(props)) {
      const value = props[key] ?? null;
      this.bill.steps += VALUE_STEPS;
      if (value === null || value instanceof JsSymbol) continue;
      const label = this.labels.get(key) ?? this.label(key);
      if (label === "") continue;
      if (!this.value((isEmpty ? `${before}{` : ",") + inner + label, value, inner, depth + 1)) return false;
      isEmpty = false;
    }
    this.builder.add(isEmpty ? `${before}{}` : `${newLine}}`);
    return true;
  }
}

/** Gives undefined if the library must write the value, and for one that has no JSON form. */
export function writeJson(m: Machine, value: Value, gap: string): Value {
  if (value === null || value instanceof JsSymbol) return null;
  if (isObjectValue(value) && "toJSON" in realmOf(m).prototypes.Array.props) return null;
  const writer = new Writer(m, gap);
  const isWritten = writer.value("", value, gap === "" ? "" : "\n", 0);
  const text = builtString(writer.builder);
  return isWritten ? text : null;
}
