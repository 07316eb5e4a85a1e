import type { Frame } from "./frame.js";
import { VM_VERSION } from "./image.js";
import type { Machine } from "./machine.js";
import { MapObject } from "./map.js";
import { ObjectRef } from "./object-ref.js";
import { Closure, type HeapObject, isObject, NativeObject, type Value } from "./values.js";

/** Below the most entries that an engine allows in one Set. */
const SET_CAPACITY = 2 ** 23;

/** Finds the objects that are reachable from some roots, without recursion. */
export class Marker {
  /** How many values were looked at: a measure of what marking cost. */
  slots = 0;
  private readonly sets = [new Set<HeapObject>()];

  /** Marks what a VM keeps alive: its frames, its globals and what the host has pinned. */
  static ofMachine(machine: Machine, frames: Iterable<Frame>): Marker {
    const marker = new Marker();
    marker.add(VM_VERSION);
    marker.add(machine.error);
    for (const frame of frames) marker.addAll(frame.registers);
    marker.addAll(machine.globals);
    for (const object of machine.pinned?.keys() ?? []) marker.add(object);
    // A host that holds an interned String must find the same one again.
    for (const string of machine.interned?.values() ?? []) if (machine.references?.has(string)) marker.add(string);
    return marker;
  }

  add(value: Value | undefined): void {
    if (typeof value !== "object" || !(Array.isArray(value) || isObject(value))) return;
    const { sets } = this;
    for (let i = 0; i < sets.length - 1; i++) if (sets[i]!.has(value)) return;
    if (sets[sets.length - 1]!.add(value).size === SET_CAPACITY) sets.push(new Set());
  }

  has(object: HeapObject): boolean {
    return this.sets.some((set) => set.has(object));
  }

  /** Visits each reachable object once, in an order that depends only on the roots. `visit` may add more roots. */
  run(visit: (object: HeapObject) => void): void {
    // Both iterators also reach what is added on the way.
    for (const set of this.sets) {
      for (const object of set) {
        visit(object);
        this.addChildren(object);
      }
    }
  }

  private addAll(values: readonly (Value | undefined)[]): void {
    this.slots += values.length;
    for (let i = 0; i < values.length; i++) this.add(values[i]);
  }

  private addChildren(object: HeapObject): void {
    this.slots += 16;
    if (Array.isArray(object)) this.addAll(object);
    else if (object instanceof MapObject) this.addAll(object.entries);
    else if (object instanceof Closure) this.addAll([object.c0, object.c1, object.c2, ...(object.rest ?? [])]);
    else if (object instanceof NativeObject) {
      for (const child of object.type.children?.(object.data) ?? []) {
        this.slots++;
        if (child instanceof ObjectRef) this.add(child.target);
      }
    }
  }
}

/** Forgets the interned Strings that were not marked. Nothing can tell, since nothing holds them. */
export function dropUnusedInterned(machine: Machine, marker: Marker): void {
  for (const [text, string] of machine.interned ?? []) if (!marker.has(string)) machine.interned?.delete(text);
}
