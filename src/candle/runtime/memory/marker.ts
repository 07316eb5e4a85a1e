import type { Frame } from "../frame.js";
import { DirectObject } from "../host/direct.js";
import { ObjectRef } from "../host/object-ref.js";
import { VM_VERSION } from "../image.js";
import type { Machine } from "../machine.js";
import { MapObject } from "../values/map.js";
import { attachmentOf, Closure, type HeapObject, isObject, NativeObject, type Value } from "../values/values.js";
import { sizeOf } from "./sizes.js";

/** Below the most entries that an engine allows in one Set. */
const SET_CAPACITY = 2 ** 23;

/** Finds the objects that are reachable from some roots, without recursion. */
export class Marker {
  /** How many values were looked at: a measure of what marking cost. */
  slots = 0;
  private readonly sets = [new Set<HeapObject>()];

  /** Marks what a VM keeps alive: its frames, its globals, and what the host has pinned or has in hand. */
  static ofMachine(machine: Machine, frames: Iterable<Frame>, held: readonly Value[] = []): Marker {
    const marker = new Marker();
    marker.addAll(held);
    marker.add(VM_VERSION);
    marker.add(machine.error);
    for (const frame of frames) marker.addAll(frame.registers);
    marker.addAll(machine.globals);
    for (const object of machine.pinned?.keys() ?? []) marker.add(object);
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
    for (const value of values) this.add(value);
  }

  private addChildren(object: HeapObject): void {
    this.slots += 16;
    this.add(attachmentOf(object));
    if (object instanceof DirectObject) this.addAll(object.contents());
    else this.addAll(object instanceof NativeObject ? declaredChildren(object) : contentsOf(object));
  }
}

const NOTHING: readonly Value[] = [];

/** The values in any object but a Native one. */
export function contentsOf(object: HeapObject): readonly (Value | undefined)[] {
  if (Array.isArray(object)) return object;
  if (object instanceof MapObject) return object.entries;
  return object instanceof Closure ? [object.c0, object.c1, object.c2, ...(object.rest ?? NOTHING)] : NOTHING;
}

function declaredChildren({ type, data }: NativeObject): Value[] {
  return Array.from(type.children?.(data) ?? [], (child) => (child instanceof ObjectRef ? child.target : null));
}

/**
 * Forgets the interned Strings that were not marked. The oldest are kept, up to `spare` bytes, since they may be the
 * keys of Maps that only the host holds.
 */
export function dropUnusedInterned(machine: Machine, marker: Marker, spare: number): void {
  let kept = 0;
  for (const [text, string] of machine.interned ?? []) {
    if (marker.has(string)) continue;
    kept += sizeOf(string);
    if (kept > spare) machine.interned?.delete(text);
  }
}
