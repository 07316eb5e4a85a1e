/** What the page shows of a file that it cannot run. */
import type { ByteRange } from "wickvm/gesb";
import type { Listing } from "./toolchain.js";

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
