import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { type Bytes, viewOf } from "../../bytes/view.js";
import type { DebugInfo, PositionRows, Scope } from "../format/debug-info.js";
import { VOID_REGISTER } from "../format/limits.js";

const FORMAT = "wick-debug";
const VERSION = 1;

/** The text of the file that goes beside `executable`, tied to it by a hash. */
export function encodeDebugInfo({ files, rows, scopes }: DebugInfo, executable: Uint8Array): string {
  const hash = bytesToHex(sha256(executable));
  return `${JSON.stringify({ format: FORMAT, version: VERSION, sha256: hash, files, rows, scopes })}\n`;
}

/** Gives `undefined` if the text is damaged, is of another version, or was written for another executable. */
export function decodeDebugInfo(text: string, executable: Bytes): DebugInfo | undefined {
  const bytes = viewOf(executable, "decodeDebugInfo takes the bytes of an executable");
  try {
    const { format, version, sha256: hash, files, rows, scopes } = JSON.parse(text);
    const valid =
      format === FORMAT &&
      version === VERSION &&
      hash === bytesToHex(sha256(bytes)) &&
      files.every((file: unknown) => typeof file === "string") &&
      areRows(rows, files.length) &&
      scopes.every(isScope);
    return valid ? { files, rows, scopes } : undefined;
  } catch {
    // Not JSON, or JSON in which a list or a record is something else.
    return undefined;
  }
}

function isCount(value: number): boolean {
  return Number.isSafeInteger(value) && value >= 0;
}

function areRows({ address, file, line, column }: PositionRows, fileCount: number): boolean {
  return (
    [address, file, line, column].every((values) => values.length === address.length && values.every(isCount)) &&
    address.every((at, row) => (row === 0 || at > address[row - 1]!) && (line[row] === 0 || file[row]! < fileCount))
  );
}

function isScope({ start, end, registers }: Scope): boolean {
  return (
    isCount(start) &&
    isCount(end) &&
    registers.every(({ name, register }) => typeof name === "string" && isCount(register) && register <= VOID_REGISTER)
  );
}
