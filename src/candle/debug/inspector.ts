import { type RegisterName, variablesAt } from "../format/debug-info.js";
import { VOID_REGISTER } from "../format/limits.js";
import type { ObjectKind, ValueType } from "../format/types.js";
import { UsageError } from "../runtime/errors.js";
import { type Frame, Stage } from "../runtime/frame.js";
import { ObjectRef } from "../runtime/host/object-ref.js";
import { CONSTANT_GLOBALS } from "../runtime/image.js";
import { Marker } from "../runtime/memory/marker.js";
import { TOP_LEVEL } from "../runtime/values/functions.js";
import { MapObject } from "../runtime/values/map.js";
import {
  BufferObject,
  Closure,
  capturesOf,
  type HeapObject,
  isObject,
  kindOf,
  NativeObject,
  StringObject,
  typeOf,
  type Value,
} from "../runtime/values/values.js";
import type { Vm } from "../vm/index.js";
import { describe, entriesOf } from "./describe.js";

/** A named value. Plain data, so it survives `postMessage`. */
export interface Variable {
  readonly name: string;
  readonly type: Exclude<ValueType, "ObjectRef"> | ObjectKind;
  /** One short line. */
  readonly text: string;
  /** Only a heap object has one. */
  readonly id: number | undefined;
  /** How many children it has: elements, entries, bytes or captures. */
  readonly children: number;
  /** The register that holds it, if one does. */
  readonly register?: number;
}

/** Reads a stopped VM directly. An `ObjectRef` would charge fuel, and keep interned Strings alive. */
export class Inspector {
  /** The objects that have been shown since the program stopped, by id. */
  private readonly shown = new Map<number, HeapObject>();
  private objects: HeapObject[] | undefined;
  /** Without the collector, objects are numbered as they are first shown. */
  private readonly ownIds = new WeakMap<HeapObject, number>();
  private nextId = 0;

  constructor(private readonly vm: Vm) {}

  /** The program is about to go on, and may reuse ids. */
  forget(): void {
    this.shown.clear();
    this.objects = undefined;
  }

  registers(frame: Frame): Variable[] {
    const { fn, registers, address } = frame;
    if (fn.native) {
      const calledBack = address === Stage.CallingBack || address === Stage.CalledBack;
      return registers.map((value, i) => this.variable(calledBack ? ["state", "result"][i]! : `arg${i + 1}`, value));
    }
    const names = [...this.namesAt(address)];
    const named = new Set(names.map(({ register }) => register));
    for (let register = fn.module === TOP_LEVEL ? 0 : 1; register < registers.length; register++) {
      const given = register > 0 && register <= fn.parameters + fn.captures;
      if (named.has(register) || (!given && (registers[register] ?? null) === null)) continue;
      names.push({ name: `r${register}`, register });
    }
    return names.map(({ name, register }) => this.register(frame, name, register));
  }

  globals(): Variable[] {
    return this.vm.globalNames().map((name) => this.global(name)!);
  }

  lookUp(name: string, frame: Frame | undefined): Variable | undefined {
    const object = /^#-?\d+$/.test(name) ? this.find(Number(name.slice(1))) : undefined;
    if (object) return this.variable(name, object);
    if (frame === undefined) return this.global(name);
    const listed = this.registers(frame).findLast((variable) => variable.name === name);
    const register = name === "self" ? 0 : Number(/^r(0|[1-9]\d*)$/.exec(name)?.[1]);
    if (listed || frame.fn.native || !(register <= VOID_REGISTER)) return listed ?? this.global(name);
    return this.register(frame, name, register);
  }

  heap(start: number, end: number): { total: number; objects: Variable[] } {
    const all = this.allObjects();
    return { total: all.length, objects: all.slice(start, end).map((it) => this.variable(`#${this.idOf(it)}`, it)) };
  }

  children(id: number, start: number, end: number): Variable[] {
    const object = this.object(id);
    if (object instanceof MapObject) {
      return entriesOf(object, start, end).map(([key, value]) => this.variable(this.keyName(key), value));
    }
    const fn = object instanceof Closure ? object.fn : undefined;
    const names = fn && !fn.native ? this.namesAt(fn.entry) : [];
    return Array.from(elementsOf(object).slice(start, end), (value, i) => {
      const capture = fn && names.find(({ register }) => register === 1 + fn.parameters + start + i);
      return this.variable(capture?.name ?? `${start + i}`, value);
    });
  }

  text(id: number): string {
    const object = this.object(id);
    return object instanceof StringObject ? object.text : describe(this.vm.machine, object);
  }

  private variable(name: string, held: Value | undefined): Variable {
    const value = held ?? null;
    const text = describe(this.vm.machine, value);
    if (!isObject(value)) return { name, type: typeOf(value) as Variable["type"], text, id: undefined, children: 0 };
    const id = this.idOf(value);
    this.shown.set(id, value);
    const children = value instanceof MapObject ? value.size : elementsOf(value).length;
    return { name, type: kindOf(value), text, id, children };
  }

  private register({ fn, registers }: Frame, name: string, register: number): Variable {
    const value = register === 0 && fn.module !== TOP_LEVEL ? fn.module : registers[register];
    return { ...this.variable(name, value), register };
  }

  private global(name: string): Variable | undefined {
    const { globals, image } = this.vm.machine;
    const slot = image.globalSlots.get(name);
    if (slot !== undefined) return this.variable(name, globals[slot]);
    return CONSTANT_GLOBALS.has(name) ? this.variable(name, CONSTANT_GLOBALS.get(name)) : undefined;
  }

  /** Objects are keys by identity, so two that look alike are told apart by their ids. */
  private keyName(key: Value): string {
    const { text, id } = this.variable("", key);
    return id === undefined ? text : `${text} #${id}`;
  }

  private namesAt(address: number): readonly RegisterName[] {
    const { debugInfo } = this.vm.program;
    return debugInfo ? variablesAt(debugInfo, address).filter((variable) => "register" in variable) : [];
  }

  private idOf(object: HeapObject): number {
    const { collector } = this.vm.machine;
    let id = collector?.idOf(object) ?? this.ownIds.get(object);
    if (id === undefined) {
      // Under the collector this is an object that was swept while a plugin held it, and its id may be in use again.
      id = collector ? -++this.nextId : this.nextId++;
      this.ownIds.set(object, id);
    }
    return id;
  }

  private find(id: number): HeapObject | undefined {
    return this.shown.get(id) ?? this.allObjects().find((candidate) => this.idOf(candidate) === id);
  }

  private object(id: number): HeapObject {
    const object = this.find(id);
    if (object === undefined) throw new UsageError(`There is no object #${id}`);
    return object;
  }

  private allObjects(): HeapObject[] {
    if (this.objects) return this.objects;
    const { machine, scheduler } = this.vm;
    const found = [...(machine.collector?.live ?? [])];
    if (!machine.collector) {
      Marker.ofMachine(machine, scheduler.allFrames()).run((object) => found.push([object, this.idOf(object)]));
    }
    this.objects = found.sort((a, b) => a[1] - b[1]).map(([object]) => object);
    return this.objects;
  }
}

function elementsOf(object: HeapObject): readonly Value[] | Uint8Array {
  if (Array.isArray(object)) return object;
  if (object instanceof BufferObject) return object.bytes;
  if (object instanceof Closure) return capturesOf(object);
  if (!(object instanceof NativeObject)) return [];
  try {
    return Array.from(object.type.children?.(object.data) ?? [], (it) => (it instanceof ObjectRef ? it.target : it));
  } catch {
    // The run fails with the hook's error when the VM next calls it.
    return [];
  }
}
