import { type FileKind, kindOfFile, kindOfName, TELLING_BYTES } from "../programs/file-kinds.js";
import { startOf, statOf } from "./files.js";

/** The kind of what is at `path`. A folder is a project. A pipe can be read only once, so it is known by its name. */
export function kindOfPath(path: string): FileKind | undefined {
  const stats = statOf(path);
  if (stats?.isDirectory()) return "project";
  return stats?.isFile() ? kindOfFile(path, startOf(path, TELLING_BYTES)) : kindOfName(path);
}
