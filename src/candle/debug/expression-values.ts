/** What the operators of Candle's debugger expressions do to values. */
import { UsageError } from "../runtime/errors.js";
import { compare, equal, untagged } from "../runtime/values/equality.js";
import { MapObject } from "../runtime/values/map.js";
import { BufferObject, Char, Closure, ErrorObject, StringObject, type Value } from "../runtime/values/values.js";
import { describe } from "./describe.js";
import type { StoppedProgram } from "./language.js";
import { capturedVariables } from "./variables.js";

export function isTrue(value: Value): boolean {
  return value !== false && value !== null && value !== 0;
}

/** As `Eq`, except that Strings are equal by their text, since a literal is never the program's own String. */
function same(a: Value, b: Value): boolean {
  return a instanceof StringObject && b instanceof StringObject ? a.text === b.text : equal(a, b);
}

/** As the VM orders values, and Chars by their code points. */
function order(a: Value, b: Value): number {
  return a instanceof Char && b instanceof Char ? a.codePoint - b.codePoint : compare(a, b);
}

type Operator = (a: Value, b: Value, program: StoppedProgram) => Value;

export function numberOf(value: Value, program: StoppedProgram): number {
  const number = untagged(value);
  if (typeof number === "number") return number;
  throw new UsageError(`Expected a number, but got ${describe(program, value)}`);
}

function arithmetic(calculate: (a: number, b: number) => number): Operator {
  return (a, b, program) => {
    const result = calculate(numberOf(a, program), numberOf(b, program));
    if (Number.isFinite(result)) return result;
    throw new UsageError("The result is not a finite number");
  };
}

/** The operators that evaluate both sides, from those that bind the loosest to those that bind the tightest. */
export const OPERATORS: readonly Readonly<Record<string, Operator>>[] = [
  { "==": same, "!=": (a, b) => !same(a, b) },
  {
    "<": (a, b) => order(a, b) < 0,
    "<=": (a, b) => order(a, b) <= 0,
    ">": (a, b) => order(a, b) > 0,
    ">=": (a, b) => order(a, b) >= 0,
  },
  { "+": arithmetic((a, b) => a + b), "-": arithmetic((a, b) => a - b) },
  { "*": arithmetic((a, b) => a * b), "/": arithmetic((a, b) => a / b), "%": arithmetic((a, b) => a % b) },
];

/** `object[key]`. A String key finds a Map's entry by its text, or else is the name of a property. */
export function childOf(object: Value, key: Value, program: StoppedProgram): Value {
  let found = object instanceof MapObject ? entryOf(object, key) : elementOf(object, untagged(key));
  if (found === undefined && key instanceof StringObject) found = propertyOf(object, key.text, program);
  if (found !== undefined) return found;
  throw new UsageError(`${describe(program, object)} has no ${describe(program, key)}`);
}

function entryOf(map: MapObject, key: Value): Value | undefined {
  const position = map.find(key);
  if (position !== 0) return map.entries[position];
  let found: Value | undefined;
  if (key instanceof StringObject) {
    map.forEach((candidate, value) => {
      if (found === undefined && same(candidate, key)) found = value;
    });
  }
  return found;
}

function elementOf(object: Value, index: Value): Value | undefined {
  if (typeof index !== "number") return undefined;
  if (Array.isArray(object)) return object[index];
  return object instanceof BufferObject ? object.bytes[index] : undefined;
}

function propertyOf(object: Value, name: string, { debugInfo }: StoppedProgram): Value | undefined {
  if (object instanceof Closure) return capturedVariables(object, debugInfo).find((it) => it.name === name)?.value;
  if (object instanceof ErrorObject && name === "message") return object.message;
  if (object instanceof ErrorObject && name === "type") return StringObject.of(object.errorType);
  if (name !== "length") return undefined;
  if (object instanceof MapObject) return object.size;
  if (object instanceof StringObject) return object.scalars;
  if (object instanceof BufferObject) return object.bytes.length;
  return Array.isArray(object) ? object.length : undefined;
}
