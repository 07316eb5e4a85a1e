import { type Diagnostic, type Hint, Report } from "../../source/diagnostics.js";
import { SourceError } from "../../source/report.js";
import type { Source } from "../../source/source.js";
import { shorten } from "../format/text.js";

/** The stable codes that all Game Event Script compilers share. The part before the dot is the phase. */
export type CompileCode =
  | "parse.syntax"
  | "parse.sourceNestingExceeded"
  | "validate.duplicateType"
  | "validate.duplicatePredicate"
  | "validate.duplicateFunction"
  | "validate.duplicateConstant"
  | "validate.duplicateHandlerParameter"
  | "validate.duplicateDefinitionParameter"
  | "validate.duplicatePublishArgument"
  | "validate.duplicateVariable"
  | "validate.shadowedVariable"
  | "validate.predicateFunctionConflict"
  | "validate.missingCallable"
  | "validate.invalidPredicate"
  | "validate.wrongPredicateArity"
  | "validate.wrongFunctionArity"
  | "validate.invalidIdentifierCase"
  | "validate.invalidMessageCase"
  | "validate.invalidTypeConstructor"
  | "compile.unsupportedConstruct"
  | "compile.invalidArity"
  | "compile.invalidAssembly"
  | "compile.unresolvedSymbol"
  | "compile.numericLimitExceeded"
  | "compile.cyclicCallGraph"
  | "compile.invalidResourceMetadata"
  | "compile.invariantViolation";

const PHASES = ["parse", "validate", "compile"] as const;
export type CompilePhase = (typeof PHASES)[number];

export type SymbolKind = "type" | "predicate" | "function" | "handler" | "message" | "variable" | "globalDefinition";

export interface CompileDiagnostic extends Diagnostic<CompileCode> {
  readonly phase: CompilePhase;
  /** The name that the diagnostic is about, without a leading `$` or `:`. */
  readonly symbol?: string | undefined;
  readonly symbolKind?: SymbolKind | undefined;
  /** The module that the source declares. */
  readonly programName?: string | undefined;
  /** The whole place, which may span lines. The end is exclusive. */
  readonly range: Readonly<Record<"line" | "column" | "endLine" | "endColumn", number>>;
}

/** Sources could not be compiled. */
export class CompileError extends SourceError<CompileDiagnostic> {
  override name = "CompileError";

  constructor(diagnostics: readonly CompileDiagnostic[]) {
    super("CompileError", diagnostics);
  }
}

/** A stretch of a source, as offsets in UTF-16 units. */
export interface Place {
  readonly start: number;
  readonly end: number;
}

/** One of the sources that are compiled together. */
export interface Document {
  readonly id: number;
  readonly source: Source;
  /** Known once the `module` line has been read. */
  module: (Place & { readonly text: string }) | undefined;
}

export interface Details {
  readonly symbol?: string;
  readonly symbolKind?: SymbolKind;
  readonly hint?: Hint;
}

interface Fault extends Details {
  readonly code: CompileCode;
  readonly message: string;
  readonly document: Document;
  readonly place: Place;
}

/** More than this many would only scroll the first ones away. */
const MAX_DIAGNOSTICS = 100;
/** A message or a hint may quote names and lists of any length. */
const LONGEST_SENTENCE = 400;

function phaseOf(code: CompileCode): CompilePhase {
  return code.slice(0, code.indexOf(".")) as CompilePhase;
}

/** Collects what is wrong with the sources. */
export class Faults {
  private readonly found: Fault[] = [];

  get count(): number {
    return this.found.length;
  }

  get hasSyntaxErrors(): boolean {
    return this.found.some(({ code }) => phaseOf(code) === "parse");
  }

  add(code: CompileCode, message: string, document: Document, place: Place, details?: Details): void {
    this.found.push({ code, message, document, place, ...details });
  }

  /** Works out a hint that cannot wait. Each takes a search, so none is made once there are too many faults to show. */
  hintIfShown(hint: () => string | undefined): string | undefined {
    return this.found.length < MAX_DIAGNOSTICS ? hint() : undefined;
  }

  /** The first ones, by phase and then by place. */
  diagnostics(): CompileDiagnostic[] {
    const rank = ({ code }: Fault): number => PHASES.indexOf(phaseOf(code));
    const shown = this.found
      .toSorted((a, b) => rank(a) - rank(b) || a.document.id - b.document.id || a.place.start - b.place.start)
      .slice(0, MAX_DIAGNOSTICS);
    const report = new Report<CompileCode>();
    return shown.map(({ code, message, document: { source, module }, place, symbol, symbolKind, hint }, index) => {
      const advice = typeof hint === "function" ? hint() : hint;
      const span = source.span(place.start, place.end);
      report.add(code, shorten(message, LONGEST_SENTENCE), span, advice && shorten(advice, LONGEST_SENTENCE));
      const { line: endLine, column: endColumn } = source.position(place.end);
      const range = { ...source.position(place.start), endLine, endColumn };
      return {
        ...report.diagnostics[index]!,
        phase: phaseOf(code),
        symbol,
        symbolKind,
        programName: module?.text,
        range,
      };
    });
  }
}
