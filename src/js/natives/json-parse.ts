/** `JSON.parse`. The host reads the text, once all that it could make is known to fit, and its result is then converted. */
import type { Machine } from "../../candle/runtime/machine.js";
import { ARRAY_SIZE, ELEMENT_SIZE, STRING_SIZE, stringSize } from "../../candle/runtime/memory/sizes.js";
import type { Value } from "../../candle/runtime/values/values.js";
import { Bill, ITEM_STEPS } from "../../candle/std/shared/results.js";
import { keyOfText } from "../keys.js";
import { refuse } from "../runtime/errors.js";
import { FREE_KEY_LENGTH, toKey } from "../runtime/keys.js";
import { type JsObject, OBJECT_SIZE, PROPERTY_SIZE, plainObject, propertySize } from "../runtime/objects.js";
import { realmOf } from "../runtime/realm.js";
import { isHiddenKey } from "../runtime/symbols.js";
import { fromNumber, NULL } from "../runtime/values.js";
import { tryHost } from "./coercion.js";
import { hasWorkingSpace, paidString } from "./texts.js";

const STEPS_PER_UNIT = 2;
/** A key that is new to the host makes it a new layout of object. */
const KEY_STEPS = 12 * ITEM_STEPS;

/** The least that the result counts for because of one of these characters, where it is not inside a string. */
const SIZE_OF_MARK = new Map([
  ["[", ARRAY_SIZE],
  ["{", OBJECT_SIZE],
  [":", PROPERTY_SIZE - ELEMENT_SIZE],
  [",", ELEMENT_SIZE],
]);

/** About what the value of a text takes, found without making it. */
function estimate(text: string): number {
  let size = stringSize(text.length);
  for (let i = 0; i < text.length; i++) {
    if (text[i] !== '"') size += SIZE_OF_MARK.get(text[i]!) ?? 0;
    else for (i++; i < text.length && text[i] !== '"'; i++) if (text[i] === "\\") i++;
  }
  return size;
}

class Converter {
  readonly bill: Bill;
  /** The host's arrays and objects that are still to be converted, each followed by what it becomes. */
  private readonly pending: object[] = [];
  private readonly prototype: JsObject;

  constructor(private readonly m: Machine) {
    this.bill = new Bill(m);
    this.prototype = realmOf(m).prototypes.Object;
  }

  document(parsed: unknown): Value {
    const { pending, bill } = this;
    const root = this.value(parsed);
    while (pending.length > 0 && bill.fits(0)) {
      const target = pending.pop();
      const source = pending.pop();
      if (Array.isArray(source)) this.elements(source);
      else this.properties(source as Record<string, unknown>, target as JsObject);
    }
    return root;
  }

  private value(parsed: unknown): Value {
    const { bill } = this;
    bill.steps += ITEM_STEPS;
    if (typeof parsed === "number") return fromNumber(parsed + 0);
    if (typeof parsed === "boolean") return parsed;
    if (typeof parsed === "string") {
      bill.bytes += stringSize(parsed.length);
      return paidString(parsed);
    }
    if (parsed === null) return NULL;
    const isArray = Array.isArray(parsed);
    const made = isArray ? parsed : plainObject(this.prototype);
    bill.bytes += isArray ? ARRAY_SIZE + parsed.length * ELEMENT_SIZE : OBJECT_SIZE;
    this.pending.push(parsed as object, made);
    return made;
  }

  /** An array is converted in place. */
  private elements(array: unknown[]): void {
    for (let i = 0; i < array.length && this.bill.fits(STRING_SIZE); i++) array[i] = this.value(array[i]);
  }

  private properties(source: Record<string, unknown>, { props }: JsObject): void {
    const { bill, m } = this;
    let previous = -1;
    for (const name of Object.keys(source)) {
      const key = name.length > FREE_KEY_LENGTH ? toKey(m, paidString(name)) : keyOfText(name);
      if (isHiddenKey(key)) refuse(m, "A key that starts with the noncharacters U+FDD0 and U+FDD1");
      if (!bill.grow(typeof key === "number" ? propertySize(key, key - previous - 1) : propertySize(key))) return;
      if (typeof key === "number") previous = key;
      bill.steps += KEY_STEPS;
      props[name] = this.value(source[name]);
    }
  }
}

export function parseJson(m: Machine, text: string): Value {
  if (!m.hasRoom(text.length * ARRAY_SIZE) && !hasWorkingSpace(m, estimate(text))) return null;
  const converter = new Converter(m);
  converter.bill.steps = text.length * STEPS_PER_UNIT;
  const parsed: unknown = tryHost(m, () => JSON.parse(text));
  const value = m.signal ? null : converter.document(parsed);
  return converter.bill.settle() ? value : null;
}
