/** `wick build` and `wick check` for a script. */
import { CompileError } from "../../js/compiler/index.js";
import type { Diagnostic } from "../../source/diagnostics.js";
import { executableBeside } from "../build-paths.js";
import { FileError } from "../files.js";
import { outputPath, writeBuild } from "../project/output.js";
import { compileScript, type ScriptFileOptions } from "./compile.js";

export interface ScriptBuild {
  /** The executable's path. Missing if the build failed. */
  readonly output?: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** Compiles a script and writes the executable, by default beside it. A build that fails leaves the earlier one whole. */
export async function buildScript(
  path: string,
  options: ScriptFileOptions & { readonly output?: string | undefined } = {},
): Promise<ScriptBuild> {
  try {
    const script = await compileScript(path, options);
    return writeBuild(outputPath(executableBeside(path), options.output), script, script.inputs, []);
  } catch (error) {
    return { diagnostics: diagnosticsOf(error) };
  }
}

/** Every error of a script and of what it imports. Writes nothing. */
export function checkScript(path: string, options: ScriptFileOptions = {}): Promise<readonly Diagnostic[]> {
  return compileScript(path, options).then(() => [], diagnosticsOf);
}

function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof CompileError) return error.diagnostics;
  if (error instanceof FileError) return [{ severity: "error", code: "E_IO", message: error.message }];
  throw error;
}
