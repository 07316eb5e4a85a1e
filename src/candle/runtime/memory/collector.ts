import { RuntimeError } from "../errors.js";
import type { Frame } from "../frame.js";
import { VM_VERSION } from "../image.js";
import type { Machine } from "../machine.js";
import type { HeapObject, Value } from "../values/values.js";
import { dropUnusedInterned } from "./interned.js";
import { Marker } from "./marker.js";

const THRESHOLD = 1024;

export interface Collection {
  /** The objects that were made since the collection before. */
  readonly allocations: number;
  readonly marked: number;
  readonly swept: number;
  readonly milliseconds: number;
}

export interface CollectorListener {
  allocated?(id: number): void;
  collected?(collection: Collection): void;
}

/**
 * The collector that CandleVM documents: object ids, an allocation counter, mark and sweep, and reuse of ids. Bytecode
 * cannot tell whether it runs, and JavaScript frees the memory either way, so it is there for those who look.
 */
export class Collector {
  /** A collection point has found the counter at the threshold. */
  due = false;
  /** The objects that have been made since the last collection. */
  allocations = 0;
  /** The objects that have not been swept. */
  readonly live = new Map<HeapObject, number>();
  private readonly swept = new WeakMap<HeapObject, number>();
  private readonly freeIds: number[] = [];

  constructor(private readonly listener: CollectorListener) {
    this.allocated(VM_VERSION);
  }

  allocated(object: HeapObject): void {
    const id = this.freeIds.pop() ?? this.live.size;
    this.live.set(object, id);
    this.allocations++;
    this.listener.allocated?.(id);
  }

  /** Called after an instruction that is a collection point has written its destination. */
  reachedCollectionPoint(): boolean {
    this.due = this.allocations >= THRESHOLD;
    return this.due;
  }

  idOf(object: HeapObject): number | undefined {
    return this.live.get(object);
  }

  checkLive(object: HeapObject): void {
    const id = this.swept.get(object);
    if (id !== undefined) throw new RuntimeError("InvalidHeapRef", `Invalid HeapRef (id=${id})`);
  }

  collect(machine: Machine, frames: Iterable<Frame>, held?: readonly Value[]): void {
    const start = performance.now();
    const before = this.live.size;
    const marker = Marker.ofMachine(machine, frames, held);
    marker.run(() => {});
    dropUnusedInterned(machine, marker, 0);
    for (const [object, id] of this.live) {
      if (marker.has(object)) continue;
      this.live.delete(object);
      this.swept.set(object, id);
      this.freeIds.push(id);
    }
    const { allocations } = this;
    const marked = this.live.size;
    this.allocations = 0;
    this.due = false;
    this.listener.collected?.({ allocations, marked, swept: before - marked, milliseconds: performance.now() - start });
  }
}
