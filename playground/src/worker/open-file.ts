/** Finds out what an opened file is, and what is wrong with it. */
import { builtInPluginsFor, FILE_KINDS, kindOfFile } from "wickvm/programs";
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
      const damage = (await import("../languages/candle/report.js")).reportOnDamage(bytes, content);
      return (
        damage ?? { kind: "executable", language: builtInPluginsFor(bytes).includes("js") ? "js" : "casm", content }
      );
    }
    case "gesb":
      return (await import("../languages/ges/report.js")).reportOnGesb(bytes, new Blob([bytes]));
    case "casm":
    case "script":
    case "ges":
    case undefined: {
      refuseOver(file, MAX_SOURCE_BYTES, "sources");
      const language = kind !== "script" ? (kind ?? "casm") : /ts$/.test(file.name) ? "ts" : "js";
      return { kind: "source", language, source: decodeSource(bytes) };
    }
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
