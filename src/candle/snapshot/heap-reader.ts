import { isScalar } from "../format/types.js";
import { MemoryLimit } from "../runtime/errors.js";
import { VM_VERSION } from "../runtime/image.js";
import {
  BUFFER_SIZE,
  CHARACTER_SIZE,
  ELEMENT_SIZE,
  ENTRY_SIZE,
  MAX_BUFFER_BYTES,
  MAX_ELEMENTS,
  MAX_ENTRIES,
  NATIVE_SIZE,
  sizeOf,
} from "../runtime/memory/sizes.js";
import { newArray } from "../runtime/values/elements.js";
import type { FunctionRef, ModuleRef } from "../runtime/values/functions.js";
import { MapObject } from "../runtime/values/map.js";
import {
  API_VERSION,
  BufferObject,
  Char,
  Closure,
  ErrorObject,
  type HeapObject,
  NativeObject,
  StringObject,
  type Value,
} from "../runtime/values/values.js";
import type { Vm } from "../vm/vm.js";
import { damaged, ObjectTag, Other, type SnapshotReader, ValueClass } from "./encoding.js";
import { SnapshotError } from "./errors.js";

/** Reads a snapshot's objects and values, and keeps count of their size. */
export class HeapReader {
  readonly objects: HeapObject[] = [];
  /** What each Native object's hook saved. Their `data` is not restored yet. */
  readonly saved = new Map<NativeObject, Value>();
  bytes = 0;
  private readonly modules = new Map<number, ModuleRef>();
  private readonly functions = new Map<ModuleRef, FunctionRef[]>();
  private readonly limit: number;

  constructor(
    private readonly vm: Vm,
    private readonly reader: SnapshotReader,
  ) {
    this.limit = vm.scheduler.memoryLimit;
    for (const module of vm.machine.image.modules.values()) this.modules.set(module.id, module);
  }

  readObjects(): void {
    const { objects } = this;
    for (let count = this.reader.count(MAX_ELEMENTS); count > 0; count--) {
      const object = this.head();
      this.count(object instanceof NativeObject ? NATIVE_SIZE : sizeOf(object));
      objects.push(object);
      this.vm.machine.collector?.allocated(object);
    }
    for (const object of objects) this.contents(object);
  }

  /** Counts memory against the limit. */
  count(bytes: number): void {
    this.checkRoom(bytes);
    this.bytes += bytes;
  }

  text(): string {
    return this.reader.text(this.checkText);
  }

  function(): FunctionRef {
    const module = this.module();
    if (!this.functions.has(module)) this.functions.set(module, [...module.functions.values()]);
    const fn = this.functions.get(module)![this.reader.uint()];
    this.reader.check(fn, "it refers to a function that does not exist");
    return fn;
  }

  list(most: number, values = newArray()): Value[] {
    const length = this.reader.count(most);
    this.count(length * ELEMENT_SIZE);
    for (let i = 0; i < length; i++) values.push(this.value());
    return values;
  }

  value(): Value {
    const field = this.reader.uint();
    const which = Math.floor(field / 4);
    switch (field & 3) {
      case ValueClass.Integer:
        this.reader.check(which < 2 ** 32, "an integer is too large");
        return (which >>> 1) ^ -(which & 1);
      case ValueClass.Char:
        this.reader.check(isScalar(which), "a Char is not a Unicode scalar");
        return Char.of(which);
      case ValueClass.Object:
        this.reader.check(which < this.objects.length, "it refers to an object that does not exist");
        return this.objects[which]!;
      default:
        return this.other(which);
    }
  }

  private other(which: Other): Value {
    switch (which) {
      case Other.Null:
        return null;
      case Other.False:
      case Other.True:
        return which === Other.True;
      case Other.ApiVersion:
        return API_VERSION;
      case Other.VmVersion:
        return VM_VERSION;
      case Other.Number: {
        const number = this.reader.f64();
        this.reader.check(Number.isFinite(number), "a number is not finite");
        return number;
      }
      case Other.Module:
        return this.module();
      case Other.Function:
        return this.function();
      default:
        throw damaged("a value has an unknown type", this.reader.offset);
    }
  }

  private module(): ModuleRef {
    const module = this.modules.get(this.reader.uint());
    this.reader.check(module, "it refers to a module that does not exist");
    return module;
  }

  private checkRoom(bytes: number): void {
    if (this.bytes + bytes <= this.limit) return;
    throw new MemoryLimit(`The snapshot holds more than the limit of ${this.limit} bytes`);
  }

  private readonly checkText = (length: number): void => this.checkRoom(length * CHARACTER_SIZE);

  private head(): HeapObject {
    const tag: ObjectTag = this.reader.u8();
    switch (tag) {
      case ObjectTag.Array:
        return newArray();
      case ObjectTag.Map:
        return new MapObject();
      case ObjectTag.String:
      case ObjectTag.JoinedString:
      case ObjectTag.InternedString:
        return this.string(tag);
      case ObjectTag.Error:
        return new ErrorObject(this.text(), StringObject.of(this.text()));
      case ObjectTag.Buffer: {
        const length = this.reader.count(MAX_BUFFER_BYTES);
        this.checkRoom(BUFFER_SIZE + length);
        return new BufferObject(this.reader.bytes(length).slice());
      }
      case ObjectTag.Closure:
        return Closure.of(this.function(), []);
      case ObjectTag.Native: {
        const name = this.text();
        const type = this.vm.plugins.nativeTypes.get(name);
        if (type?.restore) return new NativeObject(type, undefined);
        throw new SnapshotError("PluginMismatch", `No plugin can restore the snapshot's Native type "${name}"`);
      }
      default:
        throw damaged("an object has an unknown kind", this.reader.offset);
    }
  }

  private string(tag: ObjectTag): StringObject {
    const { machine } = this.vm;
    const string = StringObject.of(this.text());
    string.joined = tag === ObjectTag.JoinedString;
    if (tag === ObjectTag.InternedString) {
      machine.interned ??= new Map();
      this.reader.check(!machine.interned.has(string.text), "a String is interned twice");
      machine.interned.set(string.text, string);
    }
    return string;
  }

  private contents(object: HeapObject): void {
    if (Array.isArray(object)) this.list(MAX_ELEMENTS, object);
    else if (object instanceof MapObject) {
      const size = this.reader.count(MAX_ENTRIES);
      this.count(size * ENTRY_SIZE);
      for (let i = 0; i < size; i++) {
        const key = this.value();
        this.reader.check(object.find(key) === 0, "a Map has a key twice");
        object.add(key, this.value());
      }
    } else if (object instanceof Closure) {
      const captures = Array.from({ length: object.fn.captures }, () => this.value());
      Object.assign(object, Closure.of(object.fn, captures));
    } else if (object instanceof NativeObject) this.saved.set(object, this.value());
  }
}
