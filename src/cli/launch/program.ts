/** Opens a Candle program and gathers the plugins that it runs with. */
import type { Plugin } from "../../candle/vm/index.js";
import { openProgram, type ProgramFile } from "../../node/program-file.js";
import { type BuiltInPlugin, builtInPluginsFor } from "../../programs/built-in-plugins.js";
import { FILE_KINDS } from "../../programs/file-kinds.js";

export async function openCandleProgram(path: string): Promise<ProgramFile> {
  const file = await openProgram(path);
  const { machine, description } = FILE_KINDS[file.kind];
  if (machine === "candle") return file;
  throw new Error(`'${path}' is ${description}, and this command cannot execute it on CandleVM`);
}

/** The plugins at `paths`, and then those of Wick's own that the program requires, each made by its `makers` entry. */
export async function pluginsFor(
  bytes: Uint8Array,
  paths: readonly string[],
  makers: Record<BuiltInPlugin, () => Promise<Plugin>>,
): Promise<Plugin[]> {
  const plugins: Plugin[] = [];
  for (const path of paths) plugins.push(await (await import("./user-plugins.js")).loadUserPlugin(path));
  for (const name of builtInPluginsFor(bytes, plugins)) plugins.push(await makers[name]());
  return plugins;
}
