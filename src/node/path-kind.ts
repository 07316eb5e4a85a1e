import { closeSync, openSync, readSync } from "node:fs";
import { type FileKind, kindOfFile, kindOfName, TELLING_BYTES } from "../programs/file-kinds.js";
import { statOf } from "./files.js";

/** The kind of what is at `path`. A folder is a project. A pipe can be read only once, so it is known by its name. */
export function kindOfPath(path: string): FileKind | undefined {
  const stats = statOf(path);
  if (stats?.isDirectory()) return "project";
  return stats?.isFile() ? kindOfFile(path, startOf(path)) : kindOfName(path);
}

/** Empty if the file cannot be read. Whoever goes on to open it reports why. */
function startOf(path: string): Uint8Array {
  const start = new Uint8Array(TELLING_BYTES);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    return start.subarray(0, readSync(descriptor, start, 0, start.length, 0));
  } catch {
    return new Uint8Array();
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
