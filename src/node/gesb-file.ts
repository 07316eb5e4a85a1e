import { checkFileSize } from "../gesb/framing.js";
import type { Program } from "../gesb/model.js";
import { DEFAULT_LIMITS, type Retention } from "../gesb/options.js";
import { readProgram } from "../gesb/read.js";
import { readBytes } from "./files.js";
import { statOf } from "./project-files.js";

/** Reads and validates a `.gesb` file. One that passes the size limit is refused without being read. */
export function readGesbFile(path: string, retention: Retention): Program {
  checkFileSize(statOf(path)?.size ?? 0, DEFAULT_LIMITS.fileBytes);
  return readProgram(readBytes(path), { retention });
}

/** Whether two paths lead to one file, by whatever links. */
export function isSameFile(left: string, right: string): boolean {
  const [first, second] = [statOf(left), statOf(right)];
  return first !== undefined && first.ino === second?.ino && first.dev === second.dev;
}
