/** Finds out what an opened file is, and what is wrong with it. */
import { FILE_KINDS, kindOfFile } from "wickvm/programs";
import { reportOnDamage } from "../languages/candle/report.js";
import { reportOnGesb } from "../languages/ges/report.js";
import type { LanguageId } from "../languages/language.js";
import type { Report } from "../languages/report.js";
import { MAX_FILE_BYTES, MAX_SOURCE_BYTES } from "../limits.js";
import { byteSize } from "../text.js";

export type Opened =
  | Report
  | { readonly kind: "source"; readonly language: LanguageId; readonly source: string }
  | { readonly kind: "executable"; readonly language: LanguageId; readonly content: Blob };

export async function openFile(file: File): Promise<Opened> {
  refuseOver(file, MAX_FILE_BYTES, "files");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const kind = kindOfFile(file.name, bytes);
  switch (kind) {
    case "candle": {
      // The page gets a copy, since the file may change on disk while it is open.
      const content = new Blob([bytes]);
      return reportOnDamage(bytes, content) ?? { kind: "executable", language: "casm", content };
    }
    case "gesb":
      return reportOnGesb(bytes, new Blob([bytes]));
    case "casm":
    case undefined:
      refuseOver(file, MAX_SOURCE_BYTES, "sources");
      return { kind: "source", language: "casm", source: decodeSource(bytes) };
    case "script":
    case "ges":
    case "project":
      throw new Error(`It is ${FILE_KINDS[kind].description}, which the playground does not run.`);
  }
}

function refuseOver({ size }: File, limit: number, what: string): void {
  if (size > limit) throw new Error(`It has ${byteSize(size)}, and the page takes ${what} up to ${byteSize(limit)}.`);
}

function decodeSource(bytes: Uint8Array): string {
  if ([0xfffe, 0xfeff].includes(bytes[0]! * 256 + bytes[1]!)) throw new Error("It is UTF-16 text. Save it as UTF-8.");
  if (bytes.includes(0)) throw new Error("It is not UTF-8 text, a CandleVM executable or a .gesb file.");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replaceAll("\r\n", "\n");
  } catch {
    throw new Error("It is not UTF-8 text. Save it as UTF-8.");
  }
}
