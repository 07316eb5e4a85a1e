/** Moves a VM's state to a VM of a changed program. It is a snapshot that is translated as it is written. */
import { UsageError } from "../runtime/errors.js";
import { Frame } from "../runtime/frame.js";
import { DirectObject } from "../runtime/host/direct.js";
import { Importer } from "../runtime/host/importer.js";
import { declaredType } from "../runtime/host/native-types.js";
import { qualifiedName } from "../runtime/host/parameters.js";
import type { NativeType } from "../runtime/host/plugin.js";
import type { Task as PublicTask } from "../runtime/host/task.js";
import { FunctionRef, ModuleRef, TOP_LEVEL } from "../runtime/values/functions.js";
import { Closure, capturesOf, type HeapObject, NativeObject, type Value } from "../runtime/values/values.js";
import type { VmOptions } from "../vm/options.js";
import { Program } from "../vm/program.js";
import type { Task } from "../vm/task.js";
import { Vm } from "../vm/vm.js";
import { SnapshotReader, SnapshotWriter } from "./encoding.js";
import type { Translation } from "./heap-writer.js";
import { matchCode } from "./relocate.js";
import { readState } from "./restore.js";
import { allGlobals, allTasks, obstacleIn, type SavedTask, writeState } from "./save.js";
import { nativeCanGoOn } from "./task-reader.js";

/** Something that a reload left behind. Where it was a value, the new VM has Null. */
export interface Loss<LostTask = PublicTask> {
  readonly kind: "function" | "module" | "object" | "task" | "variable";
  /** Says what and why, in a sentence. */
  readonly message: string;
  /** The task, as the old VM still has it. Its `tag` can tell the host what to start again. */
  readonly task?: LostTask;
}

export interface Reloaded {
  readonly vm: Vm;
  readonly lost: readonly Loss[];
}

/**
 * A new VM of `program` with the state of `vm`: its globals, data, slots and fuel, its functions by name, and each task
 * whose frames are all in unchanged code. `vm` is left as it was. Its options hold for the new VM, unless they are given.
 */
export function reload(vm: Vm, program: Program, options: VmOptions = {}): Reloaded {
  if (!(vm instanceof Vm && program instanceof Program))
    throw new UsageError("reload needs a VM, then a loaded program");
  const next = program.createVm({ ...vm.options, fuel: undefined, timeout: vm.timeout, ...options });
  const mover = new Mover(vm, next);
  mover.move(allTasks(vm), allGlobals(vm));
  return { vm: next, lost: mover.lost };
}

/** The type of the objects that carry to the new VM whatever a slot holds that has no Candle form. */
const CARRIED: NativeType = { name: "Carried" };

export class Mover implements Translation {
  readonly lost: Loss[] = [];
  readonly given: Value[] = [];
  /** What has been decided for a function, a module or an object. */
  protected readonly replacements = new Map<object, Value>();
  private readonly codeMatches = new Map<FunctionRef, Map<number, number> | undefined>();
  private readonly reported = new Set<string>();

  constructor(
    protected readonly from: Vm,
    protected readonly to: Vm,
  ) {}

  move(tasks: readonly Task[], globals: ReadonlyMap<string, Value>): void {
    const out = new SnapshotWriter();
    writeState(this.from, out, { tasks: tasks.flatMap((task) => this.task(task) ?? []), globals, translation: this });
    readState(this.to, new SnapshotReader(out.written()), this.given);
  }

  replacement(value: FunctionRef | ModuleRef | HeapObject): Value | undefined {
    const known = this.replacements.get(value);
    if (known !== undefined) return known;
    if (value instanceof Closure)
      return this.closureObstacle(value.fn) ? this.lose("function", this.closureObstacle(value.fn)!) : undefined;
    if (value instanceof FunctionRef)
      return this.twinOf(value) ?? this.lose("function", `${this.nameOf(value)} no longer exists`);
    if (value instanceof ModuleRef) {
      return (
        this.to.machine.image.modules.get(value.name) ??
        this.lose("module", `The module "${value.name}" no longer exists`)
      );
    }
    return value instanceof NativeObject && !(value instanceof DirectObject) ? this.native(value) : undefined;
  }

  function(fn: FunctionRef): FunctionRef {
    return this.twinOf(fn)!;
  }

  captures(closure: Closure): readonly Value[] {
    return capturesOf(closure);
  }

  carry(state: unknown): Value {
    const object = new NativeObject(CARRIED, state);
    this.replacements.set(object, object);
    return object;
  }

  /** The function of the new program that takes the place of `fn`. */
  protected twinOf(fn: FunctionRef): FunctionRef | undefined {
    const { image } = this.to.machine;
    return fn.module === TOP_LEVEL ? image.topLevel : image.modules.get(fn.module.name)?.functions.get(fn.name);
  }

  protected nameOf(fn: FunctionRef): string {
    return fn.module === TOP_LEVEL ? "the top level" : qualifiedName(fn);
  }

  /** Why a Closure of this function cannot move, if it cannot. */
  protected closureObstacle(fn: FunctionRef): string | undefined {
    const twin = this.twinOf(fn);
    if (twin === undefined) return `${this.nameOf(fn)} no longer exists`;
    return twin.captures === fn.captures ? undefined : `${this.nameOf(fn)} captures different variables now`;
  }

  protected lose(kind: Loss["kind"], message: string): null {
    if (!this.reported.has(message)) this.lost.push({ kind, message });
    this.reported.add(message);
    return null;
  }

  /** A host object, or any that has no hooks, keeps its very data. That will not do for data that holds the VM's values. */
  private native(object: NativeObject): Value | undefined {
    const old = declaredType(object);
    const type = this.to.plugins.nativeTypes.get(old.name);
    if (old.save && type?.restore && (old.children || !old.is)) return undefined;
    if (old.children)
      return this.lose("object", `Native type "${old.name}" has children, but no save and restore hooks`);
    const moved = new Importer(this.to.machine, this.given).native(type ?? old, object.data);
    this.replacements.set(object, moved);
    return moved;
  }

  /** The top level, if it is lost, is ready to run again in the new VM. */
  private task(task: Task): SavedTask | undefined {
    const frames: Frame[] = [];
    const obstacle = obstacleIn(task) ?? this.relocate(task, frames);
    if (obstacle === undefined) return { task, frames };
    const message = `${task.id === 0 ? "The top level" : `Task ${task.id}`} cannot go on: ${obstacle}`;
    this.lost.push({ kind: "task", message, task: this.from.handleOf(task) });
    return task.id === 0 ? { task, frames: [] } : undefined;
  }

  /** Puts the task's frames into `moved` as the new program would have them, or says why that cannot be. */
  private relocate({ frames, start }: Task, moved: Frame[]): string | undefined {
    if (start && this.replacement(start.callee) === null) return `${this.nameOf(start.callee.fn)} is lost`;
    for (const [i, { fn, address, registers }] of frames.entries()) {
      const twin = this.twinOf(fn);
      if (twin === undefined) return `${this.nameOf(fn)} no longer exists`;
      const frame = new Frame(twin, fn.native ? address : (this.addressesOf(fn, twin)?.get(address) ?? -1), registers);
      const fits = twin.native ? fn.native && nativeCanGoOn(this.to.machine, frame, i < frames.length - 1) : !fn.native;
      if (!fits || frame.address < 0) return `it is in the middle of ${this.nameOf(fn)}, which has changed`;
      moved.push(frame);
    }
    return undefined;
  }

  protected addressesOf(fn: FunctionRef, twin: FunctionRef): Map<number, number> | undefined {
    if (!this.codeMatches.has(fn)) {
      this.codeMatches.set(
        fn,
        twin.native ? undefined : matchCode(this.from.machine.image, fn, this.to.machine.image, twin),
      );
    }
    return this.codeMatches.get(fn);
  }
}
