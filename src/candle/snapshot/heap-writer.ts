/** Writes a VM's values, and the objects that they reach. */
import { messageOf } from "../runtime/errors.js";
import { DirectObject } from "../runtime/host/direct.js";
import { Importer } from "../runtime/host/importer.js";
import { declaredType } from "../runtime/host/native-types.js";
import type { Input } from "../runtime/host/plugin.js";
import { VM_VERSION } from "../runtime/image.js";
import { sizeOf } from "../runtime/memory/sizes.js";
import { FunctionRef, ModuleRef, TOP_LEVEL } from "../runtime/values/functions.js";
import { MapObject } from "../runtime/values/map.js";
import {
  API_VERSION,
  attachmentOf,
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
import type { Vm } from "../vm/vm.js";
import { HAS_ATTACHMENT, ObjectTag, Other, SnapshotWriter, sizeAllowance, ValueClass } from "./encoding.js";
import { notSavable } from "./errors.js";
import { NameWriter } from "./names.js";

/** What a reload changes as it writes. A snapshot changes nothing. */
export interface Translation {
  /** The values that `replacement` has given, which already belong to the new VM. */
  readonly given: Value[];
  /** What stands for a function, a module or an object in the new VM; undefined to copy it, or null if it is lost. */
  replacement(value: FunctionRef | ModuleRef | HeapObject): Value | undefined;
  /** The new program's version of the function of a Closure that is not lost. */
  function(fn: FunctionRef): FunctionRef;
  /** What that Closure is to hold, in the order in which the new function expects it. */
  captures(closure: Closure): readonly Value[];
  /** The value for something in a slot that a snapshot could not store. */
  carry(state: unknown): Value;
}

/** Converts what hooks return without leaving any mark on the VM. */
class HookImporter extends Importer {
  /** The keys that the VM has not interned. */
  readonly newKeys = new Map<string, StringObject>();

  override claim(): void {}

  override adopt<T extends HeapObject>(object: T): T {
    return object;
  }

  override intern(text: string): StringObject {
    return this.newKeys.get(text) ?? super.intern(text);
  }

  protected override string(text: string): StringObject {
    return this.newString(text);
  }

  protected override addInterned(string: StringObject): StringObject {
    this.newKeys.set(string.text, string);
    return string;
  }
}

export class HeapWriter {
  readonly importer: HookImporter;
  /** Where values go at present. */
  out = new SnapshotWriter();
  private readonly ids = new Map<HeapObject, number>();
  private readonly names = new NameWriter();

  constructor(
    private readonly vm: Vm,
    private readonly translation: Translation | undefined,
  ) {
    this.importer = new HookImporter(vm.machine);
  }

  /**
   * Writes the names and the objects that `writeRoots` leads to, and then the roots. `writeRoots` is called twice: the
   * first time only finds out what they are.
   */
  write(out: SnapshotWriter, writeRoots: () => void): void {
    writeRoots();
    const contents = new SnapshotWriter();
    this.out = contents;
    let bytes = 0;
    // Writing a value adds any new object to `ids`, where this loop will come to it.
    for (const object of this.ids.keys()) {
      this.contents(object);
      if (!(object instanceof NativeObject)) bytes += sizeOf(object);
    }
    // Strings that share their text are cheap to make and to hold, but each would be written out.
    if (bytes > sizeAllowance(this.vm)) throw overLimit(bytes, 0, this.vm.scheduler.memoryLimit);
    this.out = out;
    this.names.writeTable(out);
    out.uint(this.ids.size);
    for (const object of this.ids.keys()) this.head(object);
    out.bytes(contents.written());
    writeRoots();
  }

  fromHook(owner: string, hook: () => Input): Value {
    try {
      return this.importer.alone(hook());
    } catch (cause) {
      throw notSavable(`the save hook of ${owner} failed: ${messageOf(cause)}`, { cause });
    }
  }

  list(values: readonly (Value | undefined)[]): void {
    this.out.uint(values.length);
    for (const value of values) this.value(value);
  }

  function(fn: FunctionRef): void {
    this.out.uint(this.names.module(fn.module));
    this.out.uint(this.names.function(fn));
  }

  value(value: Value | undefined): void {
    if (typeof value === "number") {
      if ((value | 0) === value) this.tagged(ValueClass.Integer, value < 0 ? -2 * value - 1 : 2 * value);
      else {
        this.tagged(ValueClass.Other, Other.Number);
        this.out.f64(value);
      }
    } else if (value === null || value === undefined) this.tagged(ValueClass.Other, Other.Null);
    else if (typeof value === "boolean") this.tagged(ValueClass.Other, value ? Other.True : Other.False);
    else if (value instanceof Char) this.tagged(ValueClass.Char, value.codePoint);
    else if (value === API_VERSION) this.tagged(ValueClass.Other, Other.ApiVersion);
    else if (value === VM_VERSION) this.tagged(ValueClass.Other, Other.VmVersion);
    else this.reference(value as FunctionRef | ModuleRef | HeapObject);
  }

  private reference(value: FunctionRef | ModuleRef | HeapObject): void {
    const replacement = this.translation?.replacement(value);
    if (replacement !== undefined) {
      this.tagged(ValueClass.Other, Other.Given);
      this.out.uint(this.translation!.given.push(replacement) - 1);
    } else if (value instanceof ModuleRef) {
      this.tagged(ValueClass.Other, Other.Module);
      this.out.uint(this.names.module(value));
    } else if (value instanceof FunctionRef) {
      this.tagged(ValueClass.Other, Other.Function);
      this.function(value);
    } else this.tagged(ValueClass.Object, this.idOf(value));
  }

  private tagged(valueClass: ValueClass, which: number): void {
    this.out.uint(which * 4 + valueClass);
  }

  private idOf(object: HeapObject): number {
    let id = this.ids.get(object);
    if (id === undefined) {
      id = this.ids.size;
      this.ids.set(object, id);
      // Its head is written after the table of names, which must have the function by then.
      if (object instanceof Closure) this.names.function(this.functionOf(object));
    }
    return id;
  }

  private functionOf({ fn }: Closure): FunctionRef {
    return this.translation?.function(fn) ?? fn;
  }

  /** All of an object but the values that it holds, which may be objects that come later. */
  private head(object: HeapObject): void {
    const { out } = this;
    if (object instanceof StringObject) {
      const { text, scalars, joined } = object;
      const isInterned = (this.importer.newKeys.get(text) ?? this.vm.machine.interned?.get(text)) === object;
      out.u8(isInterned ? ObjectTag.InternedString : joined ? ObjectTag.JoinedString : ObjectTag.String);
      out.text(text);
      out.uint(text.length - scalars);
      return;
    }
    const tag = object instanceof DirectObject ? ObjectTag.Direct : kindTag(object);
    out.u8(attachmentOf(object) === null ? tag : tag | HAS_ATTACHMENT);
    if (object instanceof ErrorObject) {
      out.text(object.errorType);
      out.text(object.message.text);
    } else if (object instanceof BufferObject) {
      out.uint(object.bytes.length);
      out.bytes(object.bytes);
    } else if (object instanceof Closure) this.function(this.functionOf(object));
    else if (object instanceof NativeObject) out.text(object.type.name);
    else object satisfies Value[] | MapObject;
  }

  private contents(object: HeapObject): void {
    if (object instanceof StringObject) return;
    if (Array.isArray(object)) this.list(object);
    else if (object instanceof MapObject) this.entries(object);
    else if (object instanceof Closure) {
      for (const value of this.translation?.captures(object) ?? capturesOf(object)) this.value(value);
    } else if (object instanceof ErrorObject) this.origin(object);
    else if (object instanceof DirectObject) this.list(this.savable(object).save());
    else if (object instanceof NativeObject) this.value(this.saveNative(object));
    else object satisfies BufferObject;
    if (attachmentOf(object) !== null) this.value(attachmentOf(object));
  }

  private entries(map: MapObject): void {
    const entries: Value[] = [];
    map.forEach((key, value) => {
      // Several lost keys would all become the one key Null.
      const isLost =
        typeof key === "object" && key !== null && this.translation?.replacement(key as HeapObject) === null;
      if (!isLost) entries.push(key, value);
    });
    this.out.uint(entries.length / 2);
    for (const value of entries) this.value(value);
  }

  /** The top level has no name, and is written as Null. After a reload the addresses would mean nothing. */
  private origin({ origin }: ErrorObject): void {
    const entries = this.translation ? [] : (origin ?? []);
    this.list(entries.map((entry) => (entry instanceof FunctionRef && entry.module === TOP_LEVEL ? null : entry)));
  }

  private savable<T extends NativeObject>(object: T): T {
    const { name } = object.type;
    if (this.vm.plugins.nativeTypes.has(name)) return object;
    throw notSavable(`it holds a Native object of type "${name}", which no plugin has in nativeTypes`);
  }

  private saveNative(object: NativeObject): Value {
    const type = declaredType(object);
    if (!type.save || !type.restore) {
      throw notSavable(`it holds a Native object of type "${type.name}", which lacks a save or a restore hook`);
    }
    const { data } = this.savable(object);
    return this.fromHook(`Native type "${type.name}"`, () => type.save!(data));
  }
}
