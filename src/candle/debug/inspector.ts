import type { DebugInfo } from "../format/debug-info.js";
import { VOID_REGISTER } from "../format/limits.js";
import { UsageError } from "../runtime/errors.js";
import type { Frame } from "../runtime/frame.js";
import { globalNamesOf, readGlobal } from "../runtime/globals.js";
import type { Machine } from "../runtime/machine.js";
import { Marker } from "../runtime/memory/marker.js";
import { type HeapObject, isObject, StringObject, type Value } from "../runtime/values/values.js";
import type { Vm } from "../vm/index.js";
import { CANDLE } from "./candle-language.js";
import type { Expression, Language, StoppedProgram } from "./language.js";
import { type Local, namedLocals, nativeLocals, readRegister, sharedGlobals, unnamedLocals } from "./variables.js";

/** A named value. Plain data, so it survives `postMessage`. */
export interface Variable {
  readonly name: string;
  /** A value type or an object kind, such as `Byte` or `Map`, unless the source language has its own names. */
  readonly type: string;
  /** One short line. */
  readonly text: string;
  /** Only a heap object has one. */
  readonly id: number | undefined;
  /** How many children it has: elements, entries, bytes or captures. */
  readonly children: number;
  /** The register that holds it, if one does. */
  readonly register?: number;
  /** For a child, if the language has expressions for it: what follows its parent's, such as `.x` or `[0]`. */
  readonly access?: string;
}

/** The VM's frames that make up one frame of the source, innermost first. With none, only globals are seen. */
export type Parts = readonly Frame[];

/** Reads a stopped VM directly. An `ObjectRef` would charge fuel, and keep interned Strings alive. */
export class Inspector implements StoppedProgram {
  readonly machine: Machine;
  readonly debugInfo: DebugInfo | undefined;
  /** The objects that have been shown since the program stopped, by id. */
  private readonly shown = new Map<number, HeapObject>();
  private objects: HeapObject[] | undefined;
  /** Without the collector, objects are numbered as they are first shown. */
  private readonly ownIds = new WeakMap<HeapObject, number>();
  private nextId = 0;

  constructor(
    private readonly vm: Vm,
    readonly language: Language,
  ) {
    this.machine = vm.machine;
    this.debugInfo = vm.program.debugInfo;
  }

  get frames(): readonly Frame[] {
    return this.vm.scheduler.main.frames;
  }

  /** The program is about to go on, and may reuse ids. */
  forget(): void {
    this.shown.clear();
    this.objects = undefined;
  }

  locals(parts: Parts): Variable[] {
    const innermost = parts[0]!;
    const showsUnnamed = this.showsMachine && !innermost.fn.native;
    const unnamed = showsUnnamed ? unnamedLocals(innermost, this.vm.program.executable.code, this.debugInfo) : [];
    return [...this.namedLocals(parts), ...unnamed].map((local) => this.variable(local));
  }

  globals(parts: Parts): Variable[] {
    if (this.language.globals) return this.language.globals(parts[0], this).map((it) => this.variable(it));
    const declared = sharedGlobals(this.debugInfo, parts[0]);
    const taken = new Set(declared.values());
    const others = this.showsMachine ? globalNamesOf(this.machine).filter((name) => !taken.has(name)) : [];
    return [...declared, ...others.map((name) => [name, name] as const)].map(([name, global]) =>
      this.variable({ name, value: readGlobal(this.machine, global) }),
    );
  }

  lookUp(name: string, parts: Parts): Variable | undefined {
    const found = this.resolve(name, parts);
    return found && this.variable(found);
  }

  valueOfExpression(expression: Expression, parts: Parts): Value {
    return expression((name) => this.resolve(name, parts)?.value, this);
  }

  evaluate(text: string, parts: Parts): Variable {
    const name = text.trim();
    // A name that the debug information gives need not be one that the language's expressions could spell.
    const found = this.resolve(name, parts);
    return this.variable(found ?? { name, value: this.valueOfExpression(this.language.parse(name), parts) });
  }

  heap(start: number, end: number): { total: number; objects: Variable[] } {
    const all = this.allObjects();
    const objects = all.slice(start, end).map((value) => this.variable({ name: `#${this.idOf(value)}`, value }));
    return { total: all.length, objects };
  }

  children(id: number, start: number, end: number): Variable[] {
    return this.language.children(this.object(id), start, end, this).map((child) => this.variable(child));
  }

  text(id: number): string {
    const object = this.object(id);
    return object instanceof StringObject ? object.text : this.language.show(object, this).text;
  }

  /** Registers and globals that have no name in the source are the compiler's business, if the language has a view. */
  private get showsMachine(): boolean {
    return this.language === CANDLE;
  }

  private variable({ value, ...place }: Local): Variable {
    const id = isObject(value) ? this.idOf(value) : undefined;
    if (id !== undefined) this.shown.set(id, value as HeapObject);
    return { ...place, ...this.language.show(value, this), id };
  }

  private namedLocals(parts: Parts): Local[] {
    const frame = parts[0];
    if (frame === undefined) return [];
    return frame.fn.native ? nativeLocals(frame) : (this.language.locals?.(frame, this) ?? namedLocals(parts, this));
  }

  private resolve(name: string, parts: Parts): Local | undefined {
    const frame = parts[0];
    const isWanted = (candidate: Local): boolean => candidate.name === name;
    const local = this.namedLocals(parts).find(isWanted) ?? this.language.globals?.(frame, this).find(isWanted);
    if (local) return local;
    const global = this.language.globals ? undefined : sharedGlobals(this.debugInfo, frame).get(name);
    if (global !== undefined) return { name, value: readGlobal(this.machine, global) };
    const object = /^#-?\d+$/.test(name) ? this.find(Number(name.slice(1))) : undefined;
    if (object) return { name, value: object };
    return this.showsMachine ? this.resolveInMachine(name, frame) : undefined;
  }

  /** A register as CASM writes it, or a global that is set or that the code names. */
  private resolveInMachine(name: string, frame: Frame | undefined): Local | undefined {
    const register = name === "self" ? 0 : Number(/^r(0|[1-9]\d*)$/.exec(name)?.[1]);
    if (frame && !frame.fn.native && register <= VOID_REGISTER) {
      return { name, value: readRegister(frame, register), register };
    }
    const value = readGlobal(this.machine, name);
    return value !== null || (name !== "" && this.machine.image.globalSlots.has(name)) ? { name, value } : undefined;
  }

  idOf(object: HeapObject): number {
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
      const { frames, values } = scheduler.holdings();
      Marker.ofMachine(machine, frames, values).run((object) => found.push([object, this.idOf(object)]));
    }
    this.objects = found.sort((a, b) => a[1] - b[1]).map(([object]) => object);
    return this.objects;
  }
}
