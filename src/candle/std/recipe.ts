/**
 * `std` works on the runtime's own values, so it must come from the same copy of Wick as the VM. The command has a copy
 * of its own, and a plugin file that it loads may export a `std` from the library's. That one is made again here.
 */
import type { Plugin } from "../vm/index.js";
import type { StdOptions } from "./options.js";

const RECIPE = Symbol.for("wickvm.std");

interface Recipe {
  readonly options: StdOptions;
  /** The plugin as `std` gave it, before its user could replace any part. */
  readonly original: Plugin;
}

export function withRecipe(plugin: Plugin, options: StdOptions): Plugin {
  const recipe: Recipe = { options, original: plugin };
  return { ...plugin, [RECIPE]: recipe } as Plugin;
}

/** For a plugin that is, or was spread from, a `std` of any copy of Wick, gives one that uses `std` in its place. */
export function remade(plugin: Plugin, std: (options: StdOptions) => Plugin): Plugin {
  const recipe = (plugin as { [RECIPE]?: Recipe } | undefined)?.[RECIPE];
  if (recipe === undefined) return plugin;
  const [theirs, ours] = [recipe.original, std(recipe.options)];
  const twins = new Map<unknown, unknown>();
  for (const [name, fn] of Object.entries(theirs.modules.std!)) twins.set(fn, ours.modules.std![name]);
  for (const key of ["nativeTypes", "save", "restore"] as const) twins.set(theirs[key], ours[key]);
  const withTwins = <T extends object>(parts: T): T =>
    Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, twins.get(part) ?? part])) as T;
  const modules = Object.entries(plugin.modules).map(([name, functions]) => [name, withTwins(functions)]);
  return { ...withTwins(plugin), modules: Object.fromEntries(modules) };
}
