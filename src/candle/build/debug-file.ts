import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { type Bytes, viewOf } from "../../bytes/view.js";
import { type DebugInfo, isConstant, type PositionRows, type RangedName, type Scope } from "../format/debug-info.js";
import { VOID_REGISTER } from "../format/limits.js";

const FORMAT = "wick-debug";
const VERSION = 2;
/** Version 2 only adds optional fields, so one reader serves both. */
const READABLE_VERSIONS = [1, VERSION];

/** The text of the file that goes beside `executable`, tied to it by a hash. */
export function encodeDebugInfo(info: DebugInfo, executable: Uint8Array): string {
  const hash = bytesToHex(sha256(executable));
  return `${JSON.stringify({ format: FORMAT, version: VERSION, sha256: hash, ...info })}\n`;
}

/** Gives `undefined` if the text is damaged, is of another version, or was written for another executable. */
export function decodeDebugInfo(text: string, executable: Bytes): DebugInfo | undefined {
  const bytes = viewOf(executable, "decodeDebugInfo takes the bytes of an executable");
  try {
    const { format, version, sha256: hash, ...info } = JSON.parse(text);
    const matches = format === FORMAT && READABLE_VERSIONS.includes(version) && hash === bytesToHex(sha256(bytes));
    return matches && isDebugInfo(info) ? info : undefined;
  } catch {
    // Not JSON, or JSON in which a list or a record is something else.
    return undefined;
  }
}

function isCount(value: number): boolean {
  return Number.isSafeInteger(value) && value >= 0;
}

function isText(value: unknown): boolean {
  return typeof value === "string";
}

function isDebugInfo(info: DebugInfo): boolean {
  const { files, rows, scopes, language = "", texts = [], globals = [], hiddenModules = [] } = info;
  return (
    files.every(isText) &&
    areRows(rows, files.length) &&
    scopes.every(isScope) &&
    isText(language) &&
    texts.every((text) => text === null || isText(text)) &&
    globals.every(({ name, global, file = 0 }) => isText(name) && isText(global) && isCount(file)) &&
    hiddenModules.every(isText)
  );
}

function areRows({ address, file, line, column, statement = address }: PositionRows, fileCount: number): boolean {
  const columns = [address, file, line, column, statement];
  return (
    columns.every((values) => values.length === address.length && values.every(isCount)) &&
    address.every((at, row) => (row === 0 || at > address[row - 1]!) && (line[row] === 0 || file[row]! < fileCount))
  );
}

function isName({ name, start = 0, end = 0 }: RangedName): boolean {
  return isText(name) && isCount(start) && isCount(end);
}

function isScope({ start, end, registers, globals = [], constants = [], displayName = "", frame }: Scope): boolean {
  return (
    isCount(start) &&
    isCount(end) &&
    registers.every(isName) &&
    registers.every(
      ({ register, element = 0 }) => isCount(register) && register <= VOID_REGISTER && isCount(element),
    ) &&
    globals.every((variable) => isName(variable) && isText(variable.global)) &&
    constants.every((variable) => isName(variable) && isConstant(variable.constant)) &&
    isText(displayName) &&
    [undefined, "hidden", "inline"].includes(frame)
  );
}
