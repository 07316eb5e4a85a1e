import type { Frame } from "../frame.js";
import { DirectObject } from "../host/direct.js";
import { ObjectRef } from "../host/object-ref.js";
import { VM_VERSION } from "../image.js";
import type { Machine } from "../machine.js";
import { elementAt } from "../values/elements.js";
import { MapObject } from "../values/map.js";
import {
  attachmentOf,
  type BufferObject,
  Closure,
  type ErrorObject,
  type HeapObject,
  isObject,
  NativeObject,
  StringObject,
  type Value,
} from "../values/values.js";

/** Below the most entries that an engine allows in one Set. */
const SET_CAPACITY = 2 ** 23;
/** Numbers of markings stay below this, so that every engine keeps them as small integers. */
const MARK_LIMIT = 2 ** 30;

/** The cost of visiting an object. Marking is costed in steps, and looking at one value is one step. */
const VISIT_STEPS = 8;
/** The further cost of an object that has no `mark` field, and so is remembered in a Set. */
const SET_STEPS = 24;
/** The values of a larger object are looked at in parts, so that marking can stop in between. */
const VALUES_PER_PART = 1024;

/** The kinds of object that have a `mark` field. An Array has none, since that would slow all code that uses it. */
type Markable = { mark?: number };

let lastMark = 0;
/** The number of each machine's latest marking. */
const latestMarks = new WeakMap<Machine, number>();

/**
 * Finds the objects that a VM keeps alive, without recursion. It writes its own number into them, so a later Marker
 * for the same VM puts it out of date.
 */
export class Marker {
  /** What marking has cost so far. */
  steps = 0;
  private readonly mark: number;
  /** The marked objects that have no `mark` field. */
  private readonly sets = [new Set<HeapObject>()];
  /** The objects still to visit: the rest of `level` from `position` on, and then `nextLevel`. */
  private level: HeapObject[] = [];
  private position = 0;
  private nextLevel: HeapObject[] = [];
  /** The values of the object last visited, which have been looked at up to `scanned`. */
  private children: readonly (Value | undefined)[] = NOTHING;
  private scanned = 0;

  private constructor(private readonly machine: Machine) {
    lastMark = (lastMark % (MARK_LIMIT - 1)) + 1;
    this.mark = lastMark;
    latestMarks.set(machine, this.mark);
  }

  static ofMachine(machine: Machine, frames: Iterable<Frame>, held: readonly Value[] = []): Marker {
    const marker = new Marker(machine);
    marker.addRoots(frames, held);
    return marker;
  }

  get isCurrent(): boolean {
    return latestMarks.get(this.machine) === this.mark;
  }

  /** Adds the frames, the globals, and what the host has pinned or has in hand. */
  addRoots(frames: Iterable<Frame>, held: readonly Value[]): void {
    const { machine } = this;
    this.addAll(held);
    this.add(VM_VERSION);
    this.add(machine.error);
    for (const frame of frames) this.addAll(frame.registers);
    this.addAll(machine.globals);
    for (const object of machine.pinned?.keys() ?? []) this.add(object);
  }

  has(object: HeapObject): boolean {
    const { mark } = object as Markable;
    return mark === undefined ? this.sets.some((set) => set.has(object)) : mark === this.mark;
  }

  /**
   * Visits each reachable object once, in an order that depends only on the roots. Gives false if it has stopped
   * short, after about `steps` steps; it can then be called again.
   */
  run(visit: (object: HeapObject) => void, steps = Number.POSITIVE_INFINITY): boolean {
    for (const end = this.steps + steps; this.steps < end; ) {
      if (this.scanned < this.children.length) {
        const start = this.scanned;
        this.scanned = Math.min(start + VALUES_PER_PART, this.children.length);
        this.addAll(this.children, start, this.scanned);
        continue;
      }
      if (this.position === this.level.length) {
        if (this.nextLevel.length === 0) return true;
        this.level = this.nextLevel;
        this.nextLevel = [];
        this.position = 0;
      }
      const object = this.level[this.position++]!;
      visit(object);
      this.steps += VISIT_STEPS;
      if (object instanceof StringObject) continue;
      this.children = this.childrenOf(object);
      this.scanned = 0;
    }
    return false;
  }

  private add(value: Value | undefined): void {
    if (typeof value !== "object" || value === null) return;
    const mark = Array.isArray(value) ? undefined : (value as Markable).mark;
    if (mark === this.mark) return;
    if (mark !== undefined) (value as Markable).mark = this.mark;
    else if (!isObject(value) || !this.addToSets(value)) return;
    this.nextLevel.push(value as HeapObject);
  }

  /** Marks an object that has no `mark` field. Gives false if it was marked already. */
  private addToSets(object: HeapObject): boolean {
    const { sets } = this;
    for (let i = 0; i < sets.length - 1; i++) if (sets[i]!.has(object)) return false;
    const last = sets[sets.length - 1]!;
    const { size } = last;
    this.steps += SET_STEPS;
    if (last.add(object).size === SET_CAPACITY) sets.push(new Set());
    return last.size > size;
  }

  private addAll(values: readonly (Value | undefined)[], start = 0, end = values.length): void {
    this.steps += end - start;
    for (let i = start; i < end; i++) this.add(elementAt(values as Value[], i));
  }

  /** Gives the values that an object holds, and marks its attachment, which is not among them. */
  private childrenOf(object: HeapObject): readonly (Value | undefined)[] {
    if (object instanceof DirectObject) return object.contents();
    if (object instanceof NativeObject) return declaredChildren(object);
    this.add(attachmentOf(object));
    return contentsOf(object);
  }
}

const NOTHING: readonly Value[] = [];

/** The values in any object but a Native one. */
export function contentsOf(object: HeapObject): readonly (Value | undefined)[] {
  if (Array.isArray(object)) return object;
  if (object instanceof MapObject) return object.entries;
  if (object instanceof Closure) return [object.c0, object.c1, object.c2, ...(object.rest ?? NOTHING)];
  object satisfies StringObject | ErrorObject | BufferObject | NativeObject;
  return NOTHING;
}

function declaredChildren({ type, data }: NativeObject): Value[] {
  return Array.from(type.children?.(data) ?? [], (child) => (child instanceof ObjectRef ? child.target : null));
}
