import { equalsItself, untagged } from "./equality.js";
import { Index, isInteger } from "./map-index.js";
import type { Value } from "./values.js";

/** Up to this many entries are kept in a list. */
const SMALL = 8;
/** A Map that has shrunk to this many entries goes back to a list. */
const SMALL_AGAIN = 3;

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

/** A Map that remembers the order of its keys. JavaScript's own is slower for integer keys and for small records. */
export class MapObject {
  size = 0;
  /** Each key, followed by its value. A vacant entry has an undefined key. */
  entries: Entries = vacantEntries(SMALL);
  /** The number of the last marking that reached it: see `Marker`. */
  mark = 0;
  /** Null while the entries are a list. */
  index: Index | null = null;
  /** Some key is a ModuleRef or a FunctionRef, which can never be found again. */
  private hasLostKey = false;

  /** While the Map has more than `SMALL` entries, this changes whenever a key is added. */
  get additions(): number {
    return this.index === null ? 0 : this.index.epoch + this.index.clock;
  }

  /** The position of the value for `key` in `entries`, or 0 if there is none. It holds until the next call. */
  find(key: Value): number {
    return typeof key === "object" ? this.findObject(key) : this.findPrimitive(key);
  }

  findObject(key: Value): number {
    const { entries, index } = this;
    let position = 0;
    if (index !== null) position = index.others?.get(key) ?? 0;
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
    if (!isInteger(key)) return index === null ? this.findInList(key) : this.findNonInteger(index, key);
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
    // Compiled code compares its key with the first entries by identity, so a lost key must not be in the list.
    if (this.index === null ? this.size === SMALL || this.hasLostKey : this.index.numbers * 4 > this.index.mask) {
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
      index.others!.set(entries[last]!, position);
      index.others!.set(entries[position - 1]!, 0);
      index.hasRemovedKeys = true;
      this.move(index, last, position - 1);
      entries.pop();
      entries.pop();
      if (index.others!.size > this.size * 2 + SMALL) this.rebuild(index.attempt);
    }
    if (this.size <= SMALL_AGAIN && !this.hasLostKey) this.becomeList();
    // `added` is as long as `entries` has ever been, and a table that was just made has up to four slots for each key.
    else if (index.added.length > this.size * 6 + 16 && this.index === index) this.rebuild(index.attempt);
  }

  /** Lets go of the keys that were removed, so that the Map keeps alive only what is in `entries`. */
  trim(): void {
    const { index } = this;
    if (!index?.hasRemovedKeys) return;
    for (const [key, position] of index.others!) if (position === 0) index.others!.delete(key);
    index.hasRemovedKeys = false;
  }

  /** In the order in which the keys were added. */
  forEach(visit: (key: Value, value: Value) => void): void {
    const { entries, index } = this;
    if (index === null) for (let i = 0; i < this.size * 2; i += 2) visit(entries[i]!, entries[i + 1]!);
    else for (const slot of this.slotsInOrder(index)) visit(entries[slot]!, entries[slot + 1]!);
  }

  private slotsInOrder({ added, clock }: Index): Iterable<number> {
    const { entries, size } = this;
    if (clock > size * 4 + 64) {
      const slots: number[] = [];
      for (let i = 0; i < entries.length; i += 2) if (entries[i] !== undefined) slots.push(i);
      return slots.sort((a, b) => added[a >> 1]! - added[b >> 1]!);
    }
    // Few keys have been removed, so there is room to put each slot at the time when it was added.
    const byTime = new Array<number | undefined>(clock);
    for (let i = 0; i < entries.length; i += 2) if (entries[i] !== undefined) byTime[added[i >> 1]!] = i;
    return byTime.filter((slot) => slot !== undefined);
  }

  private findInList(key: Value): number {
    for (let i = 0; i < this.size * 2; i += 2) if (this.entries[i] === key) return i + 1;
    return 0;
  }

  /** Finds a Bool, or a number that is not a 32-bit integer. */
  private findNonInteger(index: Index, key: number | boolean): number {
    if (typeof key === "boolean") return index.others?.get(key) ?? 0;
    const { entries } = this;
    let slot = index.homeOfNumber(key);
    for (let probes = index.longestProbe; probes > 0; probes--) {
      if (entries[slot] === undefined) return 0;
      if (entries[slot] === key) return slot + 1;
      slot = (slot + 2) & index.mask;
    }
    this.rebuild(index.attempt + 1);
    return this.findNonInteger(this.index!, key);
  }

  private becomeList(): void {
    const entries = vacantEntries(SMALL);
    let at = 0;
    this.forEach((key, value) => {
      entries[at++] = key;
      entries[at++] = value;
    });
    this.entries = entries;
    this.index = null;
  }

  /** Claims the place for a new key. */
  private place(index: Index, key: Value, added: number): number {
    let slot = this.entries.length;
    if (typeof key === "number") {
      for (slot = index.homeOfNumber(key); this.entries[slot] !== undefined; ) slot = (slot + 2) & index.mask;
      index.numbers++;
    } else {
      index.others ??= new Map();
      index.others.set(key, slot + 1);
    }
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
      if (((slot - index.homeOfNumber(entries[slot] as number)) & mask) < ((slot - gap) & mask)) continue;
      this.move(index, slot, gap);
      gap = slot;
    }
    entries[gap] = entries[gap + 1] = undefined;
    index.numbers--;
    if (probes > index.longestProbe) this.rebuild(index.attempt + 1);
  }

  /** Makes a table that is between a quarter and half full. */
  private rebuild(attempt: number): void {
    const { entries, index: old } = this;
    let numbers = 0;
    for (let i = 0; i < entries.length; i += 2) if (typeof entries[i] === "number") numbers++;
    const index = new Index(numbers, attempt);
    index.clock = old?.clock ?? SMALL;
    index.epoch = old?.epoch ?? Math.random();
    this.index = index;
    this.entries = vacantTable(index.mask + 1);
    let probes = 0;
    for (let i = 0; i < entries.length; i += 2) {
      const key = entries[i];
      if (key === undefined) continue;
      const slot = this.place(index, key, old === null ? i >> 1 : old.added[i >> 1]!);
      this.entries[slot] = key;
      this.entries[slot + 1] = entries[i + 1];
      if (slot < index.mask) probes += (slot - index.homeOfNumber(key as number)) & index.mask;
      if (probes <= numbers * 16 + 1024) continue;
      // Keys that were spread out have piled up, as they can in a smaller table.
      this.entries = entries;
      this.index = old;
      this.rebuild(attempt + 1);
      return;
    }
  }
}
