import type { Executable } from "../format/executable.js";
import { InstructionDecoder } from "../format/instructions.js";
import { MAX_MODULES } from "../format/limits.js";
import { OBJECT_KINDS, VALUE_TYPES } from "../format/types.js";
import { fastPathOf } from "./host/fast-path.js";
import type { PluginSet } from "./host/plugin-set.js";
import type { Machine } from "./machine.js";
import { FunctionRef, type LoopCode, ModuleRef, TOP_LEVEL } from "./values/functions.js";
import { API_VERSION, StringObject, type Value } from "./values/values.js";

/** Turns hot bytecode into JavaScript. The interpreter knows the JIT only through this. */
export interface Compiler {
  /** How often a function is called, or a loop goes round, before it is offered. */
  readonly threshold: number;
  /** Whether a function of this size, which has loops, is to be compiled before its first call. */
  takesEarly(size: number): boolean;
  /** Sets `fn.code`, unless the function cannot be compiled. */
  compileFunction(fn: FunctionRef): void;
  compileLoop(fn: FunctionRef, head: number): LoopCode | undefined;
}

export const VM_VERSION = StringObject.of("1.0.1");
export const DEBUG_SLOT = 0;
/** Holds the globals that have no slot of their own: see globals.ts. */
export const UNSLOTTED_SLOT = 1;
/** A lone surrogate, which no program's name can be. */
const UNSLOTTED_NAME = "\ud800";

function tagGlobals(prefix: string, names: readonly string[]): [string, Value][] {
  return names.map((name, tag) => [prefix + name.replace("Ref", "_Ref").toUpperCase(), tag]);
}

/** The predefined globals that are the same in every VM. `DEBUG` is the only other. */
export const CONSTANT_GLOBALS: ReadonlyMap<string, Value> = new Map([
  ["API_VERSION", API_VERSION],
  ["VM_VERSION", VM_VERSION],
  ...tagGlobals("TYPE_", VALUE_TYPES),
  ...tagGlobals("OBJECT_TYPE_", OBJECT_KINDS),
]);

export function isReadOnlyGlobal(name: string): boolean {
  return name === "DEBUG" || CONSTANT_GLOBALS.has(name);
}

/** An executable linked with the names of some plugins. VMs share it, along with its decoded and compiled code. */
export class Image {
  readonly code: Uint8Array;
  readonly decoder: InstructionDecoder;
  /** The program's modules, then the plugins'. */
  readonly modules = new Map<string, ModuleRef>();
  readonly resources: ReadonlyMap<string, Uint8Array>;
  readonly topLevel = new FunctionRef(TOP_LEVEL, 0, { name: "", entry: 0, parameters: 0, captures: 0 });
  /** The name of each slot in `Machine.globals`. */
  readonly globalNames = ["DEBUG", UNSLOTTED_NAME];
  readonly globalSlots = new Map(this.globalNames.map((name, slot) => [name, slot]));
  /** By `NativeBinding.index`. */
  readonly natives: FunctionRef[] = [];
  /** The machines that are in the middle of a run. Their code counts on every slot having a value. */
  readonly running: Machine[] = [];
  compiler: Compiler | undefined = undefined;
  private readonly qualifiedNames = new Map<string, FunctionRef>();

  /** An `observed` image is decoded with a probe at each instruction. */
  constructor(
    executable: Executable,
    plugins: PluginSet,
    readonly observed: boolean,
  ) {
    this.code = executable.code;
    this.decoder = new InstructionDecoder(this.code);
    this.resources = new Map(executable.resources.map(({ id, data }) => [id, data]));
    for (const [id, { name, functions }] of executable.modules.entries()) {
      const module = this.addModule(id, name);
      for (const record of functions) {
        // Every entry past the end behaves alike.
        const signature = { ...record, entry: Math.min(record.entry, this.code.length) };
        module.functions.set(record.name, new FunctionRef(module, module.functions.size, signature));
      }
    }
    for (const [id, { name, functions }] of plugins.modules.entries()) {
      const module = this.addModule(MAX_MODULES + id, name);
      for (const { name, kinds, direct } of functions) {
        const signature = { name, entry: 0, parameters: kinds.length, captures: 0 };
        const fastPath = direct && !observed ? fastPathOf(direct) : undefined;
        const binding = { index: this.natives.length, kinds, direct, fastPath, needsFrames: observed };
        const fn = new FunctionRef(module, module.functions.size, signature, binding);
        module.functions.set(name, fn);
        this.natives.push(fn);
      }
    }
  }

  /** Finds `module::function`. Either name may hold `::` itself, so each split is tried. */
  functionNamed(name: string): FunctionRef | undefined {
    let fn = this.qualifiedNames.get(name);
    for (let at = -1; fn === undefined; ) {
      at = name.indexOf("::", at + 1);
      if (at < 0) break;
      fn = this.modules.get(name.slice(0, at))?.functions.get(name.slice(at + 2));
      if (fn) this.qualifiedNames.set(name, fn);
    }
    return fn;
  }

  /** Gives a name a slot in every VM of this image, for good. Only decoded and compiled code needs one. */
  globalSlot(name: string): number {
    let slot = this.globalSlots.get(name);
    if (slot === undefined) {
      slot = this.globalNames.push(name) - 1;
      this.globalSlots.set(name, slot);
      for (const machine of this.running) machine.growGlobals();
    }
    return slot;
  }

  private addModule(id: number, name: string): ModuleRef {
    const module = new ModuleRef(id, name);
    this.modules.set(name, module);
    return module;
  }
}
