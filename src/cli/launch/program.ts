/** Opens a Candle program and gathers the plugins that it runs with. */
import type { Plugin } from "../../candle/vm/index.js";
import { openProgram, type ProgramFile } from "../../node/program-file.js";
import { builtInPluginsFor } from "../../programs/built-in-plugins.js";
import { FILE_KINDS } from "../../programs/file-kinds.js";

export async function openCandleProgram(path: string): Promise<ProgramFile> {
  const file = await openProgram(path);
  const { machine, description } = FILE_KINDS[file.kind];
  if (machine === "candle") return file;
  throw new Error(`'${path}' is ${description}, and this command cannot execute it on CandleVM`);
}

/** The plugins at `paths`, and then those of Wick's own that the program requires. */
export async function pluginsFor(
  bytes: Uint8Array,
  paths: readonly string[],
  makeStd: () => Promise<Plugin>,
): Promise<Plugin[]> {
  const plugins: Plugin[] = [];
  for (const path of paths) plugins.push(await (await import("../../node/plugins.js")).loadPlugin(path));
  if (builtInPluginsFor(bytes, plugins).includes("std")) plugins.push(await makeStd());
  return plugins;
}
