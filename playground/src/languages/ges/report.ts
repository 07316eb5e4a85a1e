/** The sections and the listing of a `.gesb` file, or its fault. */
import { GesbError, isGesb, locateError, readLayout, readProgram } from "wickvm/gesb";
import { counted, excerpt, LONGEST_MESSAGE } from "../../text.js";
import type { Region, Report } from "../report.js";
import { listingOf } from "./listing.js";

const GESB_HEADER_BYTES = 16;

export function reportOnGesb(bytes: Uint8Array, content: Blob): Report {
  const report = { kind: "report", format: "Game Event Script program", content, regions: regionsOf(bytes) } as const;
  try {
    const program = readProgram(bytes, { retention: "PreserveKnown" });
    const facts = [
      `module ${excerpt(program.moduleName)}, version ${program.programVersion}`,
      counted(program.bindings.length, "binding"),
      counted(program.code.length, "instruction"),
    ];
    return { ...report, facts, listing: listingOf(program, ""), runsAs: "ges" };
  } catch (error) {
    if (!(error instanceof GesbError)) throw error;
    const title = `${error.name} (code ${error.code})`;
    const fault = { title, message: excerpt(error.message, LONGEST_MESSAGE), range: locateError(bytes, error) };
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
