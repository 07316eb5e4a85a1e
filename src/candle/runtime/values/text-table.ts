/** V8 hashes a longer string by its length alone. */
const LONGEST_HASHED = 16_383;
/** V8 hashes a string of up to this many digits by its value, with no secret seed. */
const LONGEST_INDEX = 10;
const ZERO = "0".charCodeAt(0);

/** Secret, so that a program cannot choose texts that collide. No result depends on them. */
const SEED = (Math.random() * 2 ** 32) | 0;
const MULTIPLIER = (Math.random() * 2 ** 32) | 1;

function engineHashesWell(text: string): boolean {
  return text.length > LONGEST_INDEX ? text.length <= LONGEST_HASHED : text === "" || (text.charCodeAt(0) ^ ZERO) > 9;
}

function hashOf(text: string): number {
  let hash = SEED;
  for (let i = 0; i < text.length; i++) {
    hash = Math.imul(hash ^ text.charCodeAt(i), MULTIPLIER);
    hash ^= hash >>> 15;
  }
  // 31 bits are a small integer in every engine.
  return hash >> 1;
}

type Entry<V> = readonly [text: string, value: V];

/**
 * A `Map` for keys that a program chooses. A lookup takes time in proportion to the key's length, whatever the other
 * keys are; in JavaScript's own, long keys of one length, or chosen digits, all collide. Its order is unspecified.
 */
export class TextTable<V> {
  private readonly plain = new Map<string, V>();
  private readonly buckets = new Map<number, Entry<V>[]>();

  constructor(entries: Iterable<Entry<V>> | null = null) {
    for (const [text, value] of entries ?? []) this.set(text, value);
  }

  get(text: string): V | undefined {
    if (engineHashesWell(text)) return this.plain.get(text);
    return this.buckets.get(hashOf(text))?.find((entry) => entry[0] === text)?.[1];
  }

  has(text: string): boolean {
    return this.get(text) !== undefined;
  }

  set(text: string, value: V): void {
    if (engineHashesWell(text)) this.plain.set(text, value);
    else this.replace(text, [[text, value]]);
  }

  delete(text: string): void {
    if (engineHashesWell(text)) this.plain.delete(text);
    else this.replace(text, []);
  }

  *[Symbol.iterator](): Generator<Entry<V>> {
    yield* this.plain;
    for (const bucket of this.buckets.values()) yield* bucket;
  }

  *values(): Generator<V> {
    for (const [, value] of this) yield value;
  }

  /** Puts `entries` in the place of any entry for `text`. */
  private replace(text: string, entries: Entry<V>[]): void {
    const hash = hashOf(text);
    const others = this.buckets.get(hash)?.filter((entry) => entry[0] !== text);
    const bucket = others?.concat(entries) ?? entries;
    if (bucket.length > 0) this.buckets.set(hash, bucket);
    else this.buckets.delete(hash);
  }
}
