import { existsSync, statSync } from "node:fs";
import { decodeUtf8 } from "../bytes/text.js";
import type { DebugInfo } from "../candle/format/debug-info.js";
import { isGesb } from "../ges/format/magic.js";
import { readBytes } from "./files.js";

export interface ProgramFile {
  readonly bytes: Uint8Array;
  /** Its source paths are absolute. An executable's is read on each call, and ignored if it doesn't match. */
  debugInfo(): Promise<DebugInfo | undefined>;
}

/** A file is known by its magic or, if that is damaged, by its name. */
export function isGesbFile(path: string, bytes: Uint8Array): boolean {
  return isGesb(bytes) || (/\.gesb$/i.test(path) && decodeUtf8(bytes.subarray(0, 4)) !== "CAND");
}

/** Where the debug information of an executable is kept. */
export function debugPathOf(executablePath: string): string {
  return `${executablePath}.debug`;
}

/**
 * Opens an executable, or assembles in memory a `.casm` file, a project's folder or its `candlec.toml`. Errors in the
 * source throw an `AssemblyError`. The assembler and the hash are loaded only when needed, for a quick start.
 */
export async function openProgram(path: string): Promise<ProgramFile> {
  if (/\.casm$|(^|[/\\])candlec\.toml$/i.test(path) || (existsSync(path) && statSync(path).isDirectory())) {
    const { bytes, debugInfo } = (await import("./project.js")).assembleProject(path);
    return { bytes, debugInfo: async () => debugInfo };
  }
  const bytes = readBytes(path);
  return {
    bytes,
    debugInfo: async () =>
      existsSync(debugPathOf(path)) ? (await import("./debug-file.js")).readDebugInfo(path, bytes) : undefined,
  };
}
