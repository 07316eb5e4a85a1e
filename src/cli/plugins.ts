import { type Command, Option } from "commander";
import { requiresPlugin } from "../candle/format/executable.js";
import type { Plugin } from "../candle/runtime/host/plugin.js";
import { isGesbFile, openProgram, type ProgramFile } from "../node/program-file.js";
import type { StdSettings } from "./std-host.js";

/** An option that may be given several times. */
export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser((value, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);
}

export function addPluginOption(command: Command): Command {
  return command.addOption(repeatable("-p, --plugin <path>", "load a JavaScript plugin"));
}

export async function loadPlugins(paths: readonly string[]): Promise<Plugin[]> {
  const plugins: Plugin[] = [];
  for (const path of paths) plugins.push(await (await import("../node/plugins.js")).loadPlugin(path));
  return plugins;
}

/** `std` comes last, and only if it is required, so that a program made for the reference VM sees the same ids. */
export async function pluginsFor(bytes: Uint8Array, paths: readonly string[], std: StdSettings): Promise<Plugin[]> {
  const plugins = await loadPlugins(paths);
  if (requiresPlugin(bytes, "std") && !plugins.some(({ name }) => name === "std")) {
    plugins.push((await import("./std-host.js")).stdForCommand(std));
  }
  return plugins;
}

/** Opens a program that is to be run or compiled. */
export async function openCandleProgram(path: string): Promise<ProgramFile> {
  const file = await openProgram(path);
  if (!isGesbFile(path, file.bytes)) return file;
  throw new Error(`'${path}' is a .gesb file. Wick can validate and inspect those, but it cannot execute them`);
}
