import { statSync } from "node:fs";
import { LoadError } from "../candle/format/errors.js";
import type { Plugin } from "../candle/runtime/host/plugin.js";
import { importFile } from "./native-import.js";

/** @internal */
export function cannotLoad(path: string, reason: string, cause?: unknown): LoadError {
  return new LoadError("PluginLoad", `Could not load plugin at path '${path}':\n${reason}`, undefined, { cause });
}

/** Imports a JavaScript module whose default export is a plugin. This runs the module with the process's rights. */
export async function loadPlugin(path: string): Promise<Plugin> {
  return asPlugin(await importPlugin(path), path);
}

/** @internal The default export of the module at `path`, whatever it is. */
export async function importPlugin(path: string): Promise<unknown> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new LoadError("PluginNotFound", `Could not find plugin at path: ${path}`);
  }
  if (/\.(so(\.\d+)*|dll|dylib)$/i.test(path)) {
    throw cannotLoad(
      path,
      "Wick cannot load the Rust VM's native plugins (.so, .dll, .dylib); its plugins are JavaScript modules",
    );
  }
  try {
    return (await importFile(path)).default;
  } catch (error) {
    throw cannotLoad(path, error instanceof Error ? `${error.name}: ${error.message}` : String(error), error);
  }
}

/** @internal */
export function asPlugin(exported: unknown, path: string): Plugin {
  if (typeof (exported as Plugin | undefined)?.modules === "object") return exported as Plugin;
  throw cannotLoad(path, "Its default export must be a plugin: an object with a name, a version and modules");
}
