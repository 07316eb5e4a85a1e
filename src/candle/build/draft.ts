import type { Source, Span } from "../../source/source.js";
import type { PluginRequirement } from "../format/executable.js";
import type { Code } from "./code.js";
import type { WarningCode } from "./diagnostics.js";

/** A program before linking, as the parser and the builder make it. */
export class Draft {
  readonly plugins: PluginRequirement[] = [];
  /** Where the name and the version of a requirement were written, if that was in a source. */
  readonly pluginSpans = new Map<PluginRequirement, { readonly name: Span; readonly version: Span }>();
  readonly modules = new Map<string, ModuleDraft>();
  readonly resources: ResourceDraft[] = [];
  /** The module whose `main` the standard start-up code calls. */
  main = "main";
  /** Where `.main` chose it. */
  mainSpan: Span | undefined;
  /** Replaces the standard start-up code. */
  top: Code | undefined;
  /** A declaration could not be read, so a name that seems to be missing may not be. */
  incomplete = false;
  /** What each file has silenced with `.allow`. */
  readonly allowed = new Map<string, Set<WarningCode | "E_CAPTURE_COUNT">>();
  /** For the sources whose reader can point at one part of an instruction. */
  readonly narrowers = new Map<Source, Narrower>();
  /** Each string in the code, as it is encoded there. */
  readonly strings = new Map<string, Uint8Array>();
  /** These four go into the debug information. */
  language: string | undefined;
  readonly texts = new Map<string, string>();
  readonly globals: { readonly name: string; readonly global: string; readonly file: string | undefined }[] = [];
  readonly hiddenModules = new Set<string>();
}

/** Given where an instruction starts, gives the span of its mnemonic, or of the name that it loads. */
export type Narrower = (start: Span, part: "mnemonic" | "name") => Span;

export interface ModuleDraft {
  readonly name: string;
  readonly span: Span | undefined;
  readonly functions: FunctionDraft[];
}

export interface FunctionDraft {
  readonly name: string;
  readonly parameters: number;
  readonly captures: number;
  readonly span: Span | undefined;
  /** A function declared with `at` has no code of its own, only an `entry`. */
  readonly code: Code | undefined;
  entry?: number;
}

export interface ResourceDraft {
  readonly id: string;
  readonly span: Span | undefined;
  /** Called only if the resource is kept. Gives `undefined` after reporting why there is no data. */
  read(): Uint8Array | undefined;
}
