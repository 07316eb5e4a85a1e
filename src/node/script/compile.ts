import type { CompiledScript, CompileOptions } from "../../js/compiler/index.js";
import { compileWithIo } from "../../js/io/compile.js";
import { workingFolder } from "../files.js";
import { ScriptSources } from "./sources.js";

export type ScriptFileOptions = Pick<CompileOptions, "hostModules">;

/** Compiles the script at `path` with all that it imports, and tells which files those were. Throws `CompileError`. */
export async function compileScript(
  path: string,
  { hostModules }: ScriptFileOptions = {},
): Promise<CompiledScript & { inputs: readonly string[] }> {
  const { entry, resolve, paths } = new ScriptSources(path);
  const script = await compileWithIo(entry.text, { file: entry.file, resolve, hostModules, base: workingFolder() });
  return { ...script, inputs: paths };
}
