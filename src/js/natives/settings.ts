/** What the host decides for the built-ins of one VM. */
import type { Machine } from "../../candle/runtime/machine.js";

export type ConsoleLevel = "log" | "info" | "debug" | "warn" | "error";

export interface BuiltinSettings {
  /** Takes each message of `console`, without a final newline. Without it, messages go to the host's own console. */
  readonly console?: ((level: ConsoleLevel, text: string) => void) | undefined;
  /** Starts `Math.random`. Without it, each VM gets a seed at random. A restored VM goes on from its saved state. */
  readonly seed?: number | undefined;
  /** Gives the time in milliseconds since 1970. Without it, `Date.now()` and `new Date()` are refused. */
  readonly clock?: (() => number) | undefined;
}

const settings = new WeakMap<Machine, BuiltinSettings>();

/** Call this before the VM runs any code. */
export function configureBuiltins(m: Machine, given: BuiltinSettings): void {
  settings.set(m, given);
}

export function settingsOf(m: Machine): BuiltinSettings {
  return settings.get(m) ?? {};
}
