import type { Value } from "./values.js";

const GOLDEN_MULTIPLIER = 0x1e3779b1;

export function isInteger(key: Value): key is number {
  return typeof key === "number" && (key | 0) === key;
}

const DOUBLE = new Float64Array(1);
const HALVES = new Int32Array(DOUBLE.buffer);

function randomOdd(): number {
  return (Math.random() * 2 ** 30) | 1;
}

const SEEDS = Int32Array.from({ length: 2 }, randomOdd);

/** The engine's own hash of a number has no seed, so a program could choose keys that all collide in it. */
function hashOfDouble(key: number): number {
  DOUBLE[0] = key;
  let hash = Math.imul(HALVES[1]!, SEEDS[0]!);
  hash = Math.imul(hash ^ (hash >>> 15) ^ HALVES[0]!, SEEDS[1]!);
  hash = Math.imul(hash ^ (hash >>> 15), GOLDEN_MULTIPLIER);
  return hash ^ (hash >>> 15);
}

/** What a Map has once it has outgrown its list. */
export class Index {
  /** Positions below `mask` are an open-addressed table of the keys that are numbers. */
  readonly mask: number;
  readonly shift: number;
  readonly multiplier: number;
  /** A longer probe means that the keys defeat the multiplier. */
  readonly longestProbe: number;
  numbers = 0;
  /**
   * The position of every other key; those entries follow the table. A removed key stays here for a while, with the
   * position 0, because the engine's Map gets slower each time that one key is deleted and added again.
   */
  others: Map<Value, number> | null = null;
  hasRemovedKeys = false;
  /** For each entry, when it was added. */
  readonly added: number[];
  clock = 0;
  /** A fraction that tells this run of the clock from earlier ones, as a Map that goes back to its list restarts it. */
  epoch = 0.5;

  /** At first an integer is its own hash, which keeps dense keys in order in memory. Each `attempt` scatters them anew. */
  constructor(
    numbers: number,
    readonly attempt: number,
  ) {
    this.shift = Math.clz32(numbers * 2 + 3);
    this.mask = (2 << (32 - this.shift)) - 1;
    this.multiplier = [1 << this.shift, GOLDEN_MULTIPLIER][attempt] ?? randomOdd();
    this.longestProbe = attempt === 0 ? 8 : 256;
    this.added = new Array((this.mask + 1) / 2);
  }

  /** Where the search for a 32-bit integer starts. */
  home(key: number): number {
    return (Math.imul(key, this.multiplier) >>> this.shift) << 1;
  }

  homeOfNumber(key: number): number {
    return this.home(isInteger(key) ? key : hashOfDouble(key));
  }
}
