/**
 * Turns the JavaScript state of a slot into Candle values and back, exactly. Whatever has no value of its own becomes
 * an Array whose first element says what it stands for.
 */
import { Reference } from "../runtime/host/boundary.js";
import { Copies } from "../runtime/host/copies.js";
import type { Importer } from "../runtime/host/importer.js";
import { expose } from "../runtime/host/object-ref.js";
import { builtInKind } from "../runtime/host/realms.js";
import { FunctionRef, ModuleRef } from "../runtime/values/functions.js";
import {
  API_VERSION,
  BufferObject,
  Char,
  isObject,
  NativeObject,
  StringObject,
  type Value,
} from "../runtime/values/values.js";
import { type ContainerKind, openContainer } from "../vm/slots.js";
import { Task } from "../vm/task.js";
import { TaskHandle } from "../vm/task-handle.js";
import type { Vm } from "../vm/vm.js";
import { SnapshotError } from "./errors.js";

/** The first element. Its values are part of the format. */
const enum Stands {
  Array,
  Object,
  Map,
  Set,
  /** The second element is the object that an ObjectRef refers to. */
  Reference,
  Undefined,
  /** The second element is -1, 0 or 1, which is to be divided by zero. */
  NotFinite,
  /** The second element is the task's id. */
  Task,
  /** The second element is what `Crossing.valueBehind` gave. */
  Foreign,
}

const CONTAINER_TAGS: Record<ContainerKind, Stands> = {
  Array: Stands.Array,
  Object: Stands.Object,
  Map: Stands.Map,
  Set: Stands.Set,
};

export class Freezer {
  private readonly copies = new Copies<object, Value>();

  /** `other` is asked for the value of anything that cannot be stored. */
  constructor(
    private readonly vm: Vm,
    private readonly importer: Importer,
    private readonly other: (state: unknown) => Value,
  ) {}

  freeze(state: unknown): Value {
    const frozen = this.shallow(state);
    this.copies.fillAll(this);
    return frozen;
  }

  fill(object: object, frozen: Value): void {
    if (!Array.isArray(frozen)) return;
    const [, items] = openContainer(this.vm.machine, object)!;
    for (const item of items) frozen.push(this.shallow(item));
  }

  private shallow(state: unknown): Value {
    if (state === undefined) return [Stands.Undefined];
    if (typeof state === "number") return Number.isFinite(state) ? state : [Stands.NotFinite, Math.sign(state) || 0];
    if (typeof state === "string") return StringObject.of(state);
    if (typeof state === "boolean" || state === null) return state;
    const { machine, scheduler, crossing } = this.vm;
    const behind = Object(state) === state ? crossing.valueBehind?.(state as object) : undefined;
    if (behind !== undefined) return [Stands.Foreign, behind];
    if (typeof state !== "object") return this.other(state);
    if (state instanceof Reference) return [Stands.Reference, state.live(machine)];
    const task = TaskHandle.taskOf(state, scheduler);
    if (task) return [Stands.Task, task.id];
    const isCandle = state instanceof Char || state instanceof FunctionRef || state instanceof ModuleRef;
    if (isCandle || state === API_VERSION || machine.hostTypes.some((type) => type.is!(state))) {
      return this.importer.alone(state);
    }
    return this.copies.get(state) ?? this.copies.add(state, this.emptyCopy(state));
  }

  private emptyCopy(state: object): Value {
    const container = openContainer(this.vm.machine, state);
    if (container) return [CONTAINER_TAGS[container[0]]];
    return builtInKind(state) === "Uint8Array" ? new BufferObject(state as Uint8Array) : this.other(state);
  }
}

export class Thawer {
  private readonly copies = new Copies<Value[], unknown>();

  constructor(private readonly vm: Vm) {}

  thaw(frozen: Value): unknown {
    const state = this.shallow(frozen);
    this.copies.fillAll(this);
    return state;
  }

  fill(frozen: Value[], container: unknown): void {
    const items = frozen.slice(1).map((item) => this.shallow(item));
    if (Array.isArray(container)) for (const item of items) container.push(item);
    else if (container instanceof Set) for (const item of items) container.add(item);
    else {
      for (let i = 0; i < items.length; i += 2) {
        const key = items[i];
        if (container instanceof Map) container.set(key, items[i + 1]);
        else if (typeof key !== "string") throw malformed();
        // Assigning would treat the key `__proto__` specially.
        else
          Object.defineProperty(container, key, {
            value: items[i + 1],
            writable: true,
            enumerable: true,
            configurable: true,
          });
      }
    }
  }

  private shallow(frozen: Value): unknown {
    if (frozen instanceof StringObject) return frozen.text;
    if (frozen instanceof BufferObject) return frozen.bytes;
    if (frozen instanceof NativeObject) return frozen.data;
    if (!isObject(frozen)) return frozen;
    if (!Array.isArray(frozen)) throw malformed();
    const [stands, detail = null] = frozen;
    switch (stands) {
      case Stands.Array:
      case Stands.Object:
      case Stands.Map:
      case Stands.Set:
        return this.copies.get(frozen) ?? this.copies.add(frozen, emptyContainer(stands as Stands));
      case Stands.Reference:
        return expose(this.vm.machine, detail);
      case Stands.Undefined:
        return undefined;
      case Stands.NotFinite:
        return typeof detail === "number" ? detail / 0 : Number.NaN;
      case Stands.Foreign:
        return this.vm.crossing.stateFor?.(detail);
      case Stands.Task:
        return this.task(detail);
      default:
        throw malformed();
    }
  }

  /** A task that had ended, or that a reload left behind, comes back as a cancelled one. */
  private task(id: Value): unknown {
    const { scheduler } = this.vm;
    if (typeof id !== "number") throw malformed();
    let task = id === 0 ? scheduler.main : scheduler.tasks.unfinished.get(id);
    if (task === undefined) {
      task = new Task(0);
      scheduler.cancel(task);
      task.id = id;
    }
    return this.vm.handleOf(task);
  }
}

function emptyContainer(stands: Stands): object {
  if (stands === Stands.Array) return [];
  if (stands === Stands.Object) return {};
  return stands === Stands.Map ? new Map() : new Set();
}

function malformed(): SnapshotError {
  return new SnapshotError("Damaged", "The snapshot is damaged: a slot's state is malformed");
}
