/** The opcodes whose result follows from the values in their registers alone, taken in the order of their words. */
import type { OpcodeName } from "../format/opcodes.js";
import * as access from "../runtime/access.js";
import * as arithmetic from "../runtime/arithmetic.js";
import { isFractional, toNumber } from "../runtime/casts.js";
import { equal, notEqual } from "../runtime/equality.js";
import * as geometry from "../runtime/geometry.js";
import * as logic from "../runtime/logic.js";
import * as math from "../runtime/math.js";
import { bindHandler } from "../runtime/messages.js";
import { maximum, minimum } from "../runtime/ordering.js";
import { createRange, seriesTerm } from "../runtime/ranges.js";
import * as selection from "../runtime/selection.js";
import * as sets from "../runtime/sets.js";
import { doubleOf, type List, numberOf, type Value } from "../runtime/values.js";

export type PureOperation = (...values: Value[]) => Value;

const { onCoordinates } = geometry;

export const PURE: Partial<Record<OpcodeName, PureOperation>> = {
  Move: (value) => value,
  CastNumeric: toNumber,
  CheckNumeric: (value) => numberOf(value) !== undefined,
  CheckInteger: (value) => Number.isInteger(doubleOf(value)),
  CheckFractional: isFractional,
  PropertyAccess: access.property,
  BindHandler: (handler, values) => bindHandler(handler, values as List),
  CreateList: (items) => items,
  CreateRange: createRange,
  CreateRangeWithStep: createRange,
  Term: seriesTerm,

  HasValue: logic.hasValue,
  IsEmpty: (value) => !logic.hasValue(value),
  Default: (value, fallback) => (logic.hasValue(value) ? value : fallback),
  Or: logic.or,
  And: logic.and,
  Xor: logic.xor,
  Implies: logic.implies,
  Not: logic.not,
  Equal: equal,
  NotEqual: notEqual,
  Less: logic.less,
  Greater: logic.greater,
  LessOrEqual: logic.lessOrEqual,
  GreaterOrEqual: logic.greaterOrEqual,

  Add: arithmetic.add,
  Subtract: arithmetic.subtract,
  Multiply: arithmetic.multiply,
  Divide: arithmetic.divide,
  Power: arithmetic.power,
  IntegerDivide: arithmetic.integerDivide,
  Modulo: arithmetic.modulo,
  Remainder: arithmetic.remainder,
  Min: minimum,
  Max: maximum,
  Negate: arithmetic.negate,
  Abs: arithmetic.absolute,
  Clamp: arithmetic.clamp,

  LogN: math.unitless(Math.log),
  Exp: math.unitless(Math.exp),
  Floor: math.floor,
  Ceil: math.ceil,
  Truncate: math.truncate,
  RoundHalfEven: math.roundHalfEven,
  RoundHalfUp: math.roundHalfUp,
  RoundHalfDown: math.roundHalfDown,
  DegreeToRadians: math.degreesToRadians,
  DegreeFromRadians: math.degreesFromRadians,
  WrapDegree: math.wrapDegrees,
  Sin: math.ofAngle(Math.sin),
  Cos: math.ofAngle(Math.cos),
  Tan: math.ofAngle(Math.tan),
  Asin: math.unitless(Math.asin),
  Acos: math.unitless(Math.acos),
  Atan: math.unitless(Math.atan),
  Atan2: math.atan2,

  Hypot2D: onCoordinates(geometry.length, 2),
  Hypot3D: onCoordinates(geometry.length, 3),
  Distance: geometry.distance,
  Distance2D: onCoordinates(geometry.distance, 2),
  Distance3D: onCoordinates(geometry.distance, 3),
  DistanceSquared: geometry.distanceSquared,
  DistanceSquared2D: onCoordinates(geometry.distanceSquared, 2),
  DistanceSquared3D: onCoordinates(geometry.distanceSquared, 3),
  LengthSquared: geometry.lengthSquared,
  LengthSquared2D: onCoordinates(geometry.lengthSquared, 2),
  LengthSquared3D: onCoordinates(geometry.lengthSquared, 3),
  Normalize: geometry.normalize,
  Normalize2D: onCoordinates(geometry.normalize, 2),
  Normalize3D: onCoordinates(geometry.normalize, 3),
  Dot: geometry.dot,
  Dot2D: onCoordinates(geometry.dot, 2),
  Dot3D: onCoordinates(geometry.dot, 3),
  Cross: geometry.cross,
  Cross2D: onCoordinates(geometry.planeCross, 2),
  Cross3D: onCoordinates(geometry.cross, 3),
  AngleBetween: geometry.angleBetween,
  AngleBetween2D: onCoordinates(geometry.angleBetween, 2),
  AngleBetween3D: onCoordinates(geometry.angleBetween, 3),

  Count: selection.count,
  StartsWith: (whole, part) => access.hasAffix(whole, part, false),
  EndsWith: (whole, part) => access.hasAffix(whole, part, true),
  Contains: access.contains,
  ContainsAny: (needles, container) => selection.containsSeveral(needles, container, false),
  ContainsAll: (needles, container) => selection.containsSeveral(needles, container, true),
  ContainsValue: access.containsValue,
  HasAny: (source) => selection.quantify(source, false),
  HasAll: (source) => selection.quantify(source, true),
  Union: sets.union,
  Intersect: sets.intersect,
  Zip: sets.zip,
  Cartesian: sets.cartesian,
  KeysOfMap: access.keysOf,
  ValuesOfMap: access.valuesOf,
  EntriesOfMap: access.entriesOf,
  First: selection.first,
  Last: selection.last,
  Single: selection.single,
  Distinct: selection.distinct,
  SortAscending: (source) => selection.sort(source, false),
  SortDescending: (source) => selection.sort(source, true),
  Reverse: selection.reverse,
};
