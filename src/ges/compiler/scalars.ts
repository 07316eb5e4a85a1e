/** The values that an instruction can carry, and their conversion to and from those of the runtime. */
import { Unit } from "../format/opcodes.js";
import { metered } from "../runtime/limits.js";
import { readNumber } from "../runtime/number-text.js";
import { fromBigInt, fromDouble, isInteger } from "../runtime/numbers.js";
import { isNumber, Percentage, Quantity, Tag, UNITS, type Value, withUnit } from "../runtime/values.js";

/** `Load` or `Stage` and the kind make the name of the instruction. A `unit` is a value of `Unit`. */
export type Scalar =
  | { readonly kind: "Nothing" | "True" | "False"; readonly value: undefined; readonly unit: 0 }
  | { readonly kind: "Integer"; readonly value: bigint; readonly unit: number }
  | { readonly kind: "Float" | "Percentage"; readonly value: number; readonly unit: number }
  | { readonly kind: "Text" | "Tag"; readonly value: string; readonly unit: 0 };

export const NOTHING: Scalar = { kind: "Nothing", value: undefined, unit: 0 };
export const TRUE: Scalar = { kind: "True", value: undefined, unit: 0 };
export const FALSE: Scalar = { kind: "False", value: undefined, unit: 0 };

/** The names that `:Quantity(...)` takes. */
export const UNIT_NAMES: ReadonlyMap<string, number> = new Map([
  ["none", Unit.None],
  ["degree", Unit.Degree],
  ["m", Unit.Meter],
  ["meter", Unit.Meter],
  ["s", Unit.Second],
  ["second", Unit.Second],
]);

export function integerScalar(value: bigint, unit = 0): Scalar {
  return { kind: "Integer", value, unit };
}

export function floatScalar(value: number, unit = 0): Scalar {
  return { kind: "Float", value, unit };
}

export function textScalar(kind: "Text" | "Tag", value: string): Scalar {
  return { kind, value, unit: 0 };
}

/** The value of a number token. A percentage too large to be finite is nothing. */
export function numberScalar(token: string): Scalar {
  const value = metered(() => readNumber(token)) ?? null;
  return value instanceof Percentage && !Number.isFinite(value.ratio) ? NOTHING : scalarOf(value)!;
}

/** The value of a scalar that is a whole number without a unit, from `low` to `high`. */
export function wholeNumber(scalar: Scalar | undefined, low: number, high: number): number | undefined {
  const fits = scalar?.kind === "Integer" && scalar.unit === Unit.None && scalar.value >= low && scalar.value <= high;
  return fits ? Number(scalar.value) : undefined;
}

/** `undefined` for a value that no single instruction loads. */
export function scalarOf(value: Value): Scalar | undefined {
  if (value === null) return NOTHING;
  if (typeof value === "boolean") return value ? TRUE : FALSE;
  if (typeof value === "string") return textScalar("Text", value);
  if (value instanceof Tag) return textScalar("Tag", value.name);
  if (value instanceof Percentage) return { kind: "Percentage", value: value.ratio, unit: Unit.None };
  const unit = value instanceof Quantity ? UNITS.indexOf(value.unit) : Unit.None;
  const number = value instanceof Quantity ? value.value : value;
  if (!isNumber(number)) return undefined;
  return isInteger(number) ? integerScalar(BigInt(number), unit) : floatScalar(Number(number), unit);
}

export function runtimeValue(scalar: Scalar): Value {
  switch (scalar.kind) {
    case "Nothing":
      return null;
    case "True":
    case "False":
      return scalar.kind === "True";
    case "Integer":
      return withUnit(fromBigInt(scalar.value), UNITS[scalar.unit]!);
    case "Float":
      return withUnit(fromDouble(scalar.value), UNITS[scalar.unit]!);
    case "Percentage":
      return new Percentage(scalar.value);
    case "Text":
      return scalar.value;
    case "Tag":
      return new Tag(scalar.value);
  }
}
