import type { DebugInfo } from "../format/debug-info.js";
import { MAX_FRAMES } from "../format/limits.js";
import type { CompiledProgram } from "../jit/precompiled.js";
import { UsageError } from "../runtime/errors.js";
import { HIGHEST_MAX_DEPTH } from "../runtime/frame.js";
import type { Plugin } from "../runtime/host/plugin.js";
import type { AsyncOptions } from "../runtime/host/task.js";
import type { Observer } from "../runtime/machine.js";
import type { CollectorListener } from "../runtime/memory/collector.js";

export interface LoadOptions {
  /** The plugins of every VM that is not given its own. */
  readonly plugins?: readonly Plugin[] | undefined;
  /** `auto` compiles what gets hot, `always` compiles each function before its first call, and `off` interprets. */
  readonly jit?: "auto" | "always" | "off" | undefined;
  /** Puts source positions in stack traces. */
  readonly debugInfo?: DebugInfo | undefined;
  /** The default export of the module that `wick compile` wrote for this executable. */
  readonly compiled?: CompiledProgram | undefined;
  /** @internal Asked before each compiled instruction. True forces an exit there. */
  readonly stress?: (() => boolean) | undefined;
}

export interface VmOptions {
  /** In place of the program's. */
  readonly plugins?: readonly Plugin[] | undefined;
  /** One unit runs one instruction. Unlimited by default. */
  readonly fuel?: number | undefined;
  /** Bytes of live data. 256 MiB by default. */
  readonly maxMemory?: number | undefined;
  /** Milliseconds for each run or call. Unlimited by default. */
  readonly timeout?: number | undefined;
  /** The most frames that a task may have. 1,024 by default, unless a plugin asks for more. */
  readonly maxDepth?: number | undefined;
  /** The value of the global `DEBUG`. */
  readonly debug?: boolean | undefined;
  /** Runs the collector that CandleVM documents, which gives objects ids. Such a VM is only interpreted. */
  readonly collector?: boolean | CollectorListener | undefined;
  /** @internal */
  readonly observer?: Observer | undefined;
}

export const DEFAULT_MAX_MEMORY = 256 * 2 ** 20;

/** Checks a limit. A mistake here must not mean "no limit". */
export function checkLimit(name: string, value: number): number {
  if (typeof value === "number" && value >= 0) return value;
  throw new UsageError(`${name} must be a number that is not negative, but is ${JSON.stringify(`${value}`)}`);
}

/** The host's `maxDepth`, or else the highest that the format or a plugin asks for. */
export function maxDepthOf(given: number | undefined, plugins: readonly Plugin[]): number {
  const depth = given ?? plugins.reduce((most, { maxDepth = 0 }) => Math.max(most, maxDepth), MAX_FRAMES);
  if (Number.isInteger(depth) && depth >= 1 && depth <= HIGHEST_MAX_DEPTH) return depth;
  throw new UsageError(`maxDepth must be a whole number from 1 to ${HIGHEST_MAX_DEPTH}, but is ${depth}`);
}

const VM_OPTIONS = ["plugins", "fuel", "maxMemory", "timeout", "maxDepth", "debug", "collector", "observer"];
const LOAD_OPTIONS = ["plugins", "jit", "debugInfo", "compiled", "stress"];

/** Refuses an unknown option, so that a misspelt or misplaced limit never means "no limit". */
export function checkOptionNames(options: object, of: "load" | "createVm"): void {
  if (typeof options !== "object" || options === null) throw new UsageError(`The options of ${of} must be an object`);
  for (const name in options) {
    if ((of === "load" ? LOAD_OPTIONS : VM_OPTIONS).includes(name)) continue;
    const other = of === "load" ? VM_OPTIONS.includes(name) && "createVm" : LOAD_OPTIONS.includes(name) && "load";
    throw new UsageError(`${of} has no option "${name}"${other ? `; give it to ${other}` : ""}`);
  }
}

/** Refuses a signal that is given in place of the options, or a controller in place of the signal. Either would do nothing. */
export function signalOf(options: AsyncOptions): AbortSignal | undefined {
  let sound = options.signal === undefined || typeof options.signal?.aborted === "boolean";
  for (const name in options) sound &&= name === "signal";
  if (sound) return options.signal;
  throw new UsageError("The only option of an asynchronous run or call is signal, which must be an AbortSignal");
}

/** Refuses limits that are given to a run in place of the VM, where they would do nothing. */
export function refuseOptions(options: unknown, of: "run" | "resume"): void {
  if (typeof options !== "object" || options === null) return;
  throw new UsageError(`${of} takes no options; give limits to createVm, and a signal to ${of}Async`);
}

export function checkText(what: string, text: string): string {
  if (typeof text === "string") return text;
  throw new UsageError(`${what} must be a string, but is of type ${typeof text}`);
}
