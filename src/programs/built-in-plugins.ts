import { requiresPlugin } from "../candle/format/executable.js";

/** The plugins that come with Wick, in the order in which a host adds them. */
const BUILT_IN_PLUGINS = ["std", "js"] as const;

export type BuiltInPlugin = (typeof BUILT_IN_PLUGINS)[number];

/**
 * Which of Wick's own plugins to add after `given` for the executable `bytes`: those that it requires and that `given`
 * does not replace. A program can see the ids of plugin modules, so one that requires none must see none added.
 */
export function builtInPluginsFor(bytes: Uint8Array, given: readonly { name: string }[] = []): BuiltInPlugin[] {
  return BUILT_IN_PLUGINS.filter((name) => requiresPlugin(bytes, name) && !given.some((other) => other.name === name));
}
