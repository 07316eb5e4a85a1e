/** Finds out what an opened file is, and what is wrong with it. */
import { LoadError } from "wickvm";
import { readExecutable } from "wickvm/casm";
import { type ByteRange, GesbError, isGesb, listProgram, locateError, readLayout, readProgram } from "wickvm/gesb";
import { MAX_FILE_BYTES, MAX_SOURCE_BYTES } from "../limits.js";
import { byteSize, counted, excerpt } from "../text.js";
import { cutListing, type Listing } from "./listings.js";

export interface Region extends ByteRange {
  readonly name: string;
  /** The page only shows its bytes. */
  readonly opaque?: boolean;
}

export interface Fault {
  readonly title: string;
  readonly message: string;
  /** A fault of the file as a whole has none. It may start at the file's end. */
  readonly range: ByteRange | undefined;
}

/** A file that can be looked at but not run: any `.gesb` file, or a damaged executable. */
export interface Report {
  readonly kind: "report";
  readonly format: string;
  readonly content: Blob;
  readonly regions: readonly Region[];
  readonly facts: readonly string[];
  readonly listing?: Listing;
  readonly fault?: Fault;
}

export type Opened = Report | { kind: "source"; source: string } | { kind: "executable"; content: Blob };

const GESB_HEADER_BYTES = 16;

export async function openFile(file: File): Promise<Opened> {
  refuseOver(file, MAX_FILE_BYTES, "files");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const extension = /\.\w+$/.exec(file.name)?.[0].toLowerCase();
  // A source may start with a label such as CANDLE, but the version that follows a real magic has a zero byte.
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  const binary = start.includes("\0");
  // The page gets a copy, since the file may change on disk while it is open.
  if (binary && start.startsWith("CAND")) return openExecutable(bytes, new Blob([bytes]));
  if ((binary && isGesb(bytes)) || extension === ".gesb") return openGesb(bytes, new Blob([bytes]));
  if (extension === ".candle") return openExecutable(bytes, new Blob([bytes]));
  refuseOver(file, MAX_SOURCE_BYTES, "sources");
  return { kind: "source", source: decodeSource(bytes) };
}

function refuseOver({ size }: File, limit: number, what: string): void {
  if (size > limit) throw new Error(`It has ${byteSize(size)}, and the page takes ${what} up to ${byteSize(limit)}.`);
}

function decodeSource(bytes: Uint8Array): string {
  if ([0xfffe, 0xfeff].includes(bytes[0]! * 256 + bytes[1]!)) throw new Error("It is UTF-16 text. Save it as UTF-8.");
  const unknown = new Error("It is not UTF-8 text, a CandleVM executable or a .gesb file.");
  if (bytes.includes(0)) throw unknown;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replaceAll("\r\n", "\n");
  } catch {
    throw unknown;
  }
}

function openExecutable(bytes: Uint8Array, content: Blob): Opened {
  try {
    readExecutable(bytes);
    return { kind: "executable", content };
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    const { type, offset } = error;
    const message = excerpt(error.message, 1000) + (offset === undefined ? "" : ` (byte offset ${offset})`);
    const range = offset === undefined ? undefined : { offset, size: type === "InvalidMagic" ? 4 : 1 };
    const fault = { title: type, message, range };
    return { kind: "report", format: "CandleVM executable", content, regions: [], facts: [], fault };
  }
}

function openGesb(bytes: Uint8Array, content: Blob): Report {
  const report = { kind: "report", format: "Game Event Script program", content, regions: regionsOf(bytes) } as const;
  try {
    const program = readProgram(bytes, { retention: "PreserveKnown" });
    const facts = [
      `module ${excerpt(program.moduleName)}, version ${program.programVersion}`,
      counted(program.bindings.length, "binding"),
      counted(program.code.length, "instruction"),
    ];
    const lines = listProgram(program).map(({ text }) => `${text}\n`);
    return { ...report, facts, listing: cutListing(lines.join(""), "disasm") };
  } catch (error) {
    if (!(error instanceof GesbError)) throw error;
    const title = `${error.name} (code ${error.code})`;
    const fault = { title, message: excerpt(error.message, 1000), range: locateError(bytes, error) };
    return { ...report, facts: [], fault };
  }
}

/** They cover the file without gaps. */
function regionsOf(bytes: Uint8Array): Region[] {
  if (!isGesb(bytes)) return [];
  const header = { name: "File header", offset: 0, size: Math.min(GESB_HEADER_BYTES, bytes.length) };
  const regions: Region[] = [header, ...readLayout(bytes)];
  const end = regions.at(-1)!.offset + regions.at(-1)!.size;
  return end < bytes.length ? [...regions, { name: "Unread bytes", offset: end, size: bytes.length - end }] : regions;
}
