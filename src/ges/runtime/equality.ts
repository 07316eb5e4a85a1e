/** The language's `=`, and the stricter equality that holds inside collections. */
import { toLiteral } from "./format.js";
import { deeper, OBJECT_WORK, spend } from "./limits.js";
import { fieldsOf } from "./maps.js";
import { nearlyEqual } from "./numbers.js";
import { sameText, spendOnKey } from "./text.js";
import { isList, Kind, kindOf, type List, numberOf, type Spatial, Tag, unitOf, type Value } from "./values.js";

export function equal(a: Value, b: Value): boolean | null {
  if (a === null || b === null) return null;
  if (typeof a === "string" || a instanceof Tag) return same(a, b);
  const x = numberOf(a);
  const y = x === undefined ? undefined : numberOf(b);
  return y === undefined ? same(a, b) : unitOf(a) === unitOf(b) && nearlyEqual(x!, y);
}

export function notEqual(a: Value, b: Value): boolean | null {
  const result = equal(a, b);
  return result === null ? null : !result;
}

/** Structural equality: the same kind, unit and parts, with no tolerance. */
export function same(a: Value, b: Value, depth = 0): boolean {
  if (typeof a === "string") return typeof b === "string" && sameText(a, b);
  if (a === b) return true;
  if (typeof a !== "object" || a === null || typeof b !== "object" || b === null) return false;
  if (a instanceof Tag) return b instanceof Tag && sameText(a.name, b.name);
  if (isList(a)) return isList(b) && sameItems(a, b, depth);
  if (a.kind !== kindOf(b)) return false;
  switch (a.kind) {
    case Kind.Quantity:
      return a.value === (b as typeof a).value && a.unit === (b as typeof a).unit;
    case Kind.Percentage:
      return a.ratio === (b as typeof a).ratio;
    case Kind.Vector:
    case Kind.Point: {
      const { x, y, z, unit } = b as Spatial;
      return a.x === x && a.y === y && a.z === z && a.unit === unit;
    }
    case Kind.Dice:
      return sameItems(a.rolls, (b as typeof a).rolls, depth);
    case Kind.Range:
      return a.from === (b as typeof a).from && a.to === (b as typeof a).to && a.step === (b as typeof a).step;
    case Kind.Series:
      return a.name === (b as typeof a).name && a.offset === (b as typeof a).offset;
    case Kind.Handler:
      return sameText(a.id, (b as typeof a).id);
    case Kind.Message: {
      const { signature, values, tags } = b as typeof a;
      return (
        sameText(a.signature.id, signature.id) && sameItems(a.values, values, depth) && sameItems(a.tags, tags, depth)
      );
    }
    case Kind.Map:
    case Kind.External: {
      const x = fieldsOf(a)!;
      const y = fieldsOf(b)!;
      return (
        same(x.type ?? null, y.type ?? null) &&
        (x.shape === y.shape || sameItems(x.shape.keys, y.shape.keys, depth)) &&
        sameItems(x.values, y.values, depth)
      );
    }
  }
}

function sameItems(a: List, b: List, depth: number): boolean {
  if (a.length !== b.length) return false;
  const inner = deeper(depth);
  let index = 0;
  while (index < a.length && same(a[index]!, b[index]!, inner)) index++;
  spend(index * 2 + 2);
  return index === a.length;
}

/** The position of the first item that is the same as `value`, or -1. */
export function indexOfSame(items: List, value: Value): number {
  let index = 0;
  while (index < items.length && !same(value, items[index]!)) index++;
  spend(index);
  return index < items.length ? index : -1;
}

/** A table whose keys are values, compared structurally. */
export class ValueTable<Entry> {
  private readonly primitives = new Map<unknown, Entry>();
  /** By literal. */
  private objects: Map<unknown, Entry> | undefined = undefined;

  /** Stores `entry` if `value` has none yet, and gives the one that it has now. */
  intern(value: Value, entry: Entry): Entry {
    return this.find(value, entry)!;
  }

  /** With `entry`, stores that if there is none. */
  find(value: Value, entry?: Entry): Entry | undefined {
    const isObject = typeof value === "object" && value !== null;
    if (isObject) this.objects ??= new Map();
    const table = isObject ? this.objects! : this.primitives;
    const key = !isObject ? value : value instanceof Tag ? `#${value.name}` : toLiteral(value);
    spend(OBJECT_WORK);
    if (typeof key === "string") spendOnKey(key, table.size);
    const found = table.get(key);
    if (found !== undefined || entry === undefined) return found;
    table.set(key, entry);
    return entry;
  }
}
