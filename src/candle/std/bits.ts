/** Operations on 32-bit words. An operand is any whole number, taken modulo 2^32. */
import { direct } from "../runtime/host/direct.js";
import type { NativeFunction } from "../vm/index.js";
import { asReal, asWhole, refuse } from "./arguments.js";

function unary(compute: (x: number) => number): NativeFunction {
  return direct(1, (m, _depth, x) => compute(asWhole(m, x)));
}

function binary(compute: (x: number, y: number) => number): NativeFunction {
  return direct(2, (m, _depth, a, b) => {
    const x = asReal(m, a);
    const y = asReal(m, b);
    return compute(asWhole(m, x), asWhole(m, y)) >>> 0;
  });
}

function shift(compute: (x: number, places: number) => number): NativeFunction {
  return direct(2, (m, _depth, a, b) => {
    const x = asReal(m, a);
    const places = asReal(m, b);
    if (places < 0) return refuse(m, `Cannot shift by ${places} places`);
    return compute(asWhole(m, x), asWhole(m, places)) >>> 0;
  });
}

function countOnes(word: number): number {
  let count = 0;
  for (let rest = word | 0; rest !== 0; rest &= rest - 1) count++;
  return count;
}

const WORD_BITS = 32;

export const BITS = {
  bit_and: binary((x, y) => x & y),
  bit_or: binary((x, y) => x | y),
  bit_xor: binary((x, y) => x ^ y),
  bit_not: unary((x) => ~x >>> 0),
  bit_count: unary(countOnes),
  shift_left: shift((x, places) => (places < WORD_BITS ? x << places : 0)),
  shift_right: shift((x, places) => (places < WORD_BITS ? x >>> places : 0)),
  shift_right_signed: shift((x, places) => x >> Math.min(places, WORD_BITS - 1)),
  mul32: binary(Math.imul),
  signed32: unary((x) => x | 0),
};
