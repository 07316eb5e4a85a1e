/** Writes the state of a stopped VM. docs/embedding/snapshot-format.md describes the format. */
import { MemoryLimit, UsageError } from "../runtime/errors.js";
import type { Frame } from "../runtime/frame.js";
import { readGlobal } from "../runtime/globals.js";
import { qualifiedName } from "../runtime/host/parameters.js";
import { classNameOf } from "../runtime/host/realms.js";
import { DEBUG_SLOT } from "../runtime/image.js";
import { TOP_LEVEL } from "../runtime/values/functions.js";
import type { Value } from "../runtime/values/values.js";
import type { Task } from "../vm/task.js";
import { Vm } from "../vm/vm.js";
import { type SnapshotWriter, TaskState } from "./encoding.js";
import { seal } from "./envelope.js";
import { notSavable } from "./errors.js";
import { HeapWriter, type Translation } from "./heap-writer.js";
import { Freezer } from "./slot-state.js";

/** A task, and the frames to write for it. */
export interface SavedTask {
  readonly task: Task;
  readonly frames: readonly Frame[];
}

/** What of a VM is written. */
export interface Selection {
  /** The top level first. */
  readonly tasks: readonly SavedTask[];
  readonly globals: ReadonlyMap<string, Value>;
  readonly translation?: Translation;
}

/** The state of a VM as bytes, for `restoreSnapshot`. The VM is left as it was. */
export function saveSnapshot(vm: Vm): Uint8Array {
  if (!(vm instanceof Vm)) throw new UsageError("saveSnapshot needs a VM");
  const tasks = allTasks(vm);
  for (const task of tasks) {
    const obstacle = obstacleIn(task);
    if (obstacle) throw notSavable(obstacle);
  }
  const selection = { tasks: tasks.map((task) => ({ task, frames: task.frames })), globals: allGlobals(vm) };
  return seal(vm.program, (out) => writeState(vm, out, selection));
}

/** @internal The top level first. */
export function allTasks({ scheduler }: Vm): Task[] {
  if (scheduler.isRunning) throw notSavable("it is running");
  return [scheduler.main, ...scheduler.tasks.unfinished.values()];
}

/** By name. Their own order follows the order in which code was decoded, which differs from one process to the next. */
export function allGlobals(vm: Vm): Map<string, Value> {
  const names = vm.globalNames().toSorted();
  return new Map(names.map((name) => [name, readGlobal(vm.machine, name)]));
}

/** What keeps a task from going on in another VM, if anything does. */
export function obstacleIn({ state, frames, failure, raised, claimed, isCall, promised }: Task): string | undefined {
  if (promised?.size && !failure) return "it is waiting for a promise of the host's";
  if (state === "waiting") return `it is waiting for the promise of ${qualifiedName(frames.at(-1)!.fn)}`;
  if (failure) return `its run has failed with ${failure.type}`;
  if (raised) return "it is stopped at an error";
  return claimed && isCall ? "an asynchronous call is in progress" : undefined;
}

export function writeState(vm: Vm, out: SnapshotWriter, selection: Selection): void {
  try {
    new StateWriter(vm, selection).write(out);
  } catch (thrown) {
    throw thrown instanceof RangeError ? MemoryLimit.ofEngine(thrown) : thrown;
  }
}

class StateWriter {
  private readonly heap: HeapWriter;

  constructor(
    private readonly vm: Vm,
    private readonly selection: Selection,
  ) {
    this.heap = new HeapWriter(vm, selection.translation);
  }

  write(out: SnapshotWriter): void {
    const { vm, heap } = this;
    const { plugins } = vm.plugins;
    out.uint(plugins.length);
    for (const { name, version } of plugins) {
      out.text(name);
      out.text(version);
    }
    out.f64(vm.fuelUsed);
    out.f64(vm.fuel);
    out.u8(Number(vm.machine.globals[DEBUG_SLOT]));
    const states = plugins.map((plugin) =>
      plugin.save ? [heap.fromHook(`plugin "${plugin.name}"`, () => plugin.save!(vm))] : [],
    );
    const slots = this.frozenSlots();
    heap.write(out, () => {
      this.namedValues(this.selection.globals);
      this.tasks();
      for (const state of states) heap.list(state);
      this.namedValues(slots);
    });
  }

  private frozenSlots(): Map<string, Value> {
    const frozen = new Map<string, Value>();
    let owner = "";
    const freezer = new Freezer(this.vm, this.heap.importer, (state) => {
      if (this.selection.translation) return this.selection.translation.carry(state);
      const what = typeof state === "object" ? `an instance of ${classNameOf(state!)}` : `a ${typeof state}`;
      throw notSavable(`the slot "${owner}" holds ${what}`);
    });
    for (const [name, state] of this.vm.scheduler.slots?.states ?? []) {
      owner = name;
      frozen.set(name, freezer.freeze(state));
    }
    return frozen;
  }

  private namedValues(values: ReadonlyMap<string, Value>): void {
    const { heap } = this;
    heap.out.uint(values.size);
    for (const [name, value] of values) {
      heap.out.text(name);
      heap.value(value);
    }
  }

  private tasks(): void {
    const { out } = this.heap;
    const { tasks } = this.selection;
    const list = this.vm.scheduler.tasks;
    out.uint(list.nextId);
    out.uint(tasks.length);
    for (const task of tasks) this.task(task);
    const ids = new Set(tasks.map(({ task }) => task.id));
    const calls = list.interruptedCalls().filter(({ id }) => ids.has(id));
    out.uint(calls.length);
    for (const { id } of calls) out.uint(id);
  }

  private task({ task, frames }: SavedTask): void {
    const { heap } = this;
    const { out } = heap;
    out.uint(task.id);
    heap.value(task.tag);
    out.f64(task.fuelUsed);
    out.f64(task.debt);
    if (task.state === "exited") {
      out.u8(TaskState.Exited);
      out.u8(task.result as number);
    } else if (frames.length === 0) {
      out.u8(TaskState.Ready);
      if (task.start) heap.list([task.start.callee, ...task.start.args.slice(0, task.start.callee.fn.parameters)]);
    } else {
      out.u8(TaskState.Stopped);
      out.uint(frames.length);
      for (const { fn, address, registers } of frames) {
        if (fn.module !== TOP_LEVEL) heap.function(fn);
        out.uint(address);
        heap.list(registers);
      }
    }
  }
}
