import { UsageError } from "../../candle/runtime/errors.js";
import { readGlobal } from "../../candle/runtime/globals.js";
import type { Slot } from "../../candle/runtime/host/plugin.js";
import type { AsyncOptions, Task } from "../../candle/runtime/host/task.js";
import { Closure, type Value } from "../../candle/runtime/values/values.js";
import { signalOf } from "../../candle/vm/options.js";
import type { Vm } from "../../candle/vm/vm.js";
import { describeError } from "../../source/stack.js";
import { didYouMean } from "../../source/suggest.js";
import { configureBuiltins } from "../natives/settings.js";
import { manifestOf } from "../runtime/companions.js";
import { Bridge } from "./bridge.js";
import { install, nameFunctions } from "./given.js";
import type { AnyFunction } from "./host-functions.js";
import type { HostOptions } from "./options.js";

// biome-ignore lint/suspicious/noExplicitAny: a script's values have no static types, unless the host declares them
export type Untyped = any;

export type ScriptTask = Task<Untyped, unknown>;

/** One running copy of a script, with its own variables and limits. It needs no disposing. */
export class Script<Exports = Record<string, Untyped>> {
  /** What the entry module exports. Reading one gives a copy of its present value, and a function can be called. */
  readonly exports: Exports;
  /** @internal */
  readonly bridge: Bridge;
  /** The Candle global of each export. */
  private readonly exportGlobals: ReadonlyMap<string, string>;

  /** @internal `vm` has not run, or comes from a snapshot. `restore` may fill it before it is given the host's values. */
  constructor(
    /** The VM underneath, for its `fuel`, `timeout`, `fuelUsed` and `memoryUsed()`. */
    readonly vm: Vm,
    /** @internal */
    readonly options: HostOptions,
    restore?: () => void,
  ) {
    const { classes = [], onError = (error) => console.error(describeError(error).trimEnd()) } = options;
    this.bridge = new Bridge(vm, classes, onError);
    vm.crossing = this.bridge as Vm["crossing"];
    configureBuiltins(vm.machine, options);
    nameFunctions(this.bridge, options);
    restore?.();
    install(this.bridge, options);
    const { exports } = manifestOf(vm.machine.image);
    const isPair = (entry: unknown): boolean => Array.isArray(entry) && entry.every((part) => typeof part === "string");
    this.exportGlobals = new Map(Array.isArray(exports) ? exports.filter(isPair) : []);
    this.exports = this.exportsObject() as Exports;
  }

  /** The task that evaluates the script's modules. `runScript` has run it, and after `loadScript` the host does. */
  get topLevel(): ScriptTask {
    return this.vm.topLevel as ScriptTask;
  }

  /** Calls an export by name, or a function that the script gave, and lets the event loop run meanwhile. */
  async callAsync(
    callee: string | AnyFunction,
    args: readonly unknown[] = [],
    options: AsyncOptions = {},
  ): Promise<Untyped> {
    if (!Array.isArray(args)) throw new UsageError("callAsync takes the function's arguments as an array");
    return this.bridge.calls.callAsync(this.closureFor(callee), args, signalOf(options));
  }

  /** Makes a task for a call, which can be run share by share, suspended and saved. Nothing runs until the host says. */
  start(callee: string | AnyFunction, ...args: unknown[]): ScriptTask {
    return this.vm.handleOf(this.bridge.calls.start(this.closureFor(callee), args)) as ScriptTask;
  }

  /** Every task that has not ended, oldest first, apart from the top level. */
  tasks(): ScriptTask[] {
    return this.vm.tasks() as ScriptTask[];
  }

  /** While a host function runs, the task that called it. */
  get task(): ScriptTask | undefined {
    return this.vm.task as ScriptTask | undefined;
  }

  /** The host's state for this script. The script's functions in it count as its memory, and go into saves and reloads. */
  slot<T>(slot: Slot<T>): T {
    return this.vm.slot(slot);
  }

  private closureFor(callee: string | AnyFunction): Closure {
    const global = typeof callee === "string" ? this.exportGlobals.get(callee) : undefined;
    const closure = global === undefined ? this.bridge.closureBehind(callee) : readGlobal(this.vm.machine, global);
    if (closure instanceof Closure) return closure;
    if (typeof callee !== "string")
      throw new UsageError("The callee must be an export's name, or a function of this script");
    const hint = global === undefined ? didYouMean(callee, this.exportGlobals.keys()) : undefined;
    const early = this.vm.state === "ready" ? "its top level has not run" : hint;
    throw new UsageError(`The script exports no function "${callee}"${early ? `; ${early}` : ""}`);
  }

  private exportsObject(): object {
    const { machine } = this.vm;
    const exports = Object.create(null);
    for (const [name, global] of this.exportGlobals) {
      const slot = machine.image.globalSlot(global);
      let closure: Value | undefined;
      let wrapper: unknown;
      const get = (): unknown => {
        const value = machine.globals[slot] ?? readGlobal(machine, global);
        if (value === closure) return wrapper;
        if (!(value instanceof Closure)) return this.bridge.toHost(value);
        closure = value;
        wrapper = this.bridge.toHost(value);
        return wrapper;
      };
      Object.defineProperty(exports, name, { get, enumerable: true });
    }
    // A dictionary, as it starts, is slower to read from.
    return Object.freeze(Object.defineProperties({ __proto__: null }, Object.getOwnPropertyDescriptors(exports)));
  }
}
