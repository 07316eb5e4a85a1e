/** What the page shows of a binary file's structure. */
import type { ByteRange } from "wickvm/gesb";
import type { LanguageId } from "./language.js";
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

/** For any `.gesb` file, or a damaged executable. */
export interface Report {
  readonly kind: "report";
  readonly format: string;
  readonly content: Blob;
  readonly regions: readonly Region[];
  readonly facts: readonly string[];
  readonly listing?: Listing;
  readonly fault?: Fault;
  /** Given if the file can be run. */
  readonly runsAs?: LanguageId;
}
