/** Values and messages as the host sees them. Lists and maps are copied each way, so that neither side can change the other's. */
import { hasForm, type NameForm, UNLABELED, wrongForm } from "../format/names.js";
import { diceOf, isFace } from "../runtime/dice.js";
import { same } from "../runtime/equality.js";
import { messageText, toText as valueText } from "../runtime/format.js";
import { bounded, deeper, LimitError, metered, OBJECT_WORK, spend, spendOnText } from "../runtime/limits.js";
import { makeLiteral, readLiteral } from "../runtime/literal-reader.js";
import { type Layout, layoutOf } from "../runtime/maps.js";
import { INITIALIZATION, repeatedLabel, tagNames, UNDELIVERABLE } from "../runtime/messages.js";
import { fitsInt64, fromBigInt, fromDouble, isInteger, type Num } from "../runtime/numbers.js";
import { createRange } from "../runtime/ranges.js";
import { spendOnKey, trimBlanks } from "../runtime/text.js";
import {
  Dice,
  EMPTY,
  ExternalValue,
  isList,
  isSpatial,
  type List,
  MapValue,
  MessageValue,
  Percentage,
  Point,
  percentage,
  point,
  Quantity,
  Range,
  Series,
  Signature,
  Tag,
  UNITS,
  type UnitName,
  type Value,
  vector,
  withUnit,
} from "../runtime/values.js";

/**
 * A value of a script: `null`, a boolean, number, bigint, string, array or plain object; a `Tag`, `Quantity`,
 * `Percentage`, `Vector`, `Point`, `Dice`, `Range`, `Series`, `Signature`, `Message` or `GesRecord`; or an external object.
 */
// biome-ignore lint/suspicious/noExplicitAny: as with JSON.parse, only the script knows the type, and callers annotate it.
export type Plain = any;

/** A message's arguments by label. An unlabelled one is under its position, from 0. */
export type Arguments = Record<string, Plain>;

/** A record: its fields are its properties. */
export class GesRecord {
  [field: string]: Plain;
  readonly #type: string;

  constructor(type: string, fields: Arguments = {}) {
    this.#type = checkedName("record type", type, "type");
    for (const key of Object.keys(fields)) setField(this, key, fields[key]);
  }

  /** The name of the type, if the value is a record. */
  static typeOf(value: unknown): string | undefined {
    return value instanceof GesRecord ? value.#type : undefined;
  }
}

function setField(object: Arguments, key: string, value: Plain): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

export class Message {
  /** For the runtime's own use. */
  readonly inner: MessageValue;

  /**
   * `name` alone takes its labels from the keys of an object, or none from an array. A signature such as
   * `Hit(target,_)` takes an array in its order, or an object in any.
   */
  constructor(
    name: string | Signature | MessageValue,
    args: Arguments | readonly Plain[] = EMPTY,
    tags: readonly (string | Tag)[] = EMPTY,
  ) {
    this.inner = name instanceof MessageValue ? name : createMessage(signatureFor(name, args), args, tags);
  }

  get name(): string {
    return this.inner.signature.name;
  }

  /** Such as `Hit(target,amount)`. */
  get signature(): string {
    return this.inner.signature.id;
  }

  get labels(): string[] {
    return [...this.inner.signature.labels];
  }

  /** Without `#`. */
  get tags(): string[] {
    return [...this.inner.tags];
  }

  /** The arguments in order. */
  get values(): Plain[] {
    return bounded(() => toPlainList(this.inner.values, 0));
  }

  get args(): Arguments {
    return bounded(() => argumentsOf(this.inner));
  }

  /** Such as `Hit(amount: 3) with #melee`. Arguments too large to print are left out. */
  toString(): string {
    try {
      return bounded(() => messageText(this.inner));
    } catch (error) {
      if (error instanceof LimitError) return `${this.name}(…)`;
      throw error;
    }
  }
}

export function argumentsOf({ signature: { labels }, values }: MessageValue): Arguments {
  const args: Arguments = {};
  for (let index = 0; index < values.length; index++) {
    const label = labels[index]!;
    args[label === UNLABELED ? index : label] = toPlain(values[index]!, 0);
  }
  return args;
}

export function checkedName(role: string, given: string, form: NameForm): string {
  const name = trimBlanks(String(given));
  if (!hasForm(name, form)) throw new TypeError(wrongForm(role, name, form));
  return name;
}

export function checkedSignature(name: string, given: readonly string[]): Signature {
  const labels = given.map((label) => checkedName("argument label", trimBlanks(label) || UNLABELED, "label"));
  const repeated = repeatedLabel(labels);
  if (repeated !== undefined) throw new TypeError(`The argument label ${repeated} stands twice`);
  return new Signature(checkedName("message name", name, "message"), labels);
}

/** Reads `Name(label,label)`. A name alone gives `undefined`. */
export function parseSignature(text: string): Signature | undefined {
  const [, name, labels] = /^([^(]*)\((.*)\)\s*$/s.exec(text) ?? [];
  return name === undefined
    ? undefined
    : checkedSignature(name, trimBlanks(labels!) === "" ? EMPTY : labels!.split(","));
}

export function labelsOf(args: Arguments | readonly Plain[]): string[] {
  if (typeof args !== "object" || args === null)
    throw new TypeError("A message's arguments must be an object or an array");
  return isList(args) ? args.map(() => UNLABELED) : Object.keys(args);
}

export function signatureFor(name: string | Signature, args: Arguments | readonly Plain[]): Signature {
  const signature =
    name instanceof Signature
      ? checkedSignature(name.name, name.labels)
      : (parseSignature(name) ?? checkedSignature(name, labelsOf(args)));
  if (signature.name === INITIALIZATION || signature.name === UNDELIVERABLE) {
    throw new TypeError(`No message can be named ${signature.name}`);
  }
  return signature;
}

export function checkedTags(tags: readonly (string | Tag)[]): readonly string[] {
  if (tags.length === 0) return EMPTY;
  const names = tagNames(tags.map((tag) => (tag instanceof Tag ? tag.name : tag)));
  if (!names) throw new TypeError("A tag must be a lower-case letter followed by letters and digits");
  return names;
}

export function createMessage(
  signature: Signature,
  args: Arguments | readonly Plain[],
  tags: readonly (string | Tag)[],
): MessageValue {
  const { labels } = signature;
  const given: readonly Plain[] = isList(args)
    ? args
    : labels.map((label, index) => (args as Arguments)[label === UNLABELED && index in args ? index : label]);
  const count = labelsOf(args).length;
  if (count !== labels.length) throw new TypeError(`${signature.id} cannot take ${count} arguments`);
  const missing = isList(args) ? undefined : labels.find((label) => label !== UNLABELED && !Object.hasOwn(args, label));
  if (missing) throw new TypeError(`${signature.id} needs the argument ${missing}`);
  return new MessageValue(signature, toList(given, 0), checkedTags(tags));
}

/** The host's objects that have an external type. */
export const externals = new WeakMap<object, ExternalValue>();

export function toPlainList(values: List, depth: number): Plain[] {
  spend(values.length);
  const copy = values.slice();
  for (let index = 0; index < copy.length; index++) {
    if (typeof copy[index] !== "number") copy[index] = toPlain(copy[index]!, depth);
  }
  return copy;
}

export function toPlain(value: Value, depth: number): Plain {
  // A joined text is copied into one piece only when it is first read, which the host is likely to do.
  if (typeof value === "string") spendOnText(value);
  if (typeof value !== "object" || value === null) return value;
  spend(OBJECT_WORK);
  if (isList(value)) return toPlainList(value, deeper(depth));
  if (value instanceof MessageValue) return new Message(value);
  if (value instanceof ExternalValue) return value.object;
  if (!(value instanceof MapValue)) return value;
  const { shape, values, type } = value;
  const object: Arguments = type === undefined ? {} : new GesRecord(type);
  const inner = deeper(depth);
  spend(values.length * OBJECT_WORK);
  for (let index = 0; index < values.length; index++) {
    spendOnKey(shape.keys[index]!, index);
    setField(object, shape.keys[index]!, toPlain(values[index]!, inner));
  }
  return object;
}

function toList(items: readonly Plain[], depth: number): List {
  spend(items.length);
  const list: Value[] = [];
  for (let index = 0; index < items.length; index++) list.push(toValue(items[index], depth));
  return list;
}

function toNum(number: Num): Num | null {
  if (typeof number === "number") return fromDouble(number);
  if (typeof number !== "bigint" || !fitsInt64(number)) throw new RangeError(`${number} is not a number of 64 bits`);
  return fromBigInt(number);
}

function checkedText(text: string): string {
  spendOnText(text);
  if (!text.isWellFormed()) throw new TypeError("A text for a script cannot hold half of a surrogate pair");
  return text;
}

function checkedUnit(unit: UnitName): UnitName {
  if (!UNITS.includes(unit)) throw new TypeError(`The unit ${unit} is not one of m, s and °`);
  return unit;
}

/** `undefined` and NaN become nothing. */
export function toValue(plain: Plain, depth: number): Value {
  switch (typeof plain) {
    case "number":
      return fromDouble(plain);
    case "bigint":
      return toNum(plain);
    case "string":
      return checkedText(plain);
    case "boolean":
      return plain;
    case "undefined":
      return null;
    case "object":
      return plain === null ? null : isList(plain) ? toList(plain, deeper(depth)) : objectValue(plain, depth);
    default:
      throw new TypeError(`A script cannot be given a ${typeof plain}`);
  }
}

function objectValue(object: object, depth: number): Value {
  const external = externals.get(object);
  if (external) return external;
  const prototype = Object.getPrototypeOf(object);
  if (prototype === null || Object.getPrototypeOf(prototype) === null || object instanceof GesRecord) {
    return toMap(Object.keys(object), Object.values(object), GesRecord.typeOf(object), depth);
  }
  if (object instanceof Tag) return new Tag(checkedName("tag", object.name, "plain"));
  if (object instanceof Quantity) return withUnit(toNum(object.value), checkedUnit(object.unit));
  if (object instanceof Percentage) return percentage(+object.ratio);
  if (isSpatial(object))
    return (object instanceof Point ? point : vector)(+object.x, +object.y, +object.z, checkedUnit(object.unit));
  if (object instanceof Range) return createRange(toNum(object.from), toNum(object.to), toNum(object.step));
  if (object instanceof Message) return object.inner;
  if (object instanceof Signature) return checkedSignature(object.name, object.labels);
  if (object instanceof Map) return toMap([...object.keys()].map(String), [...object.values()], undefined, depth);
  if (object instanceof Dice) {
    if (!object.rolls.every(isFace)) throw new RangeError("Each roll must be a positive integer of 32 bits");
    return diceOf(object.rolls);
  }
  if (object instanceof Series) {
    const { name, offset } = object;
    if (/^(fibonacci|factorial)$/.test(name) && isInteger(offset) && offset >= 0)
      return new Series(name, toNum(offset)!);
    throw new RangeError("A series is fibonacci or factorial, with an offset of zero or more");
  }
  throw new TypeError(
    `A script cannot be given a ${object.constructor?.name}: pass a plain object, or declare an ExternalType`,
  );
}

/** Objects with the same keys get the same shape, so that reading their members stays fast. */
const layouts = new Map<string, Layout>();
const MAX_LAYOUTS = 512;
const LONGEST_LAYOUT = 512;

function layoutFor(keys: string[]): Layout {
  const id = JSON.stringify(keys);
  if (id.length > LONGEST_LAYOUT) return layoutOf(keys.map(checkedText));
  let layout = layouts.get(id);
  if (!layout) {
    if (layouts.size === MAX_LAYOUTS) layouts.clear();
    layout = metered(() => layoutOf(keys.map(checkedText), true));
    layouts.set(id, layout);
  }
  return layout;
}

let lastKeys: readonly string[] = EMPTY;
let lastLayout: Layout | undefined;

function toMap(keys: string[], given: Plain[], type: string | undefined, depth: number): MapValue {
  spend((keys.length + 1) * OBJECT_WORK);
  const isSame =
    lastLayout?.shape.isLasting &&
    keys.length === lastKeys.length &&
    keys.every((key, index) => key === lastKeys[index]);
  const layout = isSame ? lastLayout! : layoutFor(keys);
  if (layout.shape.isLasting) [lastKeys, lastLayout] = [keys, layout];
  const inner = deeper(depth);
  const { shape, sources } = layout;
  const values: Value[] = shape.keys.slice();
  for (let index = 0; index < sources.length; index++) values[index] = toValue(given[sources[index]!], inner);
  return new MapValue(shape, values, type);
}

/** What `as :Text` gives. */
export function toText(value: Plain): string {
  return bounded(() => valueText(toValue(value, 0)));
}

/** What `parse` gives: the value that the text is a literal of, or else the text. */
export function parseValue(text: string): Plain {
  return bounded(() => {
    const literal = readLiteral<never>(checkedText(text), () => undefined);
    return literal === undefined ? text : toPlain(makeLiteral(literal).next().value as Value, 0);
  });
}

/** Whether two values have the same kind, unit and parts. */
export function valuesEqual(a: Plain, b: Plain): boolean {
  return bounded(() => same(toValue(a, 0), toValue(b, 0)));
}
