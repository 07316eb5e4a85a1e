/** Shows a value as Node's `console.log` does. It runs no code of the script. */
import type { Machine } from "../../../candle/runtime/machine.js";
import { CHARACTER_SIZE } from "../../../candle/runtime/memory/sizes.js";
import { textOf } from "../../../candle/runtime/values/text.js";
import { Closure, StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { Bill, ITEM_STEPS } from "../../../candle/std/shared/results.js";
import { HIDDEN_KEY } from "../../abi.js";
import { keyOfText } from "../../keys.js";
import { existingCompanion } from "../../runtime/companions.js";
import { refuse } from "../../runtime/errors.js";
import { Attribute, type JsObject } from "../../runtime/objects.js";
import { isHiddenKey, isPrivateKey, JsSymbol } from "../../runtime/symbols.js";
import { isObjectValue, type ObjectValue, toText } from "../../runtime/values.js";
import { formOf } from "./forms.js";
import { fitsOneLine, inColumns, type Style, USUAL_STYLE } from "./layout.js";
import { holderOf } from "./names.js";
import { showKey, showString, showSymbol } from "./quoting.js";

/** `console.log` shows the members of this many levels below the first. */
export const USUAL_DEPTH = 2;
/** Each level takes several frames of the host's stack. */
const DEEPEST = 64;
/** A value goes on one line only if its last nested member is fewer than this many levels deep. */
const COMPACT_LEVELS = 3;
const INDENT = 2;
const VALUE_STEPS = 16 * ITEM_STEPS;
const CHARACTER_STEPS = 4;

const CUSTOM_INSPECT = `${HIDDEN_KEY}=nodejs.util.inspect.custom`;

/** If it is refused memory, or meets what it cannot show, it sets a signal and soon stops. The caller settles `bill`. */
export class Inspector {
  readonly bill: Bill;
  /** How many levels below the first have their members shown. */
  depth = USUAL_DEPTH;
  /** How many errors have been shown. In Node each has frames, so nothing around one goes on one line. */
  errors = 0;
  /** The objects whose members are being shown, outermost first. */
  private readonly open: ObjectValue[] = [];
  /** The number of each object that contains itself. */
  private readonly cycles = new Map<ObjectValue, number>();
  /** The level of the object that was opened last. */
  private lastLevel = 0;
  private characters = 0;

  constructor(
    readonly m: Machine,
    readonly style: Style = USUAL_STYLE,
  ) {
    this.bill = new Bill(m);
  }

  get indent(): number {
    return this.open.length * INDENT;
  }

  /** Shows a value of its own, and not a member of another. */
  whole(value: Value, depth = USUAL_DEPTH): string {
    this.depth = depth;
    this.cycles.clear();
    return this.show(value);
  }

  show(value: Value): string {
    if (this.m.signal) return "";
    this.bill.steps += VALUE_STEPS;
    if (value instanceof StringObject)
      return this.paid(showString(textOf(this.m, value), this.indent, this.style.lineWidth));
    if (value instanceof JsSymbol) return this.paid(showSymbol(value));
    return this.paid(isObjectValue(value) ? this.object(value) : toText(this.m, value));
  }

  /** Counts a text that was just made. Each level copies those of its members, and so counts them again. */
  paid(text: string): string {
    this.characters += text.length;
    this.bill.steps += text.length * CHARACTER_STEPS;
    return this.bill.fits(this.characters * CHARACTER_SIZE) ? text : "";
  }

  /** The names and then the symbols that an object lists. */
  keysOf(store: JsObject | null): string[] {
    const all = store === null ? [] : Object.keys(store.props);
    this.bill.steps += all.length * 2 * ITEM_STEPS;
    const listed = all.filter(
      (key) => !isPrivateKey(key) && store!.attributesOf(keyOfText(key)) & Attribute.Enumerable,
    );
    return [...listed.filter((key) => !isHiddenKey(key)), ...listed.filter(isHiddenKey)];
  }

  property(store: JsObject, key: string): string {
    const value = store.props[key];
    if (value !== undefined) return `${this.paid(showKey(key))}: ${this.show(value)}`;
    const { getter = null, setter = null } = store.descriptors?.get(keyOfText(key)) ?? {};
    const parts = [getter && "Getter", setter && "Setter"].filter(Boolean).join("/");
    return this.paid(`${showKey(key)}: ${parts ? `[${parts}]` : "undefined"}`);
  }

  private object(value: ObjectValue): string {
    const { open, cycles, m } = this;
    if (open.includes(value)) {
      if (!cycles.has(value)) cycles.set(value, cycles.size + 1);
      return `[Circular *${cycles.get(value)}]`;
    }
    const store = Array.isArray(value) || value instanceof Closure ? existingCompanion(value) : value;
    if (holderOf(store, CUSTOM_INSPECT)) return refuse(m, "Printing an object by its own inspect method") ?? "";
    const { errors } = this;
    const form = formOf(this, value, store);
    const { label = "", opening, closing = "}", items, alignsRight } = form;
    const keys = this.keysOf(store).filter((key) => !form.leavesOut?.(key));
    if (items === undefined && keys.length === 0) return label || opening + closing;
    const level = open.length;
    if (level > this.depth) return form.summary;
    if (level > DEEPEST) return refuse(m, `Printing a value to over ${DEEPEST} levels`) ?? "";

    this.lastLevel = level;
    open.push(value);
    const members = items?.() ?? [];
    for (const key of keys) if (!m.signal) members.push(this.property(store as JsObject, key));
    members.push(...(form.lastItems?.() ?? []));
    open.pop();

    const lead = [cycles.has(value) && `<ref *${cycles.get(value)}>`, label].filter(Boolean).join(" ");
    const head = lead === "" ? opening : `${lead} ${opening}`;
    const count = members.length > this.style.mostItems ? members.length - 1 : members.length;
    const lines = alignsRight ? inColumns(members, count, this.indent, alignsRight(members.length)) : members;
    const isShallow = this.lastLevel - level < COMPACT_LEVELS && lines.length === members.length;
    if (
      isShallow &&
      errors === this.errors &&
      !lead.includes("\n") &&
      fitsOneLine(members, this.style.lineWidth - this.indent - opening.length - lead.length)
    ) {
      return `${head} ${members.join(", ")} ${closing}`;
    }
    const newLine = `\n${" ".repeat(this.indent)}`;
    return `${head}${newLine}  ${lines.join(`,${newLine}  `)}${newLine}${closing}`;
  }
}
