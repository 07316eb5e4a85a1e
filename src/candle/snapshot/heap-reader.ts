import { isScalar } from "../format/types.js";
import { MemoryLimit } from "../runtime/errors.js";
import { DirectObject, type DirectType } from "../runtime/host/direct.js";
import { newNativeObject } from "../runtime/host/native-types.js";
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
import { FunctionRef } from "../runtime/values/functions.js";
import { MapObject } from "../runtime/values/map.js";
import { TextTable } from "../runtime/values/text-table.js";
import {
  API_VERSION,
  type Attachable,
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
import {
  damaged,
  HAS_ATTACHMENT,
  ObjectTag,
  Other,
  type SnapshotReader,
  sizeAllowance,
  ValueClass,
} from "./encoding.js";
import { SnapshotError } from "./errors.js";
import type { NameReader } from "./names.js";

const LONGEST_ORIGIN = 256;

/** Reads a snapshot's objects and values, and keeps count of their size. */
export class HeapReader {
  readonly objects: HeapObject[] = [];
  /** What each Native object saved: one value, or for a direct object any number. None is restored yet. */
  readonly saved = new Map<NativeObject, Value[]>();
  bytes = 0;
  private readonly allowance: number;

  constructor(
    private readonly vm: Vm,
    private readonly reader: SnapshotReader,
    readonly names: NameReader,
    private readonly given: readonly Value[],
  ) {
    this.allowance = sizeAllowance(vm);
  }

  readObjects(): void {
    const { objects, reader } = this;
    const withAttachment = new Set<HeapObject>();
    for (let count = reader.count(MAX_ELEMENTS); count > 0; count--) {
      const tag = reader.u8();
      const object = this.head(tag & ~HAS_ATTACHMENT);
      if (tag & HAS_ATTACHMENT) withAttachment.add(object);
      this.count(object instanceof NativeObject ? NATIVE_SIZE : sizeOf(object));
      objects.push(object);
      this.vm.machine.collector?.allocated(object);
    }
    for (const object of objects) {
      this.contents(object);
      if (withAttachment.has(object)) this.attachment(object);
    }
  }

  /** Counts memory against the limit. */
  count(bytes: number): void {
    this.checkRoom(bytes);
    this.bytes += bytes;
  }

  text(): string {
    return this.reader.text(this.checkText);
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
        return this.names.module();
      case Other.Function:
        return this.names.function();
      case Other.Given: {
        const value = this.given[this.reader.uint()];
        this.reader.check(value !== undefined, "a value has an unknown type");
        return value;
      }
      default:
        throw damaged("a value has an unknown type", this.reader.offset);
    }
  }

  private checkRoom(bytes: number): void {
    if (this.bytes + bytes <= this.allowance) return;
    throw new MemoryLimit(`The snapshot holds more than the limit of ${this.vm.scheduler.memoryLimit} bytes`);
  }

  private readonly checkText = (length: number): void => this.checkRoom(length * CHARACTER_SIZE);

  private head(tag: ObjectTag): HeapObject {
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
        return Closure.of(this.names.function(), []);
      case ObjectTag.Native:
      case ObjectTag.Direct:
        return this.native(tag);
      default:
        throw damaged("an object has an unknown kind", this.reader.offset);
    }
  }

  private native(tag: ObjectTag): NativeObject {
    const name = this.text();
    const type = this.vm.plugins.nativeTypes.get(name);
    if (tag === ObjectTag.Native && type?.restore) return newNativeObject(type, undefined);
    if (tag === ObjectTag.Direct && type && "create" in type) return (type as DirectType).create();
    throw new SnapshotError(
      "PluginMismatch",
      `No plugin can restore the snapshot's Native type "${name.slice(0, 200)}"`,
    );
  }

  private string(tag: ObjectTag): StringObject {
    const { machine } = this.vm;
    const { text, scalars: fewest } = StringObject.of(this.text());
    // A script's Strings count each UTF-16 unit as a scalar.
    const scalars = this.reader.format === 1 ? fewest : text.length - this.reader.uint();
    this.reader.check(scalars >= fewest, "a String's length is wrong");
    const string = new StringObject(text, scalars, tag === ObjectTag.JoinedString);
    if (tag === ObjectTag.InternedString) {
      // Only a VM that is being reloaded into can have the text already, and then its own String must serve.
      const known = machine.interned?.get(text);
      if (known) return known;
      machine.interned ??= new TextTable();
      machine.interned.set(text, string);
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
      const { c0, c1, c2, rest } = Closure.of(object.fn, captures);
      Object.assign(object, { c0, c1, c2, rest });
    } else if (object instanceof ErrorObject) this.origin(object);
    else if (object instanceof DirectObject) this.saved.set(object, this.list(Number.POSITIVE_INFINITY));
    else if (object instanceof NativeObject) this.saved.set(object, [this.value()]);
  }

  private origin(error: ErrorObject): void {
    if (this.reader.format === 1) return;
    const entries = this.list(LONGEST_ORIGIN).map((entry) => entry ?? this.vm.machine.image.topLevel);
    const fits = (entry: Value, i: number): boolean =>
      i % 2 === 0 ? entry instanceof FunctionRef : Number.isInteger(entry);
    this.reader.check(entries.length % 2 === 0 && entries.every(fits), "an Error's origin is malformed");
    if (entries.length > 0) error.origin = entries as (FunctionRef | number)[];
  }

  private attachment(object: HeapObject): void {
    const canHave = Array.isArray(object) || object instanceof Closure || object instanceof ErrorObject;
    this.reader.check(canHave, "an object cannot have an attachment");
    (object as Attachable).attached = this.value();
  }
}
