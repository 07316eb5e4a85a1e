/** Reading the parts of a value: members, positions, keys and membership. */
import { indexOfSame, same } from "./equality.js";
import { OBJECT_WORK, spend, spendOnItems, spendOnText } from "./limits.js";
import { entry, fieldsOf, mapOf, PAIR_WORK, positionOf, valueAt } from "./maps.js";
import { difference, isInteger, type Num, sum } from "./numbers.js";
import { isIntegerRange, rangeContains, rangeLength, rangeTerm, someTerm } from "./ranges.js";
import { sequenceOf } from "./sets.js";
import { scalarAt, scalarCount, spendOnSearch } from "./text.js";
import {
  coordinatesOf,
  ExternalValue,
  isList,
  isSpatial,
  MapValue,
  MessageValue,
  measure,
  Quantity,
  Range,
  rawText,
  type Shape,
  Signature,
  Tag,
  type Value,
} from "./values.js";

export function member(object: Value, key: string): Value {
  if (object instanceof MapValue) return valueAt(object, key);
  if (isSpatial(object)) {
    return measure(key === "x" ? object.x : key === "y" ? object.y : key === "z" ? object.z : NaN, object.unit);
  }
  if (object instanceof ExternalValue) return object.type.read(object.object, key);
  if (object instanceof Signature) return key === "parameters" ? object.labels : signatureMember(object, key);
  if (!(object instanceof MessageValue)) return null;
  if (key === "arguments") return mapOf(object.signature.labels, object.values);
  if (key !== "tags") return signatureMember(object.signature, key);
  spend(object.tags.length * OBJECT_WORK);
  return object.tags.map((name) => new Tag(name));
}

function signatureMember({ name, id }: Signature, key: string): Value {
  return key === "name" ? name : key === "signature" ? id : null;
}

/** One place in a program that reads a member. It remembers where its key stood in the last shape that it saw. */
export class MemberSite {
  shape: Shape | null = null;
  position = 0;

  constructor(readonly key: string) {}

  read(object: Value): Value {
    if (!(object instanceof MapValue)) return member(object, this.key);
    if (object.shape === this.shape) return object.values[this.position]!;
    const position = positionOf(object.shape, this.key);
    if (position < 0) return null;
    if (object.shape.isLasting) {
      this.shape = object.shape;
      this.position = position;
    }
    return object.values[position]!;
  }
}

/** `position` counts from 1. */
export function item(object: Value, position: Num): Value {
  if (position < 1) return null;
  const index = Number(position) - 1;
  const items = sequenceOf(object) ?? (isSpatial(object) ? coordinatesOf(object, object.unit) : undefined);
  if (items) return index < items.length ? items[index]! : null;
  if (object instanceof Range)
    return position <= rangeLength(object) ? rangeTerm(object, difference(position, 1)!) : null;
  const text = rawText(object);
  return text === undefined ? null : scalarAt(text, index);
}

/** `object[selector]`. */
export function property(selector: Value, object: Value): Value {
  const key = rawText(selector);
  if (key !== undefined) return member(object, key);
  const position = selector instanceof Quantity ? selector.value : selector;
  return isInteger(position) ? item(object, position) : null;
}

/** How many items a loop over the value sees, or `undefined` if it cannot be looped over. */
export function lengthOf(value: Value): Num | undefined {
  if (isList(value)) return value.length;
  if (value instanceof MapValue) return value.values.length;
  if (value instanceof Range) return rangeLength(value);
  const text = rawText(value);
  return text !== undefined ? scalarCount(text) : isSpatial(value) ? 3 : sequenceOf(value)?.length;
}

export function keysOf(map: Value): Value {
  return fieldsOf(map)?.shape.keys ?? null;
}

export function valuesOf(map: Value): Value {
  return fieldsOf(map)?.values ?? null;
}

export function entriesOf(map: Value): Value {
  const fields = fieldsOf(map);
  if (!fields) return null;
  spendOnItems(fields.values.length, PAIR_WORK);
  return fields.shape.keys.map((key, index) => entry(key, fields.values[index]!));
}

/** `needle in container`. */
export function contains(needle: Value, container: Value): boolean | null {
  const items = sequenceOf(container);
  if (items) return indexOfSame(items, needle) >= 0;
  if (container === null) return null;
  if (container instanceof Range) return rangeContains(container, needle);
  if (isSpatial(container)) return containsValue(needle, container);
  const part = rawText(needle);
  if (part === undefined) return false;
  if (container instanceof MapValue) return positionOf(container.shape, part) >= 0;
  if (container instanceof ExternalValue) return positionOf(container.type.shape, part) >= 0;
  const text = rawText(container);
  if (text === undefined) return false;
  spendOnSearch(text, part);
  return text.includes(part);
}

/** `needle in values of container`. */
export function containsValue(needle: Value, container: Value): boolean | null {
  if (container === null) return null;
  const values = isSpatial(container) ? coordinatesOf(container, container.unit) : fieldsOf(container)?.values;
  return values !== undefined && indexOfSame(values, needle) >= 0;
}

/** `whole starts with part`, or `ends with`. */
export function hasAffix(whole: Value, part: Value, atEnd: boolean): boolean | null {
  if (whole === null) return null;
  const text = rawText(whole);
  const affix = rawText(part);
  if (text !== undefined && affix !== undefined) {
    spendOnText(text);
    spendOnText(affix);
    return atEnd ? text.endsWith(affix) : text.startsWith(affix);
  }
  return hasAffixItems(whole, part, atEnd);
}

function hasAffixItems(whole: Value, part: Value, atEnd: boolean): boolean {
  const isSequence = (value: Value): boolean => value instanceof Range || sequenceOf(value) !== undefined;
  if (!isSequence(whole) || !isSequence(part)) return false;
  const length = lengthOf(part)!;
  const spare = difference(lengthOf(whole)!, length)!;
  if (spare < 0) return false;
  const differsAt = (value: Value, index: number): boolean =>
    !same(value, item(whole, sum(atEnd ? spare : 0, index + 1)!));
  if (!(part instanceof Range)) {
    spend(Number(length) * 2);
    return !sequenceOf(part)!.some(differsAt);
  }
  // Two integer ranges that agree in two terms in a row agree in all.
  if (whole instanceof Range && isIntegerRange(whole) && isIntegerRange(part)) {
    return [0, 1].every((index) => index >= length || !differsAt(rangeTerm(part, index), index));
  }
  return !someTerm(part, differsAt);
}
