/** Making a running script from a compiled one. */
import type { Bytes } from "../../bytes/view.js";
import type { DebugInfo } from "../../candle/format/debug-info.js";
import { UsageError } from "../../candle/runtime/errors.js";
import { type Input, Suspension } from "../../candle/runtime/host/plugin.js";
import type { AsyncOptions } from "../../candle/runtime/host/task.js";
import { load, type Program } from "../../candle/vm/program.js";
import { Vm } from "../../candle/vm/vm.js";
import { loadBuiltinsFor } from "../natives/regexp/loading.js";
import { jsPlugin } from "../plugin.js";
import { libraryFunction } from "./library.js";
import {
  checkScriptOptions,
  DEFAULT_TIMEOUT,
  type HostOptions,
  type ScriptOptions,
  VM_OPTION_NAMES,
} from "./options.js";
import { Script, type Untyped } from "./script.js";

/** What `compile` gives, or the bytes that `wick build` wrote. Without debug information, errors have no lines. */
export type BuiltScript = Bytes | { readonly bytes: Bytes; readonly debugInfo?: DebugInfo | undefined };

/** The scripts that are made from one build share its decoded and compiled code. */
const programs = new WeakMap<object, Program>();

function programOf(built: BuiltScript, { jit, compiled }: ScriptOptions): Program {
  if (typeof built !== "object" || built === null || "then" in built) {
    throw new UsageError("A script is loaded from what compile gives, once that has been awaited, or from its bytes");
  }
  const known = programs.get(built);
  if (known && known.options.jit === jit && known.options.compiled === compiled) return known;
  const { bytes, debugInfo } = "bytes" in built ? built : { bytes: built, debugInfo: undefined };
  const program = load(bytes, { plugins: [jsPlugin()], debugInfo, jit, compiled });
  programs.set(built, program);
  return program;
}

export async function newVm(built: BuiltScript, options: ScriptOptions): Promise<Vm> {
  checkScriptOptions(options);
  const { fuel, maxMemory, maxDepth, timeout = DEFAULT_TIMEOUT } = options;
  const vm = programOf(built, options).createVm({ fuel, maxMemory, maxDepth, timeout });
  libraryFunction(vm.machine, "runCall");
  await loadBuiltinsFor(vm.machine);
  return vm;
}

/** Readies a script without running any of it. The host then runs `script.topLevel`, at once or share by share. */
export async function loadScript<Exports = Record<string, Untyped>>(
  built: BuiltScript,
  options: ScriptOptions = {},
): Promise<Script<Exports>> {
  return new Script(await newVm(built, options), options);
}

/** Makes a script of a VM that the host has created itself, such as a debugger's. The VM must not have run. */
export async function attachScript<Exports = Record<string, Untyped>>(
  vm: Vm,
  options: HostOptions = {},
): Promise<Script<Exports>> {
  if (!(vm instanceof Vm) || vm.state !== "ready") throw new UsageError("attachScript needs a VM that has not run");
  checkScriptOptions(options);
  const misplaced = Object.keys(options).find((name) => VM_OPTION_NAMES.includes(name));
  if (misplaced) throw new UsageError(`attachScript has no option "${misplaced}"; give it to whatever makes the VM`);
  await loadBuiltinsFor(vm.machine);
  return new Script(vm, options);
}

/** Loads a script and runs its top level, with all that it awaits. `signal` can stop that. */
export async function runScript<Exports = Record<string, Untyped>>(
  built: BuiltScript,
  options: ScriptOptions & AsyncOptions = {},
): Promise<Script<Exports>> {
  const { signal, ...rest } = options ?? (checkScriptOptions(options) as never);
  const script = await loadScript<Exports>(built, rest);
  await script.topLevel.runAsync({ signal });
  return script;
}

/**
 * A host function returns this to stop the task that called it, until the host calls that task's `wake`. The task shows
 * `request` meanwhile, and can be saved.
 */
export function suspend(request?: unknown): Suspension {
  return new Suspension(request as Input);
}
