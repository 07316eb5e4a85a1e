import { listProgram, type Program, sourceLocation } from "wickvm/gesb";
import { cutListing, textOf } from "../listing.js";
import { type Listing, NO_ADDRESS, NO_LINE } from "../toolchain.js";

/** The place in the editor that an instruction came from. `file` is how the program names the editor's text. */
export function placeOf(program: Program, address: number, file: string): { line: number; column: number } | undefined {
  const location = sourceLocation(program, address);
  return location?.name === file ? { line: location.line, column: location.column } : undefined;
}

export function listingOf(program: Program, file: string): Listing {
  const rows = listProgram(program);
  const addresses = Int32Array.from(rows, ({ kind, address }) => (kind === "instruction" ? address! : NO_ADDRESS));
  const lines = addresses.map(
    (address) => (address !== NO_ADDRESS && placeOf(program, address, file)?.line) || NO_LINE,
  );
  return { ...cutListing(textOf(rows), "disasm"), map: { addresses, lines } };
}
