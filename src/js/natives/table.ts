/** The hash table of a Map or a Set. It keeps the order of insertion, and no choice of keys makes it slow. */
import type { Machine } from "../../candle/runtime/machine.js";
import { textOf } from "../../candle/runtime/values/text.js";
import { StringObject, type Value } from "../../candle/runtime/values/values.js";
import { known, unitAt } from "../host-text.js";
import { FREE_KEY_LENGTH } from "../runtime/keys.js";
import { JsSymbol } from "../runtime/symbols.js";
import { HOLE } from "../runtime/values.js";

/** The parts of an entry. Entries lie one after another in one array, and a position is where one of them starts. */
export const enum Field {
  /** A hole once the entry is removed. */
  Key,
  Value,
  /** Counts up with each entry that is added, so that an iterator can find its place again after a compaction. */
  Serial,
  Hash,
  /** The position of the next entry in the same bucket. */
  Next,
  Count,
}

const SAVED_FIELDS = Field.Serial + 1;

export const NOWHERE = -1;
/** The hash of a key that is compared by its identity. Other hashes are not negative. */
const BY_IDENTITY = -1;
const FEWEST_BUCKETS = 4;
/** Removed entries are dropped once there are this many, and more than live ones. */
const FEWEST_TO_DROP = 8;
/** The steps for hashing one character and comparing it. */
const KEY_STEPS = 2;

/** Secret, so that a script cannot choose keys that collide. No result depends on them. */
const SEED = (Math.random() * 2 ** 32) | 0;
const MULTIPLIER = (Math.random() * 2 ** 32) | 1;
const DOUBLE = new Float64Array(1);
const HALVES = new Int32Array(DOUBLE.buffer);

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, MULTIPLIER);
  return product ^ (product >>> 15);
}

/** Thirty bits are a small integer in every engine. */
function finish(hash: number): number {
  return mix(hash, SEED) >>> 2;
}

function hashOfText(given: string): number {
  const text = known(given);
  let hash = SEED;
  for (let i = 0; i < text.length; i++) hash = mix(hash, unitAt(text, i));
  return finish(hash);
}

export function hashOf(key: Value): number {
  if (typeof key === "number") {
    if ((key | 0) === key) return finish(mix(SEED, key | 0));
    DOUBLE[0] = key;
    return finish(mix(mix(SEED, HALVES[0]!), HALVES[1]!));
  }
  if (key instanceof StringObject) return hashOfText(key.text);
  return key instanceof JsSymbol ? hashOfText(key.key) : BY_IDENTITY;
}

/** For keys that are not one and the same value. */
function hasSameText(a: Value, b: Value): boolean {
  if (a instanceof StringObject) return b instanceof StringObject && a.text === b.text;
  return a instanceof JsSymbol && b instanceof JsSymbol && a.key === b.key;
}

/** The last short text that was hashed. A `get` or a `has` is often followed by a `set` of the same key. */
let lastKey: Value | undefined;
let lastHash = 0;

/** Pays for looking a key up, and gives its hash. A short key costs nothing. */
export function paidHash(m: Machine, key: Value): number {
  if (key === lastKey) return lastHash;
  if (!(key instanceof StringObject || key instanceof JsSymbol)) return hashOf(key);
  const text = known(key instanceof StringObject ? textOf(m, key) : key.key);
  const hash = hashOfText(text);
  if (text.length > FREE_KEY_LENGTH) m.work(text.length * KEY_STEPS);
  else {
    lastKey = key;
    lastHash = hash;
  }
  return hash;
}

export class Table {
  entries: Value[] = [];
  size = 0;
  /** No live entry is before this position. */
  first = 0;
  /** The serial number of the last entry that was added. */
  serial = 0;
  private buckets: number[] = new Array(FEWEST_BUCKETS).fill(NOWHERE);
  /**
   * The positions of the keys that are compared by identity. A removed key stays until `forgetRemoved`, since the
   * engine's Map gets slower each time that one key is deleted and added again.
   */
  private identities: Map<Value, number> | null = null;
  private holdsRemoved = false;

  /** The position of a key, or `NOWHERE`. */
  find(key: Value, hash: number): number {
    if (hash === BY_IDENTITY) return this.identities?.get(key) ?? NOWHERE;
    const { entries, buckets } = this;
    let at = buckets[hash & (buckets.length - 1)]!;
    while (at !== NOWHERE) {
      if (entries[at + Field.Hash] === hash && (entries[at] === key || hasSameText(key, entries[at]!))) break;
      at = entries[at + Field.Next] as number;
    }
    return at;
  }

  /** Adds a key that it does not have. */
  add(key: Value, value: Value, hash: number): void {
    const { entries } = this;
    entries.push(key, value, ++this.serial, hash, NOWHERE);
    if (++this.size > this.buckets.length) this.rebuild();
    else this.link(entries.length - Field.Count);
  }

  remove(position: number): void {
    const { entries } = this;
    this.unlink(position);
    entries[position] = HOLE;
    entries[position + Field.Value] = null;
    this.size--;
    this.skipRemoved();
    const removed = entries.length / Field.Count - this.size;
    if (removed > this.size && removed >= FEWEST_TO_DROP) this.compact();
  }

  clear(): void {
    this.entries = [];
    this.size = 0;
    this.first = 0;
    this.identities = null;
    this.rebuild();
  }

  /** The position of the first entry, live or not, that was added after the one with that serial number. */
  after(serial: number): number {
    const { entries } = this;
    let low = 0;
    for (let high = entries.length / Field.Count; low < high; ) {
      const middle = (low + high) >> 1;
      if ((entries[middle * Field.Count + Field.Serial] as number) > serial) high = middle;
      else low = middle + 1;
    }
    return low * Field.Count;
  }

  /** Lets go of removed keys. It must be called whenever memory is measured, since they are not counted. */
  forgetRemoved(): void {
    if (!this.holdsRemoved) return;
    this.holdsRemoved = false;
    for (const [key, position] of this.identities ?? []) if (position === NOWHERE) this.identities!.delete(key);
  }

  /** The last serial number, and then each entry's key, value and serial number. Removed entries cost fuel to skip, so they are kept. */
  save(): Value[] {
    return [this.serial as Value].concat(this.entries.filter((_, i) => i % Field.Count <= Field.Serial));
  }

  /** The keys must have been restored already, as a symbol's hash is that of its text. */
  restore(saved: readonly Value[]): void {
    for (let i = 1; i < saved.length; i += SAVED_FIELDS) {
      const [key = HOLE, value = null, serial] = saved.slice(i, i + SAVED_FIELDS);
      if (typeof serial !== "number" || serial <= this.serial) throw new Error("A collection is damaged");
      this.serial = serial - 1;
      const hash = hashOf(key);
      if (key === HOLE) this.entries.push(HOLE, null, ++this.serial, BY_IDENTITY, NOWHERE);
      else if (this.find(key, hash) === NOWHERE) this.add(key, value, hash);
      else throw new Error("A collection has a key twice");
    }
    if (typeof saved[0] !== "number" || saved[0] < this.serial) throw new Error("A collection is damaged");
    this.serial = saved[0];
    this.skipRemoved();
  }

  private skipRemoved(): void {
    while (this.first < this.entries.length && this.entries[this.first] === HOLE) this.first += Field.Count;
  }

  /** Makes the buckets anew from `entries`. */
  private rebuild(): void {
    const { entries } = this;
    let count = FEWEST_BUCKETS;
    while (count < this.size * 2) count *= 2;
    this.buckets = new Array(count).fill(NOWHERE);
    for (let at = this.first; at < entries.length; at += Field.Count) if (entries[at] !== HOLE) this.link(at);
  }

  private compact(): void {
    const { entries } = this;
    let to = 0;
    for (let at = this.first; at < entries.length; at += Field.Count) {
      if (entries[at] !== HOLE) for (let field = 0; field < Field.Count; field++) entries[to++] = entries[at + field]!;
    }
    entries.length = to;
    this.first = 0;
    this.identities = null;
    this.rebuild();
  }

  private link(position: number): void {
    const { entries, buckets } = this;
    const hash = entries[position + Field.Hash] as number;
    if (hash === BY_IDENTITY) {
      this.identities ??= new Map();
      this.identities.set(entries[position]!, position);
    } else {
      const bucket = hash & (buckets.length - 1);
      entries[position + Field.Next] = buckets[bucket]!;
      buckets[bucket] = position;
    }
  }

  private unlink(position: number): void {
    const { entries, buckets } = this;
    const hash = entries[position + Field.Hash] as number;
    if (hash === BY_IDENTITY) {
      this.identities!.set(entries[position]!, NOWHERE);
      this.holdsRemoved = true;
      return;
    }
    const bucket = hash & (buckets.length - 1);
    const next = entries[position + Field.Next] as number;
    let before = buckets[bucket]!;
    if (before === position) buckets[bucket] = next;
    else {
      while (entries[before + Field.Next] !== position) before = entries[before + Field.Next] as number;
      entries[before + Field.Next] = next;
    }
  }
}
