/** The built-in constructors, such as `:Vector(1, 2)` and `:Range(from: 1, to: 5)`. */
import { hasForm, UNLABELED } from "../format/names.js";
import { TypeKind } from "../format/opcodes.js";
import { type Cast, castTo, isMeasure, toNumber } from "./casts.js";
import { spendOnText } from "./limits.js";
import { withTags } from "./messages.js";
import { isInteger } from "./numbers.js";
import { createRange } from "./ranges.js";
import {
  doubleOf,
  isNumber,
  isPlainMap,
  isSpatial,
  type List,
  type MakeSpatial,
  MapValue,
  MessageValue,
  numberOf,
  Percentage,
  point,
  Series,
  type UnitName,
  unitOf,
  type Value,
  vector,
  withUnit,
} from "./values.js";

/** A vector or point from coordinates that start at x, y or z, or from another with perhaps a new z. */
export function createSpatial(make: MakeSpatial, start: number, values: List): Value {
  const head = values.length > 0 ? values[0]! : 0;
  const unit = unitOf(head);
  if (start === 0 && isSpatial(head)) {
    if (values.length === 1) return make(head.x, head.y, head.z, unit);
    return values.length === 2 && unitOf(values[1]!) === unit ? make(head.x, head.y, doubleOf(values[1]!), unit) : null;
  }
  return make(
    coordinate(values, -start, unit),
    coordinate(values, 1 - start, unit),
    coordinate(values, 2 - start, unit),
    unit,
  );
}

function coordinate(values: List, index: number, unit: UnitName): number {
  if (index < 0 || index >= values.length) return 0;
  return unitOf(values[index]!) === unit ? doubleOf(values[index]!) : NaN;
}

export function createRecord(fields: Value, type: string): Value {
  return isPlainMap(fields) ? new MapValue(fields.shape, fields.values, type) : null;
}

export const UNITS_BY_NAME = new Map<unknown, UnitName>([
  ["", ""],
  ["none", ""],
  ["°", "°"],
  ["degree", "°"],
  ["m", "m"],
  ["meter", "m"],
  ["s", "s"],
  ["second", "s"],
]);

/** Takes its arguments in the order of its parameters. One that was not given is `undefined`. */
type Construct = (...values: (Value | undefined)[]) => Value;

const casting = (type: number): Construct => {
  const cast: Cast = castTo(type);
  return (value = null) => cast(value);
};

function spatial(type: number, make: MakeSpatial): Construct {
  const cast = castTo(type);
  return (x, y, z) => {
    if (x !== undefined && y === undefined && z === undefined) return cast(x);
    const zero = withUnit(0, unitOf(x ?? y ?? z ?? 0));
    return createSpatial(
      make,
      0,
      [x, y, z].map((value) => (value === undefined ? zero : value)),
    );
  };
}

/** Whether the value is a number or a percentage, which is what `:Range` accepts. */
const isBound = (value: Value): boolean => isNumber(value) || value instanceof Percentage;

function range(from: Value, to: Value, step: Value): Value {
  return isBound(from) && isBound(to) && isBound(step) ? createRange(from, to, step) : null;
}

/** By the type's name in lower case. `constructorFault` says which arguments each accepts. */
const CONSTRUCTORS: Record<string, Construct> = {
  nothing: () => null,
  percentage: casting(TypeKind.Percentage),
  boolean: casting(TypeKind.Boolean),
  text: casting(TypeKind.Text),
  tag: casting(TypeKind.Tag),
  list: casting(TypeKind.List),
  map: casting(TypeKind.Map),
  dice: casting(TypeKind.Dice),
  handler: casting(TypeKind.Handler),
  vector: spatial(TypeKind.Vector, vector),
  point: spatial(TypeKind.Point, point),
  number(value = null, unitName) {
    const number = toNumber(value);
    if (unitName === undefined) return number;
    if (typeof unitName === "string") spendOnText(unitName);
    const unit = UNITS_BY_NAME.get(unitName);
    if (unit === undefined || !isMeasure(number) || (unitOf(number) || unit) !== unit) return null;
    return withUnit(numberOf(number)!, unit);
  },
  range(from = null, to, step = 1) {
    if (to === undefined) return castTo(TypeKind.Range)(from);
    return range(from, to, step);
  },
  series(name = null, offset = 0) {
    if (name !== "fibonacci" && name !== "factorial") return name instanceof Series ? name : null;
    return isInteger(offset) && offset >= 0 ? new Series(name, offset) : null;
  },
  message(message = null, tags) {
    if (!(message instanceof MessageValue)) return null;
    return tags === undefined ? message : withTags(message, [message.tags, tags]);
  },
  record(type = null, fields = null) {
    if (typeof type !== "string") return null;
    spendOnText(type);
    return hasForm(type, "type") ? createRecord(fields, type) : null;
  },
};

/** A label has the same position in every constructor that has it. Those not listed come first. */
const POSITIONS: Record<string, number> = { unit: 1, offset: 1, tags: 1, to: 1, fields: 1, y: 1, step: 2, z: 2 };

/** The constructor of a built-in type for arguments with these labels, which must be valid for it. */
export function builtInConstructor(type: string, labels: readonly string[]): (values: List) => Value {
  const construct = CONSTRUCTORS[type]!;
  const positions = labels.map((label, index) => (label === UNLABELED ? index : (POSITIONS[label] ?? 0)));
  const [first, second, third] = [0, 1, 2].map((position) => positions.indexOf(position)) as [number, number, number];
  if (type === "range" && first === 0 && second === 1 && third < 0) return (values) => range(values[0]!, values[1]!, 1);
  return (values) =>
    construct(
      first < 0 ? undefined : values[first],
      second < 0 ? undefined : values[second],
      third < 0 ? undefined : values[third],
    );
}
