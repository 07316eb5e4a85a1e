/** Reads a snapshot's tasks, and checks that each frame is at a place from which it can go on. */
import { MAX_ARITY, VOID_REGISTER } from "../format/limits.js";
import { canBeAt } from "../interpreter/decode.js";
import { Frame, HIGHEST_MAX_DEPTH, Stage } from "../runtime/frame.js";
import type { Machine } from "../runtime/machine.js";
import { FRAME_SIZE } from "../runtime/memory/sizes.js";
import { FunctionRef } from "../runtime/values/functions.js";
import { Closure, ErrorObject } from "../runtime/values/values.js";
import { Task } from "../vm/task.js";
import { TASK_SIZE } from "../vm/task-list.js";
import type { Vm } from "../vm/vm.js";
import { type SnapshotReader, TaskState } from "./encoding.js";
import type { HeapReader } from "./heap-reader.js";

export class TaskReader {
  constructor(
    private readonly vm: Vm,
    private readonly reader: SnapshotReader,
    private readonly heap: HeapReader,
  ) {}

  read(): void {
    const reader: SnapshotReader = this.reader;
    if (reader.format === 1) {
      this.readFormat1();
      return;
    }
    const { tasks } = this.vm.scheduler;
    tasks.nextId = reader.uint();
    for (let count = reader.count(); count > 0; count--) {
      const id = reader.uint();
      reader.check(id < tasks.nextId && !tasks.unfinished.has(id), "a task's id is invalid");
      const task = id === 0 ? tasks.main : new Task(0);
      reader.check(task.state === "ready", "the top level is there twice");
      if (id > 0) tasks.add(task, id);
      this.heap.count(TASK_SIZE);
      task.tag = this.heap.value();
      task.fuelUsed = reader.fuel();
      task.debt = reader.fuel();
      this.progress(task);
    }
    reader.check(tasks.nextId > 0, "a task's id is invalid");
    for (let count = reader.count(); count > 0; count--) {
      const call = tasks.unfinished.get(reader.uint());
      reader.check(call, "an interrupted call is missing");
      this.vm.scheduler.restoreInterrupted(call);
    }
  }

  /** Format 1 has the top level and at most one call. */
  private readFormat1(): void {
    const { tasks } = this.vm.scheduler;
    this.progress(tasks.main);
    const call = new Task(0);
    call.frames = this.frames(false);
    if (call.frames.length === 0) return;
    call.stopInFrames();
    tasks.add(call);
    this.vm.scheduler.restoreInterrupted(call);
  }

  private progress(task: Task): void {
    const reader: SnapshotReader = this.reader;
    const isMain = task.id === 0;
    const state: TaskState = reader.u8();
    if (state === TaskState.Stopped) {
      task.frames = this.frames(isMain);
      reader.check(task.frames.length > 0, "a stopped task has no frames");
      task.stopInFrames();
    } else if (state === TaskState.Exited && isMain) {
      task.state = "exited";
      task.result = reader.u8();
    } else {
      reader.check(state === TaskState.Ready, "a task's state is unknown");
      if (isMain) return;
      const [callee, ...args] = this.heap.list(1 + MAX_ARITY);
      reader.check(callee instanceof FunctionRef || callee instanceof Closure, "a task has nothing to call");
      task.start = { callee, args };
    }
  }

  /** There may be more frames than this VM's `maxDepth`. The task's next call then fails. */
  private frames(fromTopLevel: boolean): Frame[] {
    const { reader, heap } = this;
    const { machine } = this.vm;
    const count = reader.count(HIGHEST_MAX_DEPTH + Number(fromTopLevel));
    return Array.from({ length: count }, (_, i) => {
      const fn = fromTopLevel && i === 0 ? machine.image.topLevel : heap.names.function();
      const frame = new Frame(fn, reader.uint(), heap.list(VOID_REGISTER));
      heap.count(FRAME_SIZE);
      // A plugin's later version may have given the function more parameters, or fewer.
      if (fn.native && frame.address === Stage.NotStarted) {
        frame.registers = Array.from({ length: fn.parameters }, (_, r) => frame.registers[r] ?? null);
      }
      const isSound = fn.native ? nativeCanGoOn(machine, frame, i < count - 1) : canGoOn(machine, frame, i < count - 1);
      this.check(isSound);
      return frame;
    });
  }

  private check(isSound: boolean): void {
    this.reader.check(isSound, "a frame is at a place where its function cannot be");
  }
}

export function nativeCanGoOn(machine: Machine, { fn, address, registers }: Frame, isCaller: boolean): boolean {
  const { index, direct } = fn.native!;
  if (address === Stage.NotStarted) return !isCaller;
  const canResume = machine.natives[index]!.resume !== undefined;
  if (isCaller) return canResume && address === Stage.CallingBack && registers.length === 1;
  if (address === Stage.CalledBack) return canResume && registers.length === 2;
  if (direct) return false;
  if (address === Stage.WokenToFail) return registers[0] instanceof ErrorObject;
  return (address === Stage.Suspended || address === Stage.Woken) && registers.length === 1;
}

function canGoOn(machine: Machine, { fn, address }: Frame, isCaller: boolean): boolean {
  if (!canBeAt(machine, fn, address)) return false;
  if (!isCaller) return true;
  const { opcode, fault } = machine.image.decoder.at(address);
  return fault === undefined && (opcode!.name === "Call" || opcode!.name === "Pcall");
}
