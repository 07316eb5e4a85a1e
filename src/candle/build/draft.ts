import type { PluginRequirement } from "../format/executable.js";
import type { Code } from "./code.js";
import type { WarningCode } from "./diagnostics.js";
import type { Source, Span } from "../../source/source.js";

/** A program before linking, as the parser and the builder make it. */
export class Draft {
  readonly plugins: PluginRequirement[] = [];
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
  /** The sources that are CASM, and not another language's. */
  readonly casm = new Set<Source>();
}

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
