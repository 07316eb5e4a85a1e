/** Opens a program with the plugins that the command line gives it. */
import type { Plugin } from "../../candle/vm/index.js";
import { openProgram, type ProgramFile } from "../../node/program-file.js";
import { type BuiltInPlugin, builtInPluginsFor } from "../../programs/built-in-plugins.js";
import { FILE_KINDS } from "../../programs/file-kinds.js";
import type { HostFlags } from "../options.js";
import type { UserPlugins } from "./user-plugins.js";

/** What `-p` and `--host-module` give a program. */
export interface Host {
  /** Missing without `-p`, so that a plain run need not load the code for them. */
  readonly plugins: UserPlugins | undefined;
  readonly hostModules: readonly string[];
}

export async function hostOf({ plugin: paths = [], hostModule = [] }: HostFlags): Promise<Host> {
  const plugins = paths.length > 0 ? await (await import("./user-plugins.js")).UserPlugins.import(paths) : undefined;
  return { plugins, hostModules: [...hostModule, ...(plugins?.moduleNames ?? [])] };
}

export async function openCandleProgram(path: string, host: Host): Promise<ProgramFile> {
  const file = await openProgram(path, host);
  const { machine, description } = FILE_KINDS[file.kind];
  if (machine === "candle") return file;
  throw new Error(
    `'${path}' is ${description}, and this command cannot execute it on CandleVM; use wick run or wick build`,
  );
}

/** The user's plugins, and then those of Wick's own that the program requires, each made by its `makers` entry. */
export async function pluginsFor(
  bytes: Uint8Array,
  host: Host,
  makers: Record<BuiltInPlugin, () => Promise<Plugin>>,
): Promise<Plugin[]> {
  const plugins = host.plugins?.forVm(bytes) ?? [];
  for (const name of builtInPluginsFor(bytes, plugins)) plugins.push(await makers[name]());
  return plugins;
}
