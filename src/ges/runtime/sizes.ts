/** How deep a value is, and how much memory values hold. */
import { deeper, LimitError, meter, spend } from "./limits.js";
import { Dice, isList, type List, MapValue, MessageValue, Shape, Signature, Tag, type Value } from "./values.js";

function partsOf(value: Value): List | undefined {
  return isList(value) ? value : value instanceof MapValue || value instanceof MessageValue ? value.values : undefined;
}

/** Enforces `maxValueDepth` on a value that has just been made. */
export function checkDepth(value: Value, depth = 0): Value {
  const parts = partsOf(value);
  if (!parts) return value;
  if (depth >= meter.limits.maxValueDepth) throw new LimitError("MaxValueDepth", meter.limits.maxValueDepth);
  spend(parts.length * 2);
  for (const part of parts) checkDepth(part, deeper(depth));
  return value;
}

const SLOT_BYTES = 8;
const OBJECT_BYTES = 48;
/** A text of at least this length may be a tree of its pieces, which reading one character replaces with a flat copy. */
const SHORTEST_TREE = 13;

/** Whether the roots hold more than about `limit` bytes. Shared collections count once, and texts at each use. */
export function holdsMoreThan(roots: Iterable<object>, limit: number): boolean {
  const seen = new Set<object>();
  const todo: (Value | Shape)[] = [];
  let bytes = 0;
  const visit = (value: Value | Shape | undefined): void => {
    if (typeof value === "string") {
      bytes += 2 * (SLOT_BYTES + value.length);
      if (value.length >= SHORTEST_TREE && bytes <= limit) value.charCodeAt(0);
    } else if (typeof value === "object" && value !== null) todo.push(value);
    else if (!Number.isSafeInteger(value)) bytes += SLOT_BYTES;
  };
  for (const root of roots) {
    visit(root as Value);
    for (let value = todo.pop(); value !== undefined && bytes <= limit; value = todo.pop()) {
      if (seen.size === seen.add(value as object).size) continue;
      bytes += OBJECT_BYTES;
      if (isList(value)) {
        bytes += SLOT_BYTES * value.length;
        for (const item of value) visit(item);
      } else for (const part of holdings(value)) visit(part);
    }
    if (bytes > limit) return true;
  }
  return false;
}

function holdings(value: Value | Shape): readonly (Value | Shape | undefined)[] {
  if (value instanceof MapValue) return [value.shape, value.values, value.type];
  if (value instanceof MessageValue) return [value.signature, value.values, value.tags];
  if (value instanceof Signature) return [value.id, value.labels];
  if (value instanceof Shape) return [value.keys];
  if (value instanceof Dice) return [value.rolls];
  return value instanceof Tag ? [value.name] : [];
}
