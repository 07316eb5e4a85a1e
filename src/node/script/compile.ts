import type { CompiledScript } from "../../js/compiler/index.js";
import { compileWithIo } from "../../js/io/compile.js";
import { workingFolder } from "../files.js";
import { ScriptSources } from "./sources.js";

/** Compiles the script at `path` with all that it imports, and tells which files those were. Throws `CompileError`. */
export async function compileScript(path: string): Promise<CompiledScript & { inputs: readonly string[] }> {
  const { entry, resolve, paths } = new ScriptSources(path);
  return { ...(await compileWithIo(entry.text, { file: entry.file, resolve, base: workingFolder() })), inputs: paths };
}
