import { existsSync } from "node:fs";
import type { DebugInfo } from "../candle/format/debug-info.js";
import { FILE_KINDS, type FileKind, kindOfFile } from "../programs/file-kinds.js";
import { debugPathOf } from "./build-paths.js";
import { FileError, readBytes } from "./files.js";
import { kindOfPath } from "./path-kind.js";
import type { ScriptFileOptions } from "./script/compile.js";

const OTHER_DIALECT = /\.(c[jt]s|[jt]sx)$/i;

export interface ProgramFile {
  /** What was opened. A file that neither its bytes nor its name place is taken for an executable. */
  readonly kind: FileKind;
  readonly bytes: Uint8Array;
  /** Every file that was read to make `bytes`. */
  readonly inputs: readonly string[];
  /** Its source paths are absolute. An executable's is read on each call, and ignored if it doesn't match. */
  debugInfo(): Promise<DebugInfo | undefined>;
}

/**
 * Opens an executable, or builds in memory a script, a `.casm` file, a project's folder or its `candlec.toml`. Errors in
 * the source throw a `CompileError` or an `AssemblyError`. Each tool is loaded only when needed, for a quick start.
 */
export async function openProgram(path: string, options: ScriptFileOptions = {}): Promise<ProgramFile> {
  const kind = kindOfPath(path);
  if (kind === "casm" || kind === "project" || kind === "script") {
    const { bytes, debugInfo, inputs } =
      kind === "script"
        ? await (await import("./script/compile.js")).compileScript(path, options)
        : (await import("./project/project.js")).assembleWithInputs(path);
    return { kind, bytes, inputs, debugInfo: async () => debugInfo };
  }
  const bytes = readBytes(path);
  if (kind === undefined && OTHER_DIALECT.test(path)) {
    const reason = `a script is an ES module without JSX, named ${FILE_KINDS.script.names.join(", ")}`;
    throw new FileError("open", path, new Error(reason));
  }
  return {
    kind: kindOfFile(path, bytes) ?? "candle",
    bytes,
    inputs: [path, debugPathOf(path)],
    debugInfo: async () =>
      existsSync(debugPathOf(path)) ? (await import("./debug-file.js")).readDebugInfo(path, bytes) : undefined,
  };
}
