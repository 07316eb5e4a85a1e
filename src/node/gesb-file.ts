import { checkFileSize } from "../ges/format/framing.js";
import type { Program } from "../ges/format/model.js";
import { DEFAULT_LIMITS, type Retention } from "../ges/format/options.js";
import { readProgram } from "../ges/format/read.js";
import { readBytes, statOf } from "./files.js";

/** Reads and validates a `.gesb` file. One that passes the size limit is refused without being read. */
export function readGesbFile(path: string, retention: Retention): Program {
  checkFileSize(statOf(path)?.size ?? 0, DEFAULT_LIMITS.fileBytes);
  return readProgram(readBytes(path), { retention });
}
