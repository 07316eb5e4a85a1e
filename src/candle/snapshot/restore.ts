/** Fills a new VM from a snapshot. Nothing in the bytes is trusted, whatever their checksum. */
import type { Bytes } from "../../bytes/view.js";
import { LimitError, messageOf, UsageError } from "../runtime/errors.js";
import { writeGlobal } from "../runtime/globals.js";
import { DirectObject } from "../runtime/host/direct.js";
import { declaredType, rememberHostObject } from "../runtime/host/native-types.js";
import { expose } from "../runtime/host/object-ref.js";
import type { Plugin } from "../runtime/host/plugin.js";
import { servesVersion } from "../runtime/host/plugin-set.js";
import { DEBUG_SLOT, isReadOnlyGlobal } from "../runtime/image.js";
import { contentsOf } from "../runtime/memory/marker.js";
import { CHARACTER_SIZE, ENTRY_SIZE, NATIVE_SIZE, sizeOf } from "../runtime/memory/sizes.js";
import { attachmentOf, type HeapObject, isObject, NativeObject, type Value } from "../runtime/values/values.js";
import type { VmOptions } from "../vm/options.js";
import { fixedBytes, Program } from "../vm/program.js";
import { Slots } from "../vm/slots.js";
import type { Vm } from "../vm/vm.js";
import type { SnapshotReader } from "./encoding.js";
import { unseal } from "./envelope.js";
import { SnapshotError } from "./errors.js";
import { recoverNames } from "./format-1.js";
import { HeapReader } from "./heap-reader.js";
import { NameReader, readNameTable } from "./names.js";
import { Thawer } from "./slot-state.js";
import { TaskReader } from "./task-reader.js";

const MAX_PLUGINS = 2 ** 16;
const MAX_NAMED_VALUES = 2 ** 22;

/** A plugin as the snapshot knew it, and the one of that name that the VM has. */
interface SavedPlugin {
  readonly name: string;
  readonly version: string;
  readonly plugin: Plugin | undefined;
}

/** A new VM in the state that `saveSnapshot` saved. `fuel` and `debug` are as they were, unless they are given. */
export function restoreSnapshot(program: Program, snapshot: Bytes, options: VmOptions = {}): Vm {
  if (!(program instanceof Program)) throw new UsageError("restoreSnapshot needs a loaded program, then the snapshot");
  const vm = program.createVm(options);
  restoreInto(vm, snapshot);
  return vm;
}

/** Fills a VM that has not been used. */
export function restoreInto(vm: Vm, snapshot: Bytes): void {
  readState(vm, unseal(vm.program, fixedBytes(snapshot, "restoreSnapshot needs the bytes of a snapshot")));
}

/** `given` holds the values that a reload has already made for `vm`. */
export function readState(vm: Vm, reader: SnapshotReader, given: readonly Value[] = []): void {
  const { machine, scheduler } = vm;
  const plugins = readPlugins(vm, reader);
  const oldNames = reader.format === 1 ? recoverNames(vm, reader) : undefined;
  readSettings(vm, reader);
  const names = new NameReader(reader, oldNames ?? readNameTable(reader), machine.image);
  const heap = new HeapReader(vm, reader, names, given);
  heap.readObjects();
  const globals = readNamedValues(reader, heap);
  new TaskReader(vm, reader, heap).read();
  const states = plugins.map(() => heap.list(1)[0]);
  const slots = reader.format === 1 ? new Map<string, Value>() : readNamedValues(reader, heap);
  reader.check(reader.remaining === 0, "there are bytes after its end");

  for (const [name, value] of globals) {
    reader.check(!isReadOnlyGlobal(name), "a global is read-only");
    writeGlobal(machine, name, value);
  }
  scheduler.withoutMeasuring(() => {
    restoreNatives(vm, heap.saved);
    restoreSlots(vm, slots);
    for (const [i, plugin] of plugins.entries()) restorePlugin(vm, plugin, states[i]);
  });
  machine.charge(heap.bytes);
  for (const object of heap.saved.keys()) machine.charge(Math.max(0, sizeOf(object) - NATIVE_SIZE));
  if (!machine.hasRoom(0)) vm.makeRoom(0, []);
}

function readPlugins(vm: Vm, reader: SnapshotReader): SavedPlugin[] {
  return Array.from({ length: reader.count(MAX_PLUGINS) }, () => {
    const [name, version] = [reader.text(), reader.text()];
    const plugin = vm.plugins.plugins.find((candidate) => candidate.name === name);
    if (plugin === undefined || servesVersion(plugin, version)) return { name, version, plugin };
    const versions = `version ${version.slice(0, 100)} of plugin "${name}", which version ${plugin.version} does not list in serves`;
    throw new SnapshotError("PluginMismatch", `The state was saved with ${versions}`);
  });
}

function readSettings(vm: Vm, reader: SnapshotReader): void {
  const { machine, scheduler, options } = vm;
  machine.setFuelUsed(reader.fuel());
  const left = reader.f64();
  reader.check(Math.floor(left) === left && left >= Number.MIN_SAFE_INTEGER, "the fuel is invalid");
  scheduler.fuelLeft = Math.floor(options.fuel ?? left);
  const debug = reader.u8();
  reader.check(debug <= 1, "DEBUG is not a Bool");
  machine.globals[DEBUG_SLOT] = Boolean(options.debug ?? debug);
}

function readNamedValues(reader: SnapshotReader, heap: HeapReader): Map<string, Value> {
  const values = new Map<string, Value>();
  for (let count = reader.count(MAX_NAMED_VALUES); count > 0; count--) {
    const name = heap.text();
    reader.check(!values.has(name), "a global or a slot is there twice");
    heap.count(ENTRY_SIZE + name.length * CHARACTER_SIZE);
    values.set(name, heap.value());
  }
  return values;
}

function restoreNatives(vm: Vm, saved: ReadonlyMap<NativeObject, readonly Value[]>): void {
  const { machine } = vm;
  for (const object of innermostFirst(saved)) {
    runHook(`Native type "${object.type.name}"`, () => {
      const state = saved.get(object)!;
      if (object instanceof DirectObject) object.restore(state, machine);
      else {
        object.data = declaredType(object).restore!(expose(machine, state[0]!), vm);
        rememberHostObject(machine, object);
      }
    });
  }
}

function restoreSlots(vm: Vm, frozen: ReadonlyMap<string, Value>): void {
  const thawer = new Thawer(vm);
  for (const [name, value] of frozen) {
    vm.scheduler.slots ??= new Slots(vm);
    vm.scheduler.slots.receive(name, thawer.thaw(value));
  }
}

function restorePlugin(vm: Vm, { name, version, plugin }: SavedPlugin, state: Value | undefined): void {
  if (state === undefined) return;
  if (!plugin?.restore) {
    const fault = plugin ? "has no restore hook" : "the VM does not have";
    throw new SnapshotError(
      "PluginMismatch",
      `There is saved state for plugin "${name.slice(0, 200)}", which ${fault}`,
    );
  }
  runHook(`plugin "${name}"`, () => plugin.restore!(expose(vm.machine, state), vm, version));
}

function runHook(owner: string, hook: () => void): void {
  try {
    hook();
  } catch (cause) {
    if (cause instanceof LimitError) throw cause;
    throw new SnapshotError("RestoreFailed", `The restore hook of ${owner} failed: ${messageOf(cause)}`, { cause });
  }
}

/** Puts each Native object of `saved` after those that it holds, as far as cycles allow. */
function innermostFirst(saved: ReadonlyMap<NativeObject, readonly Value[]>): NativeObject[] {
  const order: NativeObject[] = [];
  const seen = new Set<HeapObject>();
  const work: { object: HeapObject; entered: boolean }[] = [];
  for (const object of saved.keys()) work.push({ object, entered: false });
  for (let step = work.pop(); step !== undefined; step = work.pop()) {
    const { object, entered } = step;
    if (entered) order.push(object as NativeObject);
    if (seen.has(object)) continue;
    seen.add(object);
    const state = object instanceof NativeObject ? saved.get(object) : undefined;
    if (state) work.push({ object, entered: true });
    for (const child of [attachmentOf(object), ...(state ?? contentsOf(object))]) {
      if (child !== undefined && isObject(child)) work.push({ object: child, entered: false });
    }
  }
  return order;
}
