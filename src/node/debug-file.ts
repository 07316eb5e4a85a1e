import { readFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { decodeDebugInfo, encodeDebugInfo } from "../candle/build/debug-file.js";
import type { DebugInfo } from "../candle/format/debug-info.js";
import { debugPathOf } from "./build-paths.js";
import { writeAtomically } from "./files.js";

/** Stores paths relative to the file, so that a project can be moved, and two checkouts build the same bytes. */
export function writeDebugInfo(executablePath: string, bytes: Uint8Array, info: DebugInfo): void {
  const folder = dirname(resolve(executablePath));
  const files = info.files.map((file) => relative(folder, file).replaceAll(sep, "/"));
  writeAtomically(debugPathOf(executablePath), encodeDebugInfo({ ...info, files }, bytes));
}

/** The debug information beside an executable, with absolute paths, if it is there and was written for `bytes`. */
export function readDebugInfo(executablePath: string, bytes: Uint8Array): DebugInfo | undefined {
  let text: string;
  try {
    text = readFileSync(debugPathOf(executablePath), "utf8");
  } catch {
    return undefined;
  }
  const info = decodeDebugInfo(text, bytes);
  return info && { ...info, files: info.files.map((file) => resolve(dirname(executablePath), file)) };
}
