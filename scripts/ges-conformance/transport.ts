/** The form in which cases write values, messages and diagnostics. */
import type { CompileDiagnostic } from "../../src/ges/compiler/index.js";
import * as ges from "../../src/ges/index.js";
import { toText } from "../../src/ges/runtime/format.js";
import { fieldsOf } from "../../src/ges/runtime/maps.js";
import { isInteger, type Num, rankOfDouble } from "../../src/ges/runtime/numbers.js";
import { isIntegerRange } from "../../src/ges/runtime/ranges.js";
import { isList, Kind, type MessageValue, unitOf, type Value } from "../../src/ges/runtime/values.js";
import { type Actuals, expectEach, expectEqual, expectFields, type Json, Mismatch, mismatch, only } from "./expect.js";

const UNIT_NAMES: Record<string, ges.UnitName> = { ":degree": "°", ":meter": "m", ":second": "s", ":none": "" };
const unitIn = (name = ""): ges.UnitName => UNIT_NAMES[name] ?? (name as ges.UnitName);

const FIELDS: Record<string, string[]> = {
  Nothing: [],
  Quantity: ["value", "unit"],
  Vector: ["x", "y", "z", "unit"],
  Point: ["x", "y", "z", "unit"],
  List: ["items"],
  Dice: ["rolls"],
  Range: ["from", "to", "step"],
  Message: ["message"],
  ...Object.fromEntries(["Text", "Tag", "Boolean", "Number", "Percentage"].map((type) => [type, ["value"]])),
};

/** The type and the storage of a value, such as `Number` and `int64`. */
function typeOf(json: Json): [type: string, storage: string | undefined] {
  const [type = "", storage] = json.type.slice(1).split(".");
  only(json, "type", ...(FIELDS[type] ?? ["entries"]));
  return [type, storage];
}

/** Makes a value as an application would. */
export function valueFrom(json: Json): ges.Plain {
  const [type, storage] = typeOf(json);
  const number = storage === "int64" ? BigInt : Number;
  switch (type) {
    case "Nothing":
      return null;
    case "Text":
      return json.value;
    case "Boolean":
      return `${json.value}` === "true";
    case "Tag":
      return new ges.Tag(json.value);
    case "Number":
      return number(json.value);
    case "Quantity":
      return new ges.Quantity(number(json.value), unitIn(json.unit) as "m");
    case "Percentage":
      return new ges.Percentage(Number(json.value));
    case "Vector":
    case "Point":
      return new (type === "Point" ? ges.Point : ges.Vector)(
        Number(json.x),
        Number(json.y),
        Number(json.z),
        unitIn(json.unit),
      );
    case "List":
      return json.items.map(valueFrom);
    case "Dice":
      return new ges.Dice([...json.rolls]);
    case "Range":
      return new ges.Range(number(json.from), number(json.to), number(json.step));
    case "Message":
      return messageFrom(json.message);
    default: {
      const entries = json.entries.map((entry: Json) => [only(entry, "key", "value").key, valueFrom(entry.value)]);
      return type === "Map" ? new Map(entries) : new ges.GesRecord(type, Object.fromEntries(entries));
    }
  }
}

export function messageFrom(json: Json): ges.Message {
  const { name, args = [], tags = [] } = only(json, "name", "args", "tags");
  const labels = args.map((arg: Json) => only(arg, "name", "value").name ?? "_");
  const values = args.map((arg: Json) => valueFrom(arg.value));
  return new ges.Message(new ges.Signature(name, labels), values, tags);
}

/** Compares values and messages. Doubles may differ by `maxUlps` steps. */
export class Comparer {
  private readonly maxUlps: bigint;

  constructor(comparison: Json = {}) {
    const { mode = "exact", maxUlps = 0 } = only(only(comparison, "binary64").binary64 ?? {}, "mode", "maxUlps");
    if (mode !== "exact" && mode !== "ulp") throw new Mismatch(`the comparison ${mode} is not known`);
    this.maxUlps = mode === "ulp" ? BigInt(maxUlps) : 0n;
  }

  message(expected: Json, { signature, values, tags }: MessageValue): void {
    const args = values.map((value, index) => ({ name: signature.labels[index], value }));
    expectFields(
      { tags: [], args: [], ...expected },
      {
        name: signature.name,
        tags,
        args: (list: Json) =>
          expectEach(
            list,
            args,
            (json, { name, value }) => {
              expectEqual(only(json, "name", "value").name, name);
              expectFields({ [name!]: json.value }, { [name!]: (wanted: Json) => this.value(wanted, value) });
            },
            ({ name }) => name,
          ),
      },
    );
  }

  value(expected: Json, actual: Value): void {
    const [type, storage] = typeOf(expected);
    const isInvalid = storage === "binary64" && expected.value === "NaN";
    const fields = this.fieldsOf(actual);
    if (isInvalid && actual === null) return;
    if (fields.type !== expected.type) mismatch(expected, `${fields.type} ${toText(actual)}`);
    const missing = FIELDS[type]?.find((key) => key !== "unit" && !(key in expected));
    if (missing) throw new Mismatch(`the key ${missing} is missing`);
    expectFields(
      { unit: "", ...expected },
      { ...fields, unit: (name: string) => expectEqual(unitIn(name), unitOf(actual)) },
    );
  }

  private fieldsOf(value: Value): Actuals {
    if (value === null) return { type: ":Nothing" };
    if (typeof value === "string") return { type: ":Text", value };
    if (typeof value === "boolean")
      return { type: ":Boolean", value: (json: Json) => expectEqual(`${json}`, `${value}`) };
    if (typeof value !== "object") return this.numbers(":Number", isInteger(value), { value });
    if (isList(value)) {
      return { type: ":List", items: (list: Json) => expectEach(list, value, this.value.bind(this), toText) };
    }
    switch (value.kind) {
      case Kind.Tag:
        return { type: ":Tag", value: value.name };
      case Kind.Quantity:
        return this.numbers(":Quantity", isInteger(value.value), { value: value.value });
      case Kind.Percentage:
        return { type: ":Percentage", value: this.double(value.ratio) };
      case Kind.Vector:
      case Kind.Point: {
        const type = value.kind === Kind.Point ? ":Point" : ":Vector";
        return { type, x: this.double(value.x), y: this.double(value.y), z: this.double(value.z) };
      }
      case Kind.Dice:
        return { type: ":Dice", rolls: value.rolls };
      case Kind.Range:
        return this.numbers(":Range", isIntegerRange(value), { from: value.from, to: value.to, step: value.step });
      case Kind.Message:
        return { type: ":Message", message: (json: Json) => this.message(json, value) };
      case Kind.Map:
      case Kind.External: {
        const { shape, values, type = "Map" } = fieldsOf(value)!;
        const entries = (list: Json): void => {
          const wanted = Object.fromEntries(list.map((entry: Json) => [only(entry, "key", "value").key, entry.value]));
          expectEqual(Object.keys(wanted).sort(), shape.keys.toSorted());
          const compare = (key: string, at: number) => [key, (json: Json) => this.value(json, values[at]!)];
          expectFields(wanted, Object.fromEntries(shape.keys.map(compare)));
        };
        return { type: `:${type}`, entries };
      }
      default:
        return { type: value.kind === Kind.Series ? ":Series" : ":Handler" };
    }
  }

  private numbers(type: string, isExact: boolean, parts: Record<string, Num>): Actuals {
    const fields = Object.entries(parts).map(([key, part]) => [key, isExact ? `${part}` : this.double(Number(part))]);
    return { type: `${type}.${isExact ? "int64" : "binary64"}`, ...Object.fromEntries(fields) };
  }

  private double(actual: number): (expected: string) => void {
    return (expected) => {
      const wanted = Number(expected);
      const gap = Number.isFinite(wanted + actual) ? rankOfDouble(wanted) - rankOfDouble(actual) : undefined;
      const isNear = gap !== undefined && gap <= this.maxUlps && -gap <= this.maxUlps;
      if (wanted !== actual && !isNear) mismatch(expected, `${actual}`);
    };
  }
}

export function expectDiagnostic(expected: Json, actual: ges.Diagnostic | CompileDiagnostic): void {
  const { phase, code, symbol, programName } = actual;
  const unplaced = { sourceName: null, line: null, column: null, endLine: null, endColumn: null };
  const details =
    "range" in actual
      ? { ...actual.range, sourceName: actual.file, symbolKind: actual.symbolKind, handlerName: null }
      : { ...unplaced, ...placeOf(actual), symbolKind: null, handlerName: actual.handlerName };
  expectFields(expected, { code, phase, symbol, programName, ...details });
}

/** A program without its sources can tell lines, but not columns. */
function placeOf({ program, address }: ges.Diagnostic): Actuals {
  const start = program && address !== undefined ? ges.sourceLocation(program, address) : undefined;
  if (!start) return {};
  const { sourceId, name, line, column, byteOffset, byteLength } = start;
  const end = byteOffset + byteLength;
  const lineStarts = program!.sourceMap!.sources[sourceId]!.lineStarts.filter((offset) => offset <= end);
  const text = program!.sourceArchive?.find(({ id }) => id === sourceId)?.content;
  const lines = { sourceName: name, line, endLine: lineStarts.length };
  if (text === undefined) return lines;
  return { ...lines, column, endColumn: [...Buffer.from(text).toString("utf8", lineStarts.at(-1), end)].length + 1 };
}

export const describeDiagnostic = ({ code, message }: { code: string; message: string }): string =>
  `${code}: ${message}`;
