/** Operations on 32-bit words. An operand is any whole number, taken modulo 2^32. */
import { type NativeFunction, native } from "../vm/index.js";
import { integerOf } from "./arguments.js";
import { invalid } from "./costs.js";

function unary(compute: (x: number) => number): NativeFunction {
  return native(["number"], (vm, x) => compute(integerOf(vm, x)));
}

function binary(compute: (x: number, y: number) => number): NativeFunction {
  return native(["number", "number"], (vm, x, y) => compute(integerOf(vm, x), integerOf(vm, y)) >>> 0);
}

function shift(compute: (x: number, places: number) => number): NativeFunction {
  return native(["number", "number"], (vm, x, places) => {
    if (places < 0) throw invalid(vm, `Cannot shift by ${places} places`);
    return compute(integerOf(vm, x), integerOf(vm, places)) >>> 0;
  });
}

function countOnes(word: number): number {
  let count = 0;
  for (let rest = word | 0; rest !== 0; rest &= rest - 1) count++;
  return count;
}

export const BITS = {
  bit_and: binary((x, y) => x & y),
  bit_or: binary((x, y) => x | y),
  bit_xor: binary((x, y) => x ^ y),
  bit_not: unary((x) => ~x >>> 0),
  bit_count: unary(countOnes),
  shift_left: shift((x, places) => (places < 32 ? x << places : 0)),
  shift_right: shift((x, places) => (places < 32 ? x >>> places : 0)),
  shift_right_signed: shift((x, places) => x >> Math.min(places, 31)),
  mul32: binary(Math.imul),
  signed32: unary((x) => x | 0),
};
