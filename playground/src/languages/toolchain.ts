/** The half of a language that lives in the workers. All that it gives the page is plain data. */
import type { DebugInfo } from "wickvm";
import type { Terminal } from "../worker/terminal.js";
import type { LanguageId } from "./language.js";
import type { Run, RunOptions } from "./run.js";

/** What the page can list and run: the editor's text, or an executable that was opened. */
export type Subject = { readonly language: LanguageId; readonly name: string } & (
  | { readonly source: string }
  | { readonly executable: Blob }
);

export interface Built {
  /** The subject's name, which is how `debugInfo` names the text in the editor. */
  readonly name: string;
  /** What Download saves. */
  readonly bytes: Uint8Array;
  readonly debugInfo?: DebugInfo;
}

/** Lines and columns count from 1. A column is one Unicode character, not one UTF-16 unit. */
export interface Place {
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  readonly endColumn?: number | undefined;
}

export interface Problem extends Place {
  readonly severity: "error" | "warning";
  readonly code: string;
  readonly message: string;
  readonly hint?: string | undefined;
}

/** Which instruction each row of a disassembly shows. Both arrays are indexed by row, from 0. */
export interface CodeMap {
  /** `NO_ADDRESS` for a row that shows no instruction. */
  readonly addresses: Int32Array;
  /** The line in the editor that the instruction came from, or `NO_LINE`. */
  readonly lines: Int32Array;
}

export const NO_ADDRESS = -1;
export const NO_LINE = 0;

export interface Listing {
  readonly text: string;
  /** Says what was left out, or why there is no text. */
  readonly note?: string | undefined;
  /** Without it, the listing takes no breakpoints and never marks where the program stands. */
  readonly map?: CodeMap;
}

/** A name that a program can use without declaring it. */
export interface BuiltIn {
  readonly label: string;
  readonly detail: string;
}

export interface Toolchain {
  check(source: string, name: string): readonly Problem[] | Promise<readonly Problem[]>;
  /** Gives `undefined` if the source has errors. */
  build(source: string, name: string): Built | undefined | Promise<Built | undefined>;
  /** For completion. */
  builtIns?(): readonly BuiltIn[];
  disassembly(built: Built): Listing;
  /** The JavaScript that the engine makes of the program. */
  generated?(built: Built): Listing;
  /** Loads the program, and runs none of it. Throws `WickError` if it cannot be loaded. */
  start(built: Built, options: RunOptions, terminal: Terminal): Run | Promise<Run>;
}
