import { equalsItself, untagged, type Value } from "./values.js";

/** Up to this many entries are searched in order, with no index. */
const SMALL = 8;
/** A longer probe means that the keys defeat the multiplier, so another is drawn. */
const LONGEST_PROBE = 256;

/** A Map in insertion order. JavaScript's own is several times slower for integer keys and for small records. */
export class MapObject {
  /** Key, value, key, value. A removed entry has an undefined key. */
  entries: (Value | undefined)[] = [];
  size = 0;
  /** Open addressing over 32-bit integer keys: the key, then its position in `entries` plus one, or 0 if vacant. */
  private integers: Int32Array | null = null;
  /** The position of every other key. */
  private others: Map<Value, number> | null = null;
  private shift = 0;
  private multiplier = 0x1e3779b1;

  /** The position of the value for `key` in `entries`, or 0 if there is none. */
  find(key: Value): number {
    if (typeof key === "number" && (key | 0) === key) return this.findInteger(key | 0);
    return this.findOther(key);
  }

  findInteger(key: number): number {
    const table = this.integers;
    if (table === null) {
      const { entries } = this;
      for (let i = 0; i < entries.length; i += 2) {
        const candidate = entries[i];
        if (typeof candidate === "number" && candidate === key) return i + 1;
      }
      return 0;
    }
    const mask = table.length - 1;
    let slot = this.home(key);
    for (let probes = 0; probes < LONGEST_PROBE; probes++) {
      const position = table[slot + 1]!;
      if (position === 0 || table[slot] === key) return position;
      slot = (slot + 2) & mask;
    }
    this.rehash();
    return this.findInteger(key);
  }

  /** Adds a key that `find` did not find. */
  add(key: Value, value: Value): void {
    this.entries.push(untagged(key), value);
    this.size++;
    const { length } = this.entries;
    if (length * 2 > (this.integers === null ? SMALL * 4 : this.integers.length)) this.rebuild();
    else if (this.integers !== null) this.index(length - 1);
  }

  /** Removes the entry that `find` found. */
  removeAt(position: number): void {
    const { entries } = this;
    const key = entries[position - 1]!;
    entries[position - 1] = undefined;
    entries[position] = null;
    this.size--;
    if (entries.length > this.size * 8 + SMALL * 2) this.rebuild();
    else if (this.integers === null) return;
    else if (typeof key === "number" && (key | 0) === key) this.unindex(this.integers, key | 0);
    else this.others?.delete(key);
  }

  forEach(visit: (key: Value, value: Value) => void): void {
    const { entries } = this;
    for (let i = 0; i < entries.length; i += 2) if (entries[i] !== undefined) visit(entries[i]!, entries[i + 1]!);
  }

  private findOther(key: Value): number {
    let position = 0;
    if (this.integers !== null) position = this.others?.get(key) ?? 0;
    else position = this.entries.length === 0 ? 0 : this.scan(key);
    if (position !== 0) return equalsItself(key) ? position : 0;
    return untagged(key) === 1 ? this.findInteger(1) : 0;
  }

  private scan(key: Value): number {
    const { entries } = this;
    for (let i = 0; i < entries.length; i += 2) {
      const candidate = entries[i];
      // Two comparisons, so that the first sees only objects and compiles to a pointer test.
      if (typeof key === "object" ? typeof candidate === "object" && candidate === key : candidate === key)
        return i + 1;
    }
    return 0;
  }

  private home(key: number): number {
    return (Math.imul(key, this.multiplier) >>> this.shift) << 1;
  }

  private index(position: number): void {
    const key = this.entries[position - 1]!;
    if (typeof key !== "number" || (key | 0) !== key) {
      this.others ??= new Map();
      this.others.set(key, position);
      return;
    }
    const table = this.integers!;
    let slot = this.home(key | 0);
    while (table[slot + 1] !== 0) slot = (slot + 2) & (table.length - 1);
    table[slot] = key;
    table[slot + 1] = position;
  }

  /** Closes the gap by moving back later keys of the same run, so that no markers slow later searches. */
  private unindex(table: Int32Array, key: number): void {
    const mask = table.length - 1;
    let gap = this.home(key);
    while (table[gap] !== key) gap = (gap + 2) & mask;
    let probes = 0;
    for (let slot = (gap + 2) & mask; table[slot + 1] !== 0; slot = (slot + 2) & mask, probes++) {
      if (((slot - this.home(table[slot]!)) & mask) < ((slot - gap) & mask)) continue;
      table[gap] = table[slot]!;
      table[gap + 1] = table[slot + 1]!;
      gap = slot;
    }
    table[gap + 1] = 0;
    if (probes > LONGEST_PROBE) this.rehash();
  }

  private rehash(): void {
    this.multiplier = (Math.random() * 2 ** 30) | 1;
    this.rebuild();
  }

  /** Drops removed entries, and sizes the index so that it is at most half full until the next rebuild. */
  private rebuild(): void {
    const { entries } = this;
    let length = 0;
    for (let i = 0; i < entries.length; i += 2) {
      if (entries[i] === undefined) continue;
      entries[length++] = entries[i];
      entries[length++] = entries[i + 1];
    }
    if (length < entries.length) entries.length = length;
    this.others = null;
    this.integers = null;
    if (this.size <= SMALL) return;
    this.shift = Math.clz32(this.size * 3);
    this.integers = new Int32Array(2 << (32 - this.shift));
    for (let position = 1; position < length; position += 2) this.index(position);
  }
}
