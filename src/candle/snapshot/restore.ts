/** Fills a new VM from a snapshot. Nothing in the bytes is trusted, whatever their checksum. */
import { type Bytes, viewOf } from "../../bytes/view.js";
import { MAX_FRAMES, VOID_REGISTER } from "../format/limits.js";
import { canBeAt } from "../interpreter/decode.js";
import { LimitError, messageOf, UsageError } from "../runtime/errors.js";
import { Frame, Stage } from "../runtime/frame.js";
import { expose } from "../runtime/host/object-ref.js";
import { DEBUG_SLOT, isReadOnlyGlobal } from "../runtime/image.js";
import type { Machine } from "../runtime/machine.js";
import { contentsOf } from "../runtime/memory/marker.js";
import { CHARACTER_SIZE, ENTRY_SIZE, FRAME_SIZE, NATIVE_SIZE, sizeOf } from "../runtime/memory/sizes.js";
import { type HeapObject, isObject, NativeObject, type Value } from "../runtime/values/values.js";
import type { VmOptions } from "../vm/options.js";
import { Program } from "../vm/program.js";
import { Task } from "../vm/task.js";
import type { Vm } from "../vm/vm.js";
import { MainState, type SnapshotReader } from "./encoding.js";
import { unseal } from "./envelope.js";
import { SnapshotError } from "./errors.js";
import { HeapReader } from "./heap-reader.js";

/** A new VM in the state that `saveSnapshot` saved. `fuel` and `debug` are as they were, unless they are given. */
export function restoreSnapshot(program: Program, snapshot: Bytes, options: VmOptions = {}): Vm {
  if (!(program instanceof Program)) throw new UsageError("restoreSnapshot needs a loaded program, then the snapshot");
  const bytes = viewOf(snapshot, "restoreSnapshot needs the bytes of a snapshot", UsageError);
  const vm = program.createVm(options);
  fill(vm, bytes, options);
  return vm;
}

function fill(vm: Vm, bytes: Uint8Array, options: VmOptions): void {
  const { machine, scheduler } = vm;
  const reader: SnapshotReader = unseal(vm, bytes);
  const used = reader.f64();
  const left = reader.f64();
  reader.check(
    Number.isSafeInteger(used) && used >= 0 && left >= 0 && Math.floor(left) === left,
    "the fuel is invalid",
  );
  machine.endSlice(used);
  vm.fuel = options.fuel ?? left;
  const debug = reader.u8();
  reader.check(debug <= 1, "DEBUG is not a Bool");
  machine.globals[DEBUG_SLOT] = Boolean(options.debug ?? debug);

  const heap = new HeapReader(vm, reader);
  heap.readObjects();
  const globals = readGlobals(reader, heap);
  readTasks(vm, reader, heap);
  const states = vm.plugins.plugins.map(() => heap.list(1));
  reader.check(reader.remaining === 0, "there are bytes after its end");

  for (const [name, value] of globals) vm.storeGlobal(name, value);
  const limit = scheduler.memoryLimit;
  // The hooks get an allowance of their own, since the heap cannot be measured until they have all run.
  machine.setRoom(limit);
  scheduler.measurable = false;
  runHooks(vm, heap.saved, states);
  scheduler.measurable = true;
  machine.charge(heap.bytes);
  for (const object of heap.saved.keys()) machine.charge(sizeOf(object) - NATIVE_SIZE);
  if (!machine.hasRoom(0)) vm.makeRoom(0, []);
}

function readGlobals(reader: SnapshotReader, heap: HeapReader): Map<string, Value> {
  const globals = new Map<string, Value>();
  for (let count = reader.count(2 ** 22); count > 0; count--) {
    const name = heap.text();
    reader.check(!isReadOnlyGlobal(name) && !globals.has(name), "a global is read-only or set twice");
    heap.count(ENTRY_SIZE + name.length * CHARACTER_SIZE);
    globals.set(name, heap.value());
  }
  return globals;
}

function readTasks({ machine, scheduler }: Vm, reader: SnapshotReader, heap: HeapReader): void {
  const { main } = scheduler;
  const state: MainState = reader.u8();
  if (state === MainState.Paused) {
    main.state = "paused";
    main.frames = readFrames(machine, reader, heap, true);
    reader.check(main.frames.length > 0, "the paused run has no frames");
  } else if (state === MainState.Exited) {
    main.state = "exited";
    main.result = reader.u8();
  } else reader.check(state === MainState.Ready, "the run's state is unknown");
  const call = new Task(0);
  call.state = "paused";
  call.frames = readFrames(machine, reader, heap, false);
  if (call.frames.length > 0) scheduler.interrupted = scheduler.latest = call;
}

function readFrames(machine: Machine, reader: SnapshotReader, heap: HeapReader, fromTopLevel: boolean): Frame[] {
  const count = reader.count(MAX_FRAMES + Number(fromTopLevel));
  return Array.from({ length: count }, (_, i) => {
    const fn = fromTopLevel && i === 0 ? machine.image.topLevel : heap.function();
    const frame = new Frame(fn, reader.uint(), heap.list(VOID_REGISTER));
    heap.count(FRAME_SIZE);
    reader.check(canGoOn(machine, frame, i < count - 1), "a frame is at a place where its function cannot be");
    return frame;
  });
}

function canGoOn(machine: Machine, { fn, address, registers }: Frame, isCaller: boolean): boolean {
  if (fn.native) {
    if (address === Stage.NotStarted) return !isCaller && registers.length === fn.parameters;
    if (!machine.natives[fn.native.index]!.resume) return false;
    return address === (isCaller ? Stage.CallingBack : Stage.CalledBack) && registers.length === (isCaller ? 1 : 2);
  }
  if (!canBeAt(machine, fn, address)) return false;
  if (!isCaller) return true;
  const { opcode, fault } = machine.image.decoder.at(address);
  return fault === undefined && (opcode!.name === "Call" || opcode!.name === "Pcall");
}

/** Restores the Native objects, then the plugins. */
function runHooks(vm: Vm, saved: ReadonlyMap<NativeObject, Value>, states: readonly Value[][]): void {
  const { machine } = vm;
  for (const object of innermostFirst(saved)) {
    const { type } = object;
    runHook(`Native type "${type.name}"`, () => {
      object.data = type.restore!(expose(machine, saved.get(object)!), vm);
    });
  }
  for (const [i, plugin] of vm.plugins.plugins.entries()) {
    const [state] = states[i]!;
    if (state === undefined) continue;
    if (!plugin.restore) throw new SnapshotError("PluginMismatch", `Plugin "${plugin.name}" cannot restore its state`);
    runHook(`plugin "${plugin.name}"`, () => plugin.restore!(expose(machine, state), vm));
  }
}

function runHook(owner: string, hook: () => void): void {
  try {
    hook();
  } catch (cause) {
    if (cause instanceof LimitError) throw cause;
    throw new SnapshotError("RestoreFailed", `The restore hook of ${owner} failed: ${messageOf(cause)}`, { cause });
  }
}

/** Puts each Native object after those that it holds, as far as cycles allow. */
function innermostFirst(saved: ReadonlyMap<NativeObject, Value>): NativeObject[] {
  const order: NativeObject[] = [];
  const seen = new Set<HeapObject>();
  const work: { object: HeapObject; entered: boolean }[] = [];
  for (const object of saved.keys()) work.push({ object, entered: false });
  for (let step = work.pop(); step !== undefined; step = work.pop()) {
    const { object, entered } = step;
    if (entered) order.push(object as NativeObject);
    if (seen.has(object)) continue;
    seen.add(object);
    if (object instanceof NativeObject) work.push({ object, entered: true });
    for (const child of object instanceof NativeObject ? [saved.get(object)] : contentsOf(object)) {
      if (child !== undefined && isObject(child)) work.push({ object: child, entered: false });
    }
  }
  return order;
}
