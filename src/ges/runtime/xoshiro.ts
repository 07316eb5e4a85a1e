/**
 * SplitMix64 and xoshiro256**, on pairs of 32-bit words because BigInt is many times slower. A state is eight words of
 * an array: the high and then the low half of each of its four numbers.
 */

export const STATE_WORDS = 8;

/** The high and low half of the last 64-bit result. */
export const output = new Int32Array(2);

const GOLDEN_HIGH = 0x9e3779b9 | 0;
const GOLDEN_LOW = 0x7f4a7c15;

/** 1 if the sum of two words has wrapped around. A condition would be a branch that the processor cannot predict. */
function carried(sum: number, addend: number): number {
  return +(sum >>> 0 < addend >>> 0);
}

/** The high half of the product of two unsigned words. */
function carryOf(a: number, b: number): number {
  const a0 = a & 0xffff;
  const a1 = a >>> 16;
  const b0 = b & 0xffff;
  const b1 = b >>> 16;
  const middle = (Math.imul(a1, b0) + (Math.imul(a0, b0) >>> 16)) | 0;
  const other = (Math.imul(a0, b1) + (middle & 0xffff)) | 0;
  return (Math.imul(a1, b1) + (middle >>> 16) + (other >>> 16)) | 0;
}

/** output = (output xor (output >> shift)) * factor */
function scramble(shift: number, factorHigh: number, factorLow: number): void {
  const high = output[0]! ^ (output[0]! >>> shift);
  const low = output[1]! ^ ((output[1]! >>> shift) | (output[0]! << (32 - shift)));
  output[0] = carryOf(low, factorLow) + Math.imul(high, factorLow) + Math.imul(low, factorHigh);
  output[1] = Math.imul(low, factorLow);
}

/** The SplitMix64 result for a counter that has already been advanced. */
function mix(high: number, low: number): void {
  output[0] = high;
  output[1] = low;
  scramble(30, 0xbf58476d | 0, 0x1ce4e5b9);
  scramble(27, 0x94d049bb | 0, 0x133111eb);
  scramble(31, 0, 1);
}

export function seedState(words: Int32Array, at: number, seedHigh: number, seedLow: number): void {
  let high = seedHigh | 0;
  let low = seedLow | 0;
  for (let word = 0; word < STATE_WORDS; word += 2) {
    low = (low + GOLDEN_LOW) | 0;
    high = (high + GOLDEN_HIGH + carried(low, GOLDEN_LOW)) | 0;
    mix(high, low);
    words[at + word] = output[0]!;
    words[at + word + 1] = output[1]!;
  }
}

/** Folds bytes into a seed, as every implementation does. */
export function seedFromEntropy(bytes: Uint8Array): bigint {
  if (bytes.length === 0) throw new RangeError("Entropy needs at least one byte");
  const state = Int32Array.of(GOLDEN_HIGH, GOLDEN_LOW, 0, 0, 0, 0, 0, 0);
  // The first number of a seeded state is one step of SplitMix64 from the seed.
  for (const byte of bytes) seedState(state, 0, state[0]!, state[1]! ^ byte);
  return (BigInt(state[0]!) << 32n) | BigInt(state[1]! >>> 0);
}

/** Advances a state, and leaves its result in `output`. */
export function advance(words: Int32Array, at: number): void {
  const high0 = words[at]!;
  const low0 = words[at + 1]!;
  const high1 = words[at + 2]!;
  const low1 = words[at + 3]!;
  const high2 = words[at + 4]! ^ high0;
  const low2 = words[at + 5]! ^ low0;
  const high3 = words[at + 6]! ^ high1;
  const low3 = words[at + 7]! ^ low1;

  // rotateLeft(s1 * 5, 7) * 9, where each product is a shift and a sum.
  const low5 = ((low1 << 2) + low1) | 0;
  const high5 = (((high1 << 2) | (low1 >>> 30)) + high1 + carried(low5, low1)) | 0;
  const high = (high5 << 7) | (low5 >>> 25);
  const low = (low5 << 7) | (high5 >>> 25);
  const low9 = ((low << 3) + low) | 0;
  output[0] = ((high << 3) | (low >>> 29)) + high + carried(low9, low);
  output[1] = low9;

  words[at] = high0 ^ high3;
  words[at + 1] = low0 ^ low3;
  words[at + 2] = high1 ^ high2;
  words[at + 3] = low1 ^ low2;
  // s2 xor (s1 << 17), and rotateLeft(s3, 45).
  words[at + 4] = high2 ^ ((high1 << 17) | (low1 >>> 15));
  words[at + 5] = low2 ^ (low1 << 17);
  words[at + 6] = (low3 << 13) | (high3 >>> 19);
  words[at + 7] = (high3 << 13) | (low3 >>> 19);
}
