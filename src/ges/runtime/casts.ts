/** `as` and `is`. */
import { hasForm } from "../format/names.js";
import { TypeKind } from "../format/opcodes.js";
import { diceOf, isFace, NO_DICE } from "./dice.js";
import { toText } from "./format.js";
import { spend, spendOnText } from "./limits.js";
import { truthOf } from "./logic.js";
import { EMPTY_MAP, fieldsOf, positionOf } from "./maps.js";
import { readMagnitude } from "./number-text.js";
import { isInteger } from "./numbers.js";
import { rangeItems, rangeLength, rangeTerm, seriesTerm } from "./ranges.js";
import { sequenceOf } from "./sets.js";
import { scalarsOf, trimBlanks } from "./text.js";
import {
  coordinatesOf,
  Dice,
  doubleOf,
  EMPTY,
  ExternalValue,
  isList,
  isNumber,
  isSpatial,
  Kind,
  kindOf,
  type List,
  type MakeSpatial,
  MapValue,
  measure,
  numberOf,
  Percentage,
  Point,
  point,
  Quantity,
  Range,
  rawText,
  Series,
  Shape,
  Tag,
  type UnitName,
  unitOf,
  type Value,
  Vector,
  vector,
  withUnit,
} from "./values.js";

export type Cast = (value: Value) => Value;

export function toNumber(value: Value): Value {
  if (isNumber(value) || value instanceof Quantity) return value;
  if (value instanceof Series) return seriesTerm(value, 0);
  if (typeof value !== "string") return numberOf(value) ?? null;
  spendOnText(value);
  const read = readMagnitude(trimBlanks(value));
  return read ? withUnit(read.value, read.suffix === "%" ? "" : read.suffix) : null;
}

function toPercentage(value: Value): Value {
  if (value instanceof Percentage) return value;
  const number = typeof value === "string" ? toNumber(value) : value;
  const ratio = doubleOf(number);
  return Number.isFinite(ratio) && unitOf(number) === "" ? new Percentage(ratio) : null;
}

/** Gives a number or spatial value a unit, unless it has another. The empty unit removes any. */
export function toUnit(value: Value, unit: UnitName): Value {
  if (value instanceof Quantity && value.unit === unit) return value;
  const present = unitOf(value);
  if (unit !== "" && present !== "" && present !== unit) return null;
  if (isSpatial(value)) return (value instanceof Point ? point : vector)(value.x, value.y, value.z, unit);
  if (!isMeasure(value)) return null;
  return present === unit ? value : withUnit(numberOf(value)!, unit);
}

/** A number, with or without a unit. */
export function isMeasure(value: Value): boolean {
  return isNumber(value) || value instanceof Quantity;
}

function toTag(value: Value): Value {
  if (value instanceof Tag) return value;
  if (typeof value === "boolean") return new Tag(`${value}`);
  if (typeof value !== "string") return null;
  spendOnText(value);
  const name = value === "True" || value === "False" ? value.toLowerCase() : value;
  return hasForm(name, "plain") ? new Tag(name) : null;
}

const COORDINATES = new Shape(["x", "y", "z"], true);

/** What a cast takes as x, y and z. Those left out are zero. */
function coordinatesIn(value: Value): List {
  if (value instanceof MapValue) {
    return COORDINATES.keys.map((key) => positionOf(value.shape, key)).map((at) => (at < 0 ? 0 : value.values[at]!));
  }
  if (!(value instanceof Range)) return sequenceOf(value) ?? [value];
  return [0, 1, 2].map((index) => (index < rangeLength(value) ? rangeTerm(value, index) : 0));
}

function toSpatial(value: Value, make: MakeSpatial): Value {
  if (isSpatial(value)) return make(value.x, value.y, value.z, value.unit);
  const [x = 0, y = 0, z = 0] = coordinatesIn(value).slice(0, 3).map(doubleOf);
  return [x, y, z].every(Number.isFinite) ? make(x, y, z, unitOf(value)) : null;
}

function toList(value: Value): Value {
  const text = rawText(value);
  if (text !== undefined) return scalarsOf(text);
  if (isSpatial(value)) return coordinatesOf(value, value.unit);
  return value instanceof Range ? rangeItems(value) : (sequenceOf(value) ?? EMPTY);
}

function toMap(value: Value): Value {
  if (isSpatial(value)) return new MapValue(COORDINATES, coordinatesOf(value, value.unit), undefined);
  const fields = fieldsOf(value) ?? EMPTY_MAP;
  return fields.type === undefined ? fields : new MapValue(fields.shape, fields.values, undefined);
}

function toDice(value: Value): Value {
  if (value instanceof Dice) return value;
  if (!isList(value)) return NO_DICE;
  spend(value.length);
  return value.every(isFace) ? diceOf(value) : null;
}

const CASTS: Record<number, Cast> = {
  [TypeKind.Boolean]: (value) => truthOf(value) === true,
  [TypeKind.Integer]: (value) => (isInteger(numberOf(value)) ? withUnit(numberOf(value)!, unitOf(value)) : null),
  [TypeKind.Float]: (value) => measure(doubleOf(value), unitOf(value)),
  [TypeKind.Percentage]: toPercentage,
  [TypeKind.Tag]: toTag,
  [TypeKind.Text]: toText,
  [TypeKind.Vector]: (value) => (value instanceof Vector ? value : toSpatial(value, vector)),
  [TypeKind.Point]: (value) => (value instanceof Point ? value : toSpatial(value, point)),
  [TypeKind.List]: toList,
  [TypeKind.Dice]: toDice,
  [TypeKind.Map]: toMap,
};

/** The cast to a `TypeKind`. A type that nothing converts to keeps its own values. */
export function castTo(type: number): Cast {
  const test = typeTest(type);
  return CASTS[type] ?? ((value) => (test(value) ? value : null));
}

const KINDS: Record<number, Kind> = {
  [TypeKind.Nothing]: Kind.Nothing,
  [TypeKind.Boolean]: Kind.Boolean,
  [TypeKind.Percentage]: Kind.Percentage,
  [TypeKind.Tag]: Kind.Tag,
  [TypeKind.Text]: Kind.Text,
  [TypeKind.Vector]: Kind.Vector,
  [TypeKind.Point]: Kind.Point,
  [TypeKind.Range]: Kind.Range,
  [TypeKind.Handler]: Kind.Handler,
  [TypeKind.Message]: Kind.Message,
  [TypeKind.List]: Kind.List,
  [TypeKind.Dice]: Kind.Dice,
  [TypeKind.Series]: Kind.Series,
};

/** The test for a `TypeKind`. */
export function typeTest(type: number): (value: Value) => boolean {
  if (type === TypeKind.Integer || type === TypeKind.Float) {
    return (value) => isMeasure(value) && isInteger(numberOf(value)) === (type === TypeKind.Integer);
  }
  if (type === TypeKind.Map) return (value) => value instanceof MapValue || value instanceof ExternalValue;
  const kind = KINDS[type];
  return (value) => kindOf(value) === kind;
}

export function hasUnit(value: Value, unit: UnitName): boolean {
  return (isMeasure(value) || isSpatial(value)) && unitOf(value) === unit;
}

/** The name of a record's or external value's type. */
export function typeNameOf(value: Value): string | undefined {
  return value instanceof MapValue ? value.type : value instanceof ExternalValue ? value.type.name : undefined;
}

export function isFractional(value: Value): boolean {
  const number = doubleOf(value);
  return Number.isFinite(number) && !Number.isInteger(number);
}
