import type { Instruction } from "./model.js";

type PayloadWords = Pick<Instruction, "a" | "b" | "c" | "d">;

const scratch = new DataView(new ArrayBuffer(8));

function load({ a, b, c, d }: PayloadWords): DataView {
  scratch.setUint32(0, (d << 16) | c);
  scratch.setUint32(4, (b << 16) | a);
  return scratch;
}

/** The 64 bits of the payload, unsigned. This is the exact form of a NaN. */
export function payloadBits(instruction: PayloadWords): bigint {
  return load(instruction).getBigUint64(0);
}

/** The value of an `i64` operand. */
export function payloadInteger(instruction: PayloadWords): bigint {
  return load(instruction).getBigInt64(0);
}

/** The value of an `f64` operand. */
export function payloadFloat(instruction: PayloadWords): number {
  return load(instruction).getFloat64(0);
}

/** Engines differ in the bits that they store for NaN, so one pattern is chosen. */
export const QUIET_NAN = 0x7ff8_0000_0000_0000n;

/** The words of a payload that holds the low 64 bits of a bigint, or a number as binary64. */
export function payloadWords(value: bigint | number): PayloadWords {
  if (typeof value === "bigint") scratch.setBigUint64(0, value);
  else if (Number.isNaN(value)) scratch.setBigUint64(0, QUIET_NAN);
  else scratch.setFloat64(0, value);
  return { a: scratch.getUint16(6), b: scratch.getUint16(4), c: scratch.getUint16(2), d: scratch.getUint16(0) };
}
