import { UsageError } from "../../candle/runtime/errors.js";
import type { LoadOptions, VmOptions } from "../../candle/vm/options.js";
import { didYouMean } from "../../source/suggest.js";
import type { BuiltinSettings } from "../natives/settings.js";
import type { Given } from "./given.js";
import type { HostClass } from "./host-objects.js";

/** What a script gets from its host. */
export interface HostOptions extends Given, BuiltinSettings {
  /** The host's classes whose instances a script may be given, and what it may do with them. */
  readonly classes?: readonly HostClass[] | undefined;
  /** Takes an error from work that goes on after its call has returned. By default it is printed. */
  readonly onError?: ((error: unknown) => void) | undefined;
}

export interface ScriptOptions
  extends HostOptions,
    Pick<VmOptions, "fuel" | "maxMemory" | "maxDepth">,
    Pick<LoadOptions, "jit" | "compiled"> {
  /** Milliseconds for the top level and for each call, waiting included. 5,000 by default. */
  readonly timeout?: number | undefined;
}

export const DEFAULT_TIMEOUT = 5000;

const OF_HOST: Record<keyof HostOptions, true> = {
  globals: true,
  modules: true,
  classes: true,
  onError: true,
  console: true,
  seed: true,
  clock: true,
};

const OF_VM: Record<Exclude<keyof ScriptOptions, keyof HostOptions>, true> = {
  fuel: true,
  timeout: true,
  maxMemory: true,
  maxDepth: true,
  jit: true,
  compiled: true,
};

export const VM_OPTION_NAMES = Object.keys(OF_VM);
const OPTION_NAMES = [...Object.keys(OF_HOST), ...VM_OPTION_NAMES];

/** Refuses an unknown option, so that a misspelt limit never means "no limit". */
export function checkScriptOptions(options: ScriptOptions): void {
  if (typeof options !== "object" || options === null)
    throw new UsageError("The options of a script must be an object");
  for (const [name, value] of Object.entries(options)) {
    if (!OPTION_NAMES.includes(name)) {
      const hint = didYouMean(name, OPTION_NAMES) ?? "what a script is to use goes in globals";
      throw new UsageError(`A script has no option "${name}"; ${hint}`);
    }
    const needsFunction = name === "console" || name === "clock" || name === "onError";
    if (needsFunction && value !== undefined && typeof value !== "function")
      throw new UsageError(`${name} must be a function`);
    if (name === "seed" && value !== undefined && !Number.isFinite(value))
      throw new UsageError("seed must be a finite number");
  }
}
