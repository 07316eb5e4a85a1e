/** What the compiler knows about the value in a register. */
import { FunctionRef } from "../runtime/values/functions.js";
import { Types } from "../runtime/values/type-sets.js";
import { API_VERSION, Char, StringObject, type Value } from "../runtime/values/values.js";

export interface Fact {
  readonly types: number;
  /** `min`, `max` and `whole` hold if the value is a number. */
  readonly min: number;
  readonly max: number;
  readonly whole: boolean;
  /** The value itself. Code uses it directly, and the register's variable may not have been assigned. */
  readonly constant: Value | undefined;
  /** The function that a call of the value runs. */
  readonly callee: FunctionRef | undefined;
  /** A field that the value is known to have, which tells the class of a Native object. */
  readonly mark: string | undefined;
}

const LARGEST = Number.MAX_VALUE;
/** Adding a 32-bit step to this changes nothing, so a counter's range settles here. Products of it are still finite. */
const HUGE = 2 ** 100;

export function ofTypes(types: number, callee?: FunctionRef): Fact {
  return { types, min: -LARGEST, max: LARGEST, whole: false, constant: undefined, callee, mark: undefined };
}

export function ofMark(mark: string): Fact {
  return { ...ofTypes(Types.Native), mark };
}

/** A number that has passed its check for overflow. */
export function ofRange(min: number, max: number, whole: boolean): Fact {
  const low = min >= -LARGEST ? Math.min(min, LARGEST) : -LARGEST;
  const high = max <= LARGEST ? Math.max(max, -LARGEST) : LARGEST;
  return { types: Types.Number, min: low, max: high, whole, constant: undefined, callee: undefined, mark: undefined };
}

export function ofConstant(constant: Value): Fact {
  const isNumber = typeof constant === "number";
  return {
    types: typesOf(constant),
    min: isNumber ? constant : -LARGEST,
    max: isNumber ? constant : LARGEST,
    whole: Number.isInteger(constant),
    constant,
    callee: constant instanceof FunctionRef ? constant : undefined,
    mark: undefined,
  };
}

function typesOf(constant: Value): Types {
  if (typeof constant === "number") return Types.Number;
  if (typeof constant === "boolean") return Types.Bool;
  if (constant === null) return Types.Null;
  if (constant === API_VERSION) return Types.ApiVersion;
  if (constant instanceof Char) return Types.Char;
  if (constant instanceof StringObject) return Types.String;
  return constant instanceof FunctionRef ? Types.Function : Types.Module;
}

export const UNKNOWN = ofTypes(Types.Any);
export const NULL = ofConstant(null);
export const BOOL = ofTypes(Types.Bool);
export const LENGTH = ofRange(0, 2 ** 31 - 1, true);
export const BYTE = ofRange(0, 255, true);

export function isInt32({ types, whole, min, max }: Fact): boolean {
  return types === Types.Number && whole && min >= -(2 ** 31) && max < 2 ** 31;
}

/** What is known once a check has shown the value to be one of `types`. */
export function narrow(fact: Fact, types: number): Fact {
  if ((fact.types & ~types) === 0) return fact;
  return (fact.types & types) === 0 ? ofTypes(types) : { ...fact, types: fact.types & types };
}

/** A fact that covers both. It is `old` itself if that already does. With `widen`, a range that grows leaps ahead. */
export function join(old: Fact, other: Fact, widen: boolean): Fact {
  if (old === other) return old;
  const types = old.types | other.types;
  const constant = old.constant === other.constant ? old.constant : undefined;
  const callee = old.callee === other.callee ? old.callee : undefined;
  const mark = old.mark === other.mark ? old.mark : undefined;
  let { min, max, whole } = old.types & Types.Number ? old : other;
  if (old.types & other.types & Types.Number) {
    whole &&= other.whole;
    if (other.min < min) min = widen ? (other.min >= 0 ? 0 : other.min >= -HUGE ? -HUGE : -LARGEST) : other.min;
    if (other.max > max) max = widen ? (other.max <= HUGE ? HUGE : LARGEST) : other.max;
  }
  const sameRange = !(types & Types.Number) || (min === old.min && max === old.max && whole === old.whole);
  const isSame = types === old.types && constant === old.constant && callee === old.callee && mark === old.mark;
  return sameRange && isSame ? old : { types, min, max, whole, constant, callee, mark };
}

/** Covers a number and whatever counting up from it gives. */
export function growing(fact: Fact): Fact {
  return fact.types === Types.Number ? ofRange(fact.min, Math.max(fact.max, HUGE), fact.whole) : fact;
}
