import { Source } from "../../source/source.js";
import { type Diagnostic, Report } from "../build/diagnostics.js";
import { Draft } from "../build/draft.js";
import { type Assembly, type LinkOptions, link, type Outcome, orThrow } from "../build/linker.js";
import { parseSource } from "./parser.js";

export interface AssembleOptions extends LinkOptions {
  /** The name that diagnostics and debug information give the source. By default `main.casm`. */
  readonly file?: string | undefined;
}

/** Assembles one CASM file, whose functions are in module `main` unless it says otherwise. Throws `AssemblyError`. */
export function assemble(source: string, options: AssembleOptions = {}): Assembly {
  return orThrow(run(source, options));
}

/** Every error and warning that `assemble` would give, without throwing. */
export function check(source: string, options: AssembleOptions = {}): readonly Diagnostic[] {
  return run(source, options).diagnostics;
}

function run(text: string, { file = "main.casm", ...options }: AssembleOptions): Outcome {
  if (typeof text !== "string") throw new TypeError("CASM source must be a string; decode bytes as UTF-8 first");
  const draft = new Draft();
  const report = new Report();
  parseSource(new Source(file, text), "main", draft, report);
  return link(draft, report, options);
}
