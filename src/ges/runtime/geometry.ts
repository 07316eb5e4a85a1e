/** Lengths, distances and products of vectors. Each also has forms that take coordinates one by one. */
import { fromDouble } from "./numbers.js";
import {
  doubleOf,
  isSpatial,
  type List,
  measure,
  type Spatial,
  unitOf,
  type Value,
  type Vector,
  vector,
} from "./values.js";

function square(x: number, y: number, z: number): number {
  return x * x + y * y + z * z;
}

function lengthOf({ x, y, z }: Spatial): number {
  return Math.sqrt(square(x, y, z));
}

/** Whether `b` is of the same kind as `a`, which is a vector or a point, and has its unit. */
function matches(a: Spatial, b: Value): b is Spatial {
  return isSpatial(b) && a.kind === b.kind && a.unit === b.unit;
}

function innerProduct(a: Spatial, b: Spatial): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function length(a: Value): Value {
  return isSpatial(a) ? measure(lengthOf(a), a.unit) : null;
}

export function lengthSquared(a: Value): Value {
  return fromDouble(isSpatial(a) ? square(a.x, a.y, a.z) : square(doubleOf(a), 0, 0));
}

export function normalize(a: Value): Value {
  if (!isSpatial(a)) return null;
  const size = lengthOf(a);
  return size === 0 ? null : vector(a.x / size, a.y / size, a.z / size, "");
}

export function distance(a: Value, b: Value): Value {
  const unit = unitOf(a);
  if (unit !== unitOf(b)) return null;
  if (isSpatial(a) && matches(a, b)) return measure(Math.sqrt(square(a.x - b.x, a.y - b.y, a.z - b.z)), unit);
  return measure(Math.abs(doubleOf(a) - doubleOf(b)), unit);
}

export function distanceSquared(a: Value, b: Value): Value {
  if (unitOf(a) !== unitOf(b)) return null;
  if (isSpatial(a) && matches(a, b)) return fromDouble(square(a.x - b.x, a.y - b.y, a.z - b.z));
  return fromDouble(square(doubleOf(a) - doubleOf(b), 0, 0));
}

export function dot(a: Value, b: Value): Value {
  return isSpatial(a) && matches(a, b) ? fromDouble(innerProduct(a, b)) : null;
}

export function cross(a: Value, b: Value): Value {
  if (!isSpatial(a) || !matches(a, b)) return null;
  return vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x, "");
}

/** The cross product in the plane, which is a number. */
export function planeCross(a: Value, b: Value): Value {
  return isSpatial(a) && matches(a, b) ? fromDouble(a.x * b.y - a.y * b.x) : null;
}

export function angleBetween(a: Value, b: Value): Value {
  if (!isSpatial(a) || !matches(a, b) || lengthOf(a) === 0 || lengthOf(b) === 0) return null;
  const cosine = innerProduct(a, b) / (lengthOf(a) * lengthOf(b));
  return fromDouble(Math.acos(Math.max(-1, Math.min(1, cosine))));
}

/** Nothing unless the coordinates are numeric and have one unit. */
function vectorAt(coordinates: List, start: number, dimensions: number): Vector | null {
  const x = coordinates[start]!;
  const y = coordinates[start + 1]!;
  const z = dimensions === 3 ? coordinates[start + 2]! : undefined;
  const unit = unitOf(x);
  if (unit !== unitOf(y) || (z !== undefined && unit !== unitOf(z))) return null;
  return vector(doubleOf(x), doubleOf(y), z === undefined ? 0 : doubleOf(z), unit);
}

/** An operation on one or two vectors, as one on their coordinates. */
export function onCoordinates(operate: (a: Value, b: Value) => Value, dimensions: 2 | 3): (...all: List) => Value {
  return (...all) =>
    operate(vectorAt(all, 0, dimensions), all.length > dimensions ? vectorAt(all, dimensions, dimensions) : null);
}
