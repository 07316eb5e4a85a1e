/** The JSON form of messages and values, which every implementation reads and writes alike. */
import { hasForm } from "../format/names.js";
import { diceOf, isFace } from "../runtime/dice.js";
import { bounded } from "../runtime/limits.js";
import { fieldsOf, mapOf } from "../runtime/maps.js";
import { readMagnitude, writeNumber } from "../runtime/number-text.js";
import { fromDouble, isInteger, type Num } from "../runtime/numbers.js";
import { createRange } from "../runtime/ranges.js";
import {
  isList,
  Kind,
  MapValue,
  MessageValue,
  Percentage,
  point,
  Series,
  Tag,
  UNITS,
  type UnitName,
  type Value,
  vector,
  withUnit,
} from "../runtime/values.js";
import { checkSize, jsonString, MAX_JSON_LENGTH, MessageFormatError, parseStrictly } from "./json-syntax.js";
import { checkedSignature, checkedTags, Message, type Plain, signatureFor, toPlain, toValue } from "./plain.js";

const VERSION = 1;
const MAX_DEPTH = 64;
const MAX_VALUES = 65_536;

export function encodeMessage(message: Message): string {
  return bounded(() => whole(`{"message":${new Writer().message(message.inner, 0)},"version":${VERSION}}`));
}

export function encodeValue(value: Plain): string {
  return bounded(() => whole(`{"value":${new Writer().value(toValue(value, 0), 0)},"version":${VERSION}}`));
}

export function decodeMessage(json: string): Message {
  return bounded(() => new Message(new Reader().message(payloadOf(json, "message"), 0)));
}

export function decodeValue(json: string): Plain {
  return bounded(() => toPlain(new Reader().value(payloadOf(json, "value"), 0), 0));
}

function whole(json: string): string {
  checkSize("characters", json.length, MAX_JSON_LENGTH);
  return json;
}

class Counter {
  private visited = 0;

  protected visit(depth: number): void {
    checkSize("levels of nested values", depth, MAX_DEPTH);
    checkSize("values", ++this.visited, MAX_VALUES);
  }
}

/** Properties are written in the order of their names. */
class Writer extends Counter {
  /** The length of the strings so far, which is checked before they are joined. */
  private length = 0;

  private string(text: string): string {
    this.length += text.length;
    checkSize("characters", this.length, MAX_JSON_LENGTH);
    return jsonString(text);
  }

  private number(value: Num): string {
    return this.string(writeNumber(typeof value === "number" ? fromDouble(value)! : value));
  }

  private strings(texts: readonly string[]): string {
    return `[${texts.map((text) => this.string(text))}]`;
  }

  message({ signature: { name, labels }, values, tags }: MessageValue, depth: number): string {
    this.visit(depth);
    const args = values.map(
      (value, index) => `{"name":${this.string(labels[index]!)},"value":${this.value(value, depth + 1)}}`,
    );
    return `{"args":[${args}],"name":${this.string(name)},"tags":${this.strings(tags)}}`;
  }

  value(value: Value, depth: number): string {
    this.visit(depth);
    if (value === null) return '{"type":"Nothing"}';
    if (typeof value === "boolean") return `{"type":"Boolean","value":${value}}`;
    if (typeof value === "string") return `{"type":"Text","value":${this.string(value)}}`;
    if (typeof value !== "object") return `{"type":"Number","unit":"","value":${this.number(value)}}`;
    if (isList(value)) return `{"items":[${value.map((item) => this.value(item, depth + 1))}],"type":"List"}`;
    switch (value.kind) {
      case Kind.Tag:
        return `{"type":"Tag","value":${this.string(value.name)}}`;
      case Kind.Quantity:
        return `{"type":"Number","unit":"${value.unit}","value":${this.number(value.value)}}`;
      case Kind.Percentage:
        if (!Number.isFinite(value.ratio)) invalid("a percentage is infinite");
        return `{"type":"Percentage","value":${this.number(value.ratio)}}`;
      case Kind.Vector:
      case Kind.Point: {
        const [x, y, z] = [value.x, value.y, value.z].map((coordinate) => this.number(coordinate));
        return `{"type":"${value.kind === Kind.Point ? "Point" : "Vector"}","unit":"${value.unit}","x":${x},"y":${y},"z":${z}}`;
      }
      case Kind.Dice:
        return `{"rolls":${this.strings(value.rolls.map(String))},"type":"Dice"}`;
      case Kind.Range:
        return `{"from":${this.number(value.from)},"step":${this.number(value.step)},"to":${this.number(value.to)},"type":"Range"}`;
      case Kind.Series:
        return `{"kind":"${value.name}","offset":"${value.offset}","type":"Series"}`;
      case Kind.Handler:
        return `{"labels":${this.strings(value.labels)},"name":${this.string(value.name)},"type":"Handler"}`;
      case Kind.Message:
        return `{"type":"Message","value":${this.message(value, depth + 1)}}`;
      case Kind.Map:
      case Kind.External: {
        const { shape, values, type } = fieldsOf(value)!;
        const entries = shape.keys.map(
          (key, index) => `{"key":${this.string(key)},"value":${this.value(values[index]!, depth + 1)}}`,
        );
        return `{"entries":[${entries}],${type === undefined ? '"type":"Map"' : `"name":${this.string(type)},"type":"Record"`}}`;
      }
    }
  }
}

function invalid(reason: string): never {
  throw new MessageFormatError("invalidValue", `The message is invalid: ${reason}`);
}

/** The values of exactly these properties. */
function properties(json: unknown, ...names: string[]): unknown[] {
  const object = (typeof json === "object" && json) as Record<string, unknown>;
  if (
    !object ||
    isList(object) ||
    Object.keys(object).length !== names.length ||
    !names.every((name) => Object.hasOwn(object, name))
  ) {
    invalid(`an object must have just ${names.join(", ")}`);
  }
  return names.map((name) => object[name]);
}

function payloadOf(json: string, name: string): unknown {
  const [version, payload] = properties(parseStrictly(json), "version", name);
  if (version !== VERSION) throw new MessageFormatError("unsupportedVersion", `Only version ${VERSION} is supported`);
  return payload;
}

const text = (json: unknown): string => (typeof json === "string" ? json : invalid("a string was expected"));
const array = (json: unknown): unknown[] => (Array.isArray(json) ? json : invalid("an array was expected"));
const unit = (json: unknown): UnitName =>
  UNITS.find((name) => name === json) ?? invalid("a unit is not m, s, ° or empty");

function number(json: unknown): Num {
  const read = readMagnitude(text(json));
  return read?.suffix === "" ? read.value : invalid("a number was expected, without a unit");
}

function finite(json: unknown): Num {
  const value = number(json);
  return Number.isFinite(Number(value)) ? value : invalid("a finite number was expected");
}

/** Runs one of the host's checks of names. */
function named<Result>(check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    if (error instanceof TypeError) invalid(error.message);
    throw error;
  }
}

class Reader extends Counter {
  message(json: unknown, depth: number): MessageValue {
    this.visit(depth);
    const [name, tags, args] = properties(json, "name", "tags", "args");
    const pairs = array(args).map((pair) => properties(pair, "name", "value"));
    const labels = pairs.map(([label]) => text(label));
    const signature = named(() => signatureFor(checkedSignature(text(name), labels), []));
    const values = pairs.map(([, value]) => this.value(value, depth + 1));
    return new MessageValue(
      signature,
      values,
      named(() => checkedTags(array(tags).map(text))),
    );
  }

  value(json: unknown, depth: number): Value {
    this.visit(depth);
    const type = (json as { type?: unknown } | null)?.type;
    const fields = (...names: string[]): unknown[] => properties(json, "type", ...names).slice(1);
    switch (type) {
      case "Nothing":
        fields();
        return null;
      case "Boolean": {
        const [value] = fields("value");
        return typeof value === "boolean" ? value : invalid("a boolean was expected");
      }
      case "Text":
        return text(fields("value")[0]);
      case "Tag": {
        const name = text(fields("value")[0]);
        return hasForm(name, "plain") ? new Tag(name) : invalid("a tag's name is not valid");
      }
      case "Number": {
        const [value, suffix] = fields("value", "unit");
        return withUnit(number(value), unit(suffix));
      }
      case "Percentage":
        return new Percentage(Number(finite(fields("value")[0])));
      case "Vector":
      case "Point": {
        const [x, y, z, suffix] = fields("x", "y", "z", "unit");
        return (type === "Point" ? point : vector)(
          Number(number(x)),
          Number(number(y)),
          Number(number(z)),
          unit(suffix),
        );
      }
      case "Dice": {
        const rolls = array(fields("rolls")[0]).map(number);
        return rolls.every(isFace) ? diceOf(rolls) : invalid("a roll is not a positive integer of 32 bits");
      }
      case "Range":
        return createRange(...(fields("from", "to", "step").map(finite) as [Num, Num, Num]));
      case "Series":
        return series(fields("kind", "offset"));
      case "List":
        return array(fields("items")[0]).map((item) => this.value(item, depth + 1));
      case "Map":
        return this.map(fields("entries")[0], undefined, depth);
      case "Record": {
        const [name, entries] = fields("name", "entries");
        return hasForm(text(name), "type")
          ? this.map(entries, text(name), depth)
          : invalid("a record's name is not valid");
      }
      case "Handler": {
        const [name, labels] = fields("name", "labels");
        return named(() => checkedSignature(text(name), array(labels).map(text)));
      }
      case "Message":
        return this.message(fields("value")[0], depth + 1);
      default:
        return invalid("a value has no known type");
    }
  }

  private map(json: unknown, type: string | undefined, depth: number): Value {
    const entries = array(json).map((entry) => properties(entry, "key", "value"));
    const { shape, values } = mapOf(
      entries.map(([key]) => text(key)),
      entries.map(([, value]) => this.value(value, depth + 1)),
    );
    return values.length === entries.length ? new MapValue(shape, values, type) : invalid("a map has a key twice");
  }
}

function series([kind, start]: unknown[]): Series {
  const name = text(kind);
  if (name !== "fibonacci" && name !== "factorial") {
    throw new MessageFormatError("unsupportedSeries", "A series must be fibonacci or factorial");
  }
  const offset = number(start);
  return isInteger(offset) && offset >= 0
    ? new Series(name, offset)
    : invalid("a series' offset is not an integer from 0");
}
