/** The values of the language. All are immutable, so they share their parts freely. */
import { OBJECT_WORK, spend } from "./limits.js";
import { fromDouble, type Num, toDouble } from "./numbers.js";

export type Value =
  | null
  | boolean
  | Num
  | string
  | List
  | Tag
  | Quantity
  | Percentage
  | Vector
  | Point
  | Dice
  | Range
  | Series
  | MapValue
  | ExternalValue
  | Signature
  | MessageValue;

export type List = readonly Value[];

export const enum Kind {
  Nothing,
  Boolean,
  Number,
  Text,
  List,
  Tag,
  Quantity,
  Percentage,
  Vector,
  Point,
  Dice,
  Range,
  Series,
  Map,
  External,
  Handler,
  Message,
  /** Not a value, but it may be in a register. */
  Cursor,
}

/** The suffix with which a unit is written. */
export type UnitName = "" | "°" | "m" | "s";
/** In the order of their numbers in bytecode. */
export const UNITS: readonly UnitName[] = ["", "°", "m", "s"];

/** A symbol such as `#ready`. The name has no `#`. */
export class Tag {
  constructor(readonly name: string) {}

  get kind(): Kind.Tag {
    return Kind.Tag;
  }
}

/** A number with a unit, such as `10m`. */
export class Quantity {
  constructor(
    readonly value: Num,
    readonly unit: Exclude<UnitName, "">,
  ) {}

  get kind(): Kind.Quantity {
    return Kind.Quantity;
  }
}

/** `25%` has the ratio 0.25. */
export class Percentage {
  constructor(readonly ratio: number) {}

  get kind(): Kind.Percentage {
    return Kind.Percentage;
  }
}

export class Vector {
  constructor(
    readonly x: number = 0,
    readonly y: number = 0,
    readonly z: number = 0,
    readonly unit: UnitName = "",
  ) {}

  get kind(): Kind.Vector {
    return Kind.Vector;
  }
}

/** Not a subclass of anything, because constructors that call `super` are slower. */
export class Point {
  constructor(
    readonly x: number = 0,
    readonly y: number = 0,
    readonly z: number = 0,
    readonly unit: UnitName = "",
  ) {}

  get kind(): Kind.Point {
    return Kind.Point;
  }
}

export type Spatial = Vector | Point;

/** The results of a roll, highest first. */
export class Dice {
  readonly sum: number;

  constructor(readonly rolls: readonly number[]) {
    let sum = 0;
    for (let index = 0; index < rolls.length; index++) sum += rolls[index]!;
    this.sum = sum;
  }

  get kind(): Kind.Dice {
    return Kind.Dice;
  }
}

/** Includes both ends. `ranges.ts` gives its length and terms. */
export class Range {
  constructor(
    readonly from: Num,
    readonly to: Num,
    readonly step: Num = 1,
  ) {}

  get kind(): Kind.Range {
    return Kind.Range;
  }
}

export type SeriesName = "fibonacci" | "factorial";

export class Series {
  constructor(
    readonly name: SeriesName,
    readonly offset: Num = 0,
  ) {}

  get kind(): Kind.Series {
    return Kind.Series;
  }
}

/** The keys of a map in scalar order. Maps with the same keys share one where they can. */
export class Shape {
  /** Made once a large shape has been searched often, or taken over from the builder of the map. */
  positions: { get(key: string): number | undefined } | undefined = undefined;
  searches = 0;

  /** A lasting shape is held anyway, so a cache may refer to it without keeping memory alive. */
  constructor(
    readonly keys: readonly string[],
    readonly isLasting = false,
  ) {}
}

/** A map, or with a type a record. */
export class MapValue {
  constructor(
    readonly shape: Shape,
    readonly values: List,
    readonly type: string | undefined,
  ) {}

  get kind(): Kind.Map {
    return Kind.Map;
  }
}

/** What the runtime needs of a type that the host defines. */
export interface ExternalFields {
  readonly name: string;
  readonly shape: Shape;
  read(object: object, field: string): Value;
}

/** An object of the host, seen through its declared fields. */
export class ExternalValue {
  constructor(
    readonly type: ExternalFields,
    readonly object: object,
  ) {}

  get kind(): Kind.External {
    return Kind.External;
  }
}

/** A message's name and argument labels. As a value, it is a Handler. */
export class Signature {
  /** Such as `Hit(target,amount)`. */
  readonly id: string;
  #route: unknown = undefined;

  constructor(
    readonly name: string,
    readonly labels: readonly string[] = [],
  ) {
    spend(labels.reduce((work, label) => work + 1 + (label.length >> 2), OBJECT_WORK + (name.length >> 2)));
    this.id = `${name}(${labels.join(",")})`;
  }

  /** Where a host keeps the handlers that it last found for this signature. */
  get route(): unknown {
    return this.#route;
  }

  set route(route: unknown) {
    this.#route = route;
  }

  get kind(): Kind.Handler {
    return Kind.Handler;
  }
}

export class MessageValue {
  constructor(
    readonly signature: Signature,
    readonly values: List,
    readonly tags: readonly string[],
  ) {}

  get kind(): Kind.Message {
    return Kind.Message;
  }
}

export const EMPTY: readonly never[] = [];

export const isList = Array.isArray as (value: unknown) => value is List;

export function kindOf(value: Value): Exclude<Kind, Kind.Cursor> {
  if (typeof value === "object") return value === null ? Kind.Nothing : isList(value) ? Kind.List : value.kind;
  return typeof value === "string" ? Kind.Text : typeof value === "boolean" ? Kind.Boolean : Kind.Number;
}

export function isNumber(value: unknown): value is Num {
  return typeof value === "number" || typeof value === "bigint";
}

export function isSpatial(value: unknown): value is Spatial {
  return value instanceof Vector || value instanceof Point;
}

/** A map that is not a record. */
export function isPlainMap(value: unknown): value is MapValue & { type: undefined } {
  return value instanceof MapValue && value.type === undefined;
}

/** The characters of a text or a tag. */
export function rawText(value: Value): string | undefined {
  return typeof value === "string" ? value : value instanceof Tag ? value.name : undefined;
}

export function unitOf(value: Value): UnitName {
  return typeof value === "object" && (value instanceof Quantity || isSpatial(value)) ? value.unit : "";
}

/** The numeric view, which numbers, quantities, percentages, booleans and dice have. */
export function numberOf(value: Value): Num | undefined {
  if (isNumber(value)) return value;
  if (value instanceof Quantity) return value.value;
  if (value instanceof Percentage) return fromDouble(value.ratio)!;
  if (typeof value === "boolean") return value ? 1 : 0;
  return value instanceof Dice ? fromDouble(value.sum)! : undefined;
}

/** The numeric view as a double, or NaN. */
export function doubleOf(value: Value): number {
  if (typeof value === "number") return value;
  return toDouble(value instanceof Quantity ? value.value : (numberOf(value) ?? NaN));
}

export function withUnit(value: Num | null, unit: UnitName): Num | Quantity | null {
  return unit === "" || value === null ? value : new Quantity(value, unit);
}

export function measure(value: number, unit: UnitName): Num | Quantity | null {
  return withUnit(fromDouble(value), unit);
}

export function percentage(ratio: number): Percentage | null {
  return Number.isNaN(ratio) ? null : new Percentage(ratio + 0);
}

export function vector(x: number, y: number, z: number, unit: UnitName): Vector | null {
  return Number.isNaN(x) || Number.isNaN(y) || Number.isNaN(z) ? null : new Vector(x + 0, y + 0, z + 0, unit);
}

export function point(x: number, y: number, z: number, unit: UnitName): Point | null {
  return Number.isNaN(x) || Number.isNaN(y) || Number.isNaN(z) ? null : new Point(x + 0, y + 0, z + 0, unit);
}

export type MakeSpatial = typeof vector | typeof point;

/** The three coordinates as numbers with `unit`. */
export function coordinatesOf({ x, y, z }: Spatial, unit: UnitName): List {
  return [measure(x, unit), measure(y, unit), measure(z, unit)];
}
