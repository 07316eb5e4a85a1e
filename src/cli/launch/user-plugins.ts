/** The modules given with `-p`. What one must export depends on the program: a script takes ordinary JavaScript values. */
import { requiresPlugin } from "../../candle/format/executable.js";
import { std } from "../../candle/std/index.js";
import { remade } from "../../candle/std/recipe.js";
import type { Plugin } from "../../candle/vm/index.js";
import type { HostOptions } from "../../js/host/options.js";
import { asPlugin, cannotLoad, importPlugin } from "../../node/plugins.js";
import { didYouMean } from "../../source/suggest.js";

/** What a plugin gives a script. These mean the same as in the library's options. */
export type ScriptPlugin = Pick<HostOptions, "globals" | "modules" | "classes">;

const SCRIPT_PLUGIN_KEYS = ["globals", "modules", "classes", "name", "version"];
const SCRIPT_PLUGIN_SHAPE =
  "For a script, its default export must be an object such as { globals: { shout(text) {} } }";

interface Imported {
  readonly path: string;
  readonly exported: Partial<Plugin> | undefined;
}

export class UserPlugins {
  private constructor(private readonly imported: readonly Imported[]) {}

  /** Runs each module, with the process's rights. */
  static async import(paths: readonly string[]): Promise<UserPlugins> {
    const imported: Imported[] = [];
    for (const path of paths) imported.push({ path, exported: (await importPlugin(path)) as Imported["exported"] });
    return new UserPlugins(imported);
  }

  /** The specifiers that a script may import from them. */
  get moduleNames(): string[] {
    return this.imported.flatMap(({ exported }) => Object.keys(exported?.modules ?? {}));
  }

  /** Those that the VM itself loads, for the executable `bytes` or else for CASM source. */
  forVm(bytes?: Uint8Array): Plugin[] {
    // The library's `std` is made again from the command's own copy.
    return this.imported
      .filter((plugin) => bytes === undefined || !isForScript(plugin, bytes))
      .map(({ path, exported }) => remade(asPlugin(exported, path), std));
  }

  /** All that they give the script `bytes`, as one. */
  forScript(bytes: Uint8Array): ScriptPlugin {
    const plugins = this.imported.filter((plugin) => isForScript(plugin, bytes));
    const checked = plugins.map(asScriptPlugin);
    if (checked.length === 1) return checked[0]!;
    const merged = { globals: {}, modules: {}, classes: checked.flatMap(({ classes = [] }) => classes) };
    for (const [i, plugin] of checked.entries()) {
      for (const part of ["globals", "modules"] as const) {
        const members = Object.getOwnPropertyDescriptors(plugin[part] ?? {});
        const taken = Object.keys(members).find((name) => Object.hasOwn(merged[part], name));
        if (taken !== undefined) throw cannotLoad(plugins[i]!.path, `An earlier plugin also gives ${part}.${taken}`);
        Object.defineProperties(merged[part], members);
      }
    }
    return merged;
  }
}

/** A script requires `js`, and perhaps `std`, and a plugin of either name replaces Wick's own. */
function isForScript({ exported }: Imported, bytes: Uint8Array): boolean {
  const name = exported?.name;
  return requiresPlugin(bytes, "js") && !(name === "std" || (typeof name === "string" && requiresPlugin(bytes, name)));
}

function asScriptPlugin({ path, exported }: Imported): ScriptPlugin {
  if (typeof exported !== "object" || exported === null) throw cannotLoad(path, SCRIPT_PLUGIN_SHAPE);
  const members = Object.values(exported.modules ?? {}).flatMap((module) => Object.values(module ?? {}));
  if (members.some((member) => Array.isArray(member?.params) && typeof member.call === "function")) {
    throw cannotLoad(path, `Its functions are written for CASM programs. ${SCRIPT_PLUGIN_SHAPE}`);
  }
  const unknown = Object.keys(exported).find((key) => !SCRIPT_PLUGIN_KEYS.includes(key));
  if (unknown !== undefined) {
    const hint = didYouMean(unknown, SCRIPT_PLUGIN_KEYS) ?? "what a script is to use goes in globals";
    throw cannotLoad(path, `A plugin for scripts has no member "${unknown}"; ${hint}`);
  }
  const { globals, modules, classes } = exported as ScriptPlugin;
  return { globals, modules, classes };
}
