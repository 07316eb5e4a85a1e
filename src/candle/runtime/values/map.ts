import { equalsItself, untagged, type Value } from "./values.js";

/** Up to this many entries are kept in a list. */
const SMALL = 8;
const GOLDEN_MULTIPLIER = 0x1e3779b1;

type Entries = (Value | undefined)[];

function vacantEntries(length: number): Entries {
  const entries: Entries = new Array(length);
  // Every Map then has the same kind of storage, whatever it comes to hold.
  entries[0] = undefined;
  return entries;
}

/** Engines make a longer array a dictionary, unless it is built from shorter ones. */
function vacantTable(length: number): Entries {
  return length > 2 ** 24 ? vacantTable(length / 2).concat(vacantTable(length / 2)) : vacantEntries(length);
}

function isInteger(key: Value): key is number {
  return typeof key === "number" && (key | 0) === key;
}

/** What a Map has once it has outgrown its list. */
class Index {
  /** Positions below `mask` are an open-addressed table of the 32-bit integer keys. */
  readonly mask: number;
  readonly shift: number;
  readonly multiplier: number;
  /** A longer probe means that the keys defeat the multiplier. */
  readonly longestProbe: number;
  integers = 0;
  /** The position of every other key. Those entries follow the table. */
  readonly others = new Map<Value, number>();
  /** For each entry, when it was added. */
  readonly added: number[];
  clock = 0;

  /** At first a key is its own hash, which keeps dense keys in order in memory. Each `attempt` scatters them anew. */
  constructor(
    integers: number,
    readonly attempt: number,
  ) {
    this.shift = Math.clz32(integers * 2 + 3);
    this.mask = (2 << (32 - this.shift)) - 1;
    this.multiplier = [1 << this.shift, GOLDEN_MULTIPLIER][attempt] ?? (Math.random() * 2 ** 30) | 1;
    this.longestProbe = attempt === 0 ? 8 : 256;
    this.added = new Array((this.mask + 1) / 2);
  }

  home(key: number): number {
    return (Math.imul(key, this.multiplier) >>> this.shift) << 1;
  }
}

/** A Map that remembers the order of its keys. JavaScript's own is slower for integer keys and for small records. */
export class MapObject {
  size = 0;
  /** Each key, followed by its value. A vacant entry has an undefined key. */
  entries: Entries = vacantEntries(SMALL);
  private index: Index | null = null;
  /** Some key is a ModuleRef or a FunctionRef, which can never be found again. */
  private hasLostKey = false;

  /** The position of the value for `key` in `entries`, or 0 if there is none. It holds until the next call. */
  find(key: Value): number {
    return typeof key === "object" ? this.findObject(key) : this.findPrimitive(key);
  }

  findObject(key: Value): number {
    const { entries, index } = this;
    let position = 0;
    if (index !== null) position = index.others.get(key) ?? 0;
    else {
      // This comparison sees only objects, so it compiles to a pointer test.
      for (let i = 0; i < this.size * 2 && position === 0; i += 2) {
        if (typeof entries[i] === "object" && entries[i] === key) position = i + 1;
      }
    }
    if (position !== 0) return this.hasLostKey && !equalsItself(key) ? 0 : position;
    return untagged(key) === key ? 0 : this.findPrimitive(1);
  }

  findPrimitive(key: number | boolean): number {
    const { entries, index } = this;
    if (!isInteger(key)) return index === null ? this.findInList(key) : (index.others.get(key) ?? 0);
    if (index === null) {
      for (let i = 0; i < this.size * 2; i += 2) if (typeof entries[i] === "number" && entries[i] === key) return i + 1;
      return 0;
    }
    let slot = index.home(key);
    for (let probes = index.longestProbe; probes > 0; probes--) {
      const candidate = entries[slot];
      if (candidate === undefined) return 0;
      if (candidate === key) return slot + 1;
      slot = (slot + 2) & index.mask;
    }
    this.rebuild(index.attempt + 1);
    return this.findPrimitive(key);
  }

  /** Adds a key that `find` did not find. */
  add(given: Value, value: Value): void {
    const key = untagged(given);
    if (typeof key === "object" && !equalsItself(key)) this.hasLostKey = true;
    // Compiled code takes any of the first entries that is identical to its key for a match, so a lost key goes further.
    if (this.index === null ? this.size === SMALL || this.hasLostKey : this.index.integers * 4 > this.index.mask) {
      this.rebuild(this.index?.attempt ?? 0);
    }
    const { index } = this;
    const at = index === null ? this.size * 2 : this.place(index, key, index.clock++);
    this.entries[at] = isInteger(key) ? key | 0 : key;
    this.entries[at + 1] = value;
    this.size++;
  }

  /** Removes the entry that `find` found. */
  removeAt(position: number): void {
    const { entries, index } = this;
    this.size--;
    if (index === null) {
      entries.copyWithin(position - 1, position + 1);
      entries[this.size * 2] = entries[this.size * 2 + 1] = undefined;
      return;
    }
    if (position <= index.mask) this.closeGap(index, position - 1);
    else {
      const last = entries.length - 2;
      index.others.set(entries[last]!, position);
      index.others.delete(entries[position - 1]!);
      this.move(index, last, position - 1);
      entries.pop();
      entries.pop();
    }
    // `added` is as long as `entries` has ever been.
    if (index.added.length > this.size * 8 + 64 && this.index === index) this.rebuild(index.attempt);
  }

  /** In the order in which the keys were added. */
  forEach(visit: (key: Value, value: Value) => void): void {
    const { entries, index } = this;
    const slots: number[] = [];
    for (let i = 0; i < entries.length; i += 2) if (entries[i] !== undefined) slots.push(i);
    if (index !== null) slots.sort((a, b) => index.added[a >> 1]! - index.added[b >> 1]!);
    for (const slot of slots) visit(entries[slot]!, entries[slot + 1]!);
  }

  private findInList(key: Value): number {
    for (let i = 0; i < this.size * 2; i += 2) if (this.entries[i] === key) return i + 1;
    return 0;
  }

  /** Claims the place for a new key. */
  private place(index: Index, key: Value, added: number): number {
    let slot = this.entries.length;
    if (isInteger(key)) {
      for (slot = index.home(key); this.entries[slot] !== undefined; ) slot = (slot + 2) & index.mask;
      index.integers++;
    } else index.others.set(key, slot + 1);
    index.added[slot >> 1] = added;
    return slot;
  }

  private move(index: Index, from: number, to: number): void {
    this.entries[to] = this.entries[from];
    this.entries[to + 1] = this.entries[from + 1];
    index.added[to >> 1] = index.added[from >> 1]!;
  }

  /** Moves back the later keys of the same run, so that no marker is left to slow later searches. */
  private closeGap(index: Index, start: number): void {
    const { entries } = this;
    const { mask } = index;
    let gap = start;
    let probes = 0;
    for (let slot = (gap + 2) & mask; entries[slot] !== undefined; slot = (slot + 2) & mask, probes++) {
      if (((slot - index.home(entries[slot] as number)) & mask) < ((slot - gap) & mask)) continue;
      this.move(index, slot, gap);
      gap = slot;
    }
    entries[gap] = entries[gap + 1] = undefined;
    index.integers--;
    if (probes > index.longestProbe) this.rebuild(index.attempt + 1);
  }

  /** Makes a table that is between a quarter and half full. */
  private rebuild(attempt: number): void {
    const { entries, index: old } = this;
    let integers = 0;
    for (let i = 0; i < entries.length; i += 2) if (entries[i] !== undefined && isInteger(entries[i]!)) integers++;
    const index = new Index(integers, attempt);
    index.clock = old?.clock ?? SMALL;
    this.index = index;
    this.entries = vacantTable(index.mask + 1);
    let probes = 0;
    for (let i = 0; i < entries.length; i += 2) {
      const key = entries[i];
      if (key === undefined) continue;
      const slot = this.place(index, key, old === null ? i >> 1 : old.added[i >> 1]!);
      this.entries[slot] = key;
      this.entries[slot + 1] = entries[i + 1];
      if (slot < index.mask) probes += (slot - index.home(key as number)) & index.mask;
      if (probes <= integers * 16 + 1024) continue;
      // Keys that were spread out have piled up, as they can in a smaller table.
      this.entries = entries;
      this.index = old;
      this.rebuild(attempt + 1);
      return;
    }
  }
}
