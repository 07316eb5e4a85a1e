import { MemoryLimit, messageOf, UsageError } from "../runtime/errors.js";
import type { Frame } from "../runtime/frame.js";
import { readGlobal } from "../runtime/globals.js";
import { Importer } from "../runtime/host/convert.js";
import type { Input } from "../runtime/host/plugin.js";
import { DEBUG_SLOT, VM_VERSION } from "../runtime/image.js";
import { sizeOf } from "../runtime/memory/sizes.js";
import { FunctionRef, ModuleRef, TOP_LEVEL } from "../runtime/values/functions.js";
import { MapObject } from "../runtime/values/map.js";
import {
  API_VERSION,
  BufferObject,
  Char,
  Closure,
  capturesOf,
  ErrorObject,
  type HeapObject,
  kindTag,
  NativeObject,
  StringObject,
  type Value,
} from "../runtime/values/values.js";
import { overLimit } from "../vm/memory.js";
import type { Scheduler } from "../vm/scheduler.js";
import { Vm } from "../vm/vm.js";
import { MainState, ObjectTag, Other, SnapshotWriter, ValueClass } from "./encoding.js";
import { seal } from "./envelope.js";
import { SnapshotError } from "./errors.js";

/** The state of a VM as bytes, for `restoreSnapshot`. The VM is left as it was. */
export function saveSnapshot(vm: Vm): Uint8Array {
  if (!(vm instanceof Vm)) throw new UsageError("saveSnapshot needs a VM");
  checkSavable(vm.scheduler);
  try {
    return seal(vm, (writer) => new Saver(vm, writer).save());
  } catch (thrown) {
    throw thrown instanceof RangeError ? MemoryLimit.ofEngine(thrown) : thrown;
  }
}

function notSavable(reason: string, options?: ErrorOptions): SnapshotError {
  return new SnapshotError("NotSavable", `Cannot save the VM: ${reason}`, options);
}

function checkSavable({ main, interrupted, running, inFlight }: Scheduler): void {
  if (running.length > 0) throw notSavable("it is running");
  for (const task of [main, interrupted, ...inFlight]) {
    if (task?.state === "waiting") {
      const { fn } = task.frames.at(-1)!;
      throw notSavable(`it is waiting for the promise of ${fn.module.name}::${fn.name}`);
    }
    if (task?.failure) throw notSavable(`its run has failed with ${task.failure.type}`);
    if (task?.raised) throw notSavable("it is stopped at an error");
  }
  if ([...inFlight].some((task) => task !== main)) throw notSavable("an asynchronous call is in progress");
}

/** Converts what hooks return without leaving any mark on the VM. */
class HookImporter extends Importer {
  readonly interned = new Map(this.machine.interned);

  override claim(): void {}

  override adopt<T extends HeapObject>(object: T): T {
    return object;
  }

  override intern(text: string): StringObject {
    return this.interned.get(text) ?? super.intern(text);
  }

  protected override addInterned(string: StringObject): StringObject {
    this.interned.set(string.text, string);
    return string;
  }
}

class Saver {
  private readonly ids = new Map<HeapObject, number>();
  private readonly importer: HookImporter;

  constructor(
    private readonly vm: Vm,
    private writer: SnapshotWriter,
  ) {
    this.importer = new HookImporter(vm.machine);
  }

  save(): void {
    const { vm, writer } = this;
    const { globals } = vm.machine;
    const { main, interrupted } = vm.scheduler;
    const states = vm.plugins.plugins.map(
      (plugin) => plugin.save && this.fromHook(`plugin "${plugin.name}"`, () => plugin.save!(vm)),
    );
    // Slots are numbered in the order in which code was decoded, which differs from one process to the next.
    const names = vm.globalNames().sort();
    const values = names.map((name) => readGlobal(vm.machine, name));
    const frames = [...main.frames, ...(interrupted?.frames ?? [])];
    const contents = this.traverse([values, ...frames.map(({ registers }) => registers), states]);

    writer.f64(vm.fuelUsed);
    writer.f64(vm.fuel);
    writer.u8(Number(globals[DEBUG_SLOT]));
    writer.uint(this.ids.size);
    const interned = new Set(this.importer.interned.values());
    for (const object of this.ids.keys()) this.head(object, interned);
    writer.bytes(contents);
    writer.uint(names.length);
    for (const [i, name] of names.entries()) {
      writer.text(name);
      this.value(values[i]);
    }
    writer.u8(main.state === "ready" ? MainState.Ready : main.state === "paused" ? MainState.Paused : MainState.Exited);
    if (main.state === "paused") this.frames(main.frames);
    if (main.state === "exited") writer.u8(main.result as number);
    this.frames(interrupted?.frames ?? []);
    for (const state of states) this.list(state === undefined ? [] : [state]);
  }

  /** Gives an id to each object that is reachable from `roots`, and encodes their contents on the way. */
  private traverse(roots: readonly (readonly (Value | undefined)[])[]): Uint8Array {
    const { writer } = this;
    const limit = this.vm.scheduler.memoryLimit;
    const contents = new SnapshotWriter();
    this.writer = contents;
    for (const values of roots) this.list(values);
    contents.length = 0;
    let bytes = 0;
    // Writing a value adds any new object to `ids`, where this loop will come to it.
    for (const object of this.ids.keys()) {
      this.contents(object);
      if (!(object instanceof NativeObject)) bytes += sizeOf(object);
    }
    // Strings that share their text are cheap to make and to hold, but each would be written out.
    if (bytes > limit) throw overLimit(bytes, 0, limit);
    this.writer = writer;
    return contents.written();
  }

  private idOf(object: HeapObject): number {
    let id = this.ids.get(object);
    if (id === undefined) {
      id = this.ids.size;
      this.ids.set(object, id);
    }
    return id;
  }

  private saveNative(object: NativeObject): Value {
    const { type } = object;
    const holds = `it holds a Native object of type "${type.name}"`;
    if (!type.save || !type.restore) throw notSavable(`${holds}, which lacks a save or a restore hook`);
    if (!this.vm.plugins.nativeTypes.has(type.name)) throw notSavable(`${holds}, which no plugin has in nativeTypes`);
    return this.fromHook(`Native type "${type.name}"`, () => type.save!(object.data));
  }

  private fromHook(owner: string, hook: () => Input): Value {
    try {
      return this.importer.alone(hook());
    } catch (cause) {
      throw notSavable(`the save hook of ${owner} failed: ${messageOf(cause)}`, { cause });
    }
  }

  /** All of an object but the values that it holds, which may be objects that come later. */
  private head(object: HeapObject, interned: ReadonlySet<StringObject>): void {
    const { writer } = this;
    if (object instanceof StringObject) {
      if (interned.has(object)) writer.u8(ObjectTag.InternedString);
      else writer.u8(object.joined ? ObjectTag.JoinedString : ObjectTag.String);
      writer.text(object.text);
      return;
    }
    writer.u8(kindTag(object));
    if (object instanceof ErrorObject) {
      writer.text(object.errorType);
      writer.text(object.message.text);
    } else if (object instanceof BufferObject) {
      writer.uint(object.bytes.length);
      writer.bytes(object.bytes);
    } else if (object instanceof Closure) this.function(object.fn);
    else if (object instanceof NativeObject) writer.text(object.type.name);
  }

  private contents(object: HeapObject): void {
    if (Array.isArray(object)) this.list(object);
    else if (object instanceof MapObject) {
      this.writer.uint(object.size);
      object.forEach((key, value) => {
        this.value(key);
        this.value(value);
      });
    } else if (object instanceof Closure) for (const value of capturesOf(object)) this.value(value);
    else if (object instanceof NativeObject) this.value(this.saveNative(object));
  }

  private frames(frames: readonly Frame[]): void {
    this.writer.uint(frames.length);
    for (const { fn, address, registers } of frames) {
      if (fn.module !== TOP_LEVEL) this.function(fn);
      this.writer.uint(address);
      this.list(registers);
    }
  }

  private list(values: readonly (Value | undefined)[]): void {
    this.writer.uint(values.length);
    for (const value of values) this.value(value);
  }

  private function(fn: FunctionRef): void {
    this.writer.uint(fn.module.id);
    this.writer.uint(fn.id);
  }

  private tagged(valueClass: ValueClass, which: number): void {
    this.writer.uint(which * 4 + valueClass);
  }

  private value(value: Value | undefined): void {
    if (typeof value === "number") {
      if ((value | 0) === value) this.tagged(ValueClass.Integer, value < 0 ? -2 * value - 1 : 2 * value);
      else {
        this.tagged(ValueClass.Other, Other.Number);
        this.writer.f64(value);
      }
    } else if (value === null || value === undefined) this.tagged(ValueClass.Other, Other.Null);
    else if (typeof value === "boolean") this.tagged(ValueClass.Other, value ? Other.True : Other.False);
    else if (value instanceof Char) this.tagged(ValueClass.Char, value.codePoint);
    else if (value instanceof ModuleRef) {
      this.tagged(ValueClass.Other, Other.Module);
      this.writer.uint(value.id);
    } else if (value instanceof FunctionRef) {
      this.tagged(ValueClass.Other, Other.Function);
      this.function(value);
    } else if (value === API_VERSION) this.tagged(ValueClass.Other, Other.ApiVersion);
    else if (value === VM_VERSION) this.tagged(ValueClass.Other, Other.VmVersion);
    else this.tagged(ValueClass.Object, this.idOf(value as HeapObject));
  }
}
