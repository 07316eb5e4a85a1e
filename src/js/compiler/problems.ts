/** What can be wrong with a script's source. */
import { type Diagnostic, type Hint, Report } from "../../source/diagnostics.js";
import { type FormatOptions, SourceError } from "../../source/report.js";
import type { Source } from "../../source/source.js";

/** `E_UNSUPPORTED` is valid JavaScript that Wick refuses, and `E_LIMIT` is a source past one of its stated limits. */
export type ProblemCode = "E_SYNTAX" | "E_UNSUPPORTED" | "E_IMPORT" | "E_LIMIT";

/** A script could not be compiled. The message is all of `diagnostics`, formatted. */
export class CompileError extends SourceError<Diagnostic<ProblemCode>> {
  override name = "CompileError";

  constructor(diagnostics: readonly Diagnostic<ProblemCode>[], options?: FormatOptions) {
    super("Compile", diagnostics, options);
  }
}

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** More than this would only hide the first. */
const MAX_PROBLEMS = 20;

export class Problems {
  private readonly report = new Report<ProblemCode>();

  constructor(private readonly format?: FormatOptions) {}

  add(code: ProblemCode, message: string, source: Source, { start, end }: Range, hint?: Hint): void {
    this.report.add(code, message, source.span(start, end), hint);
    if (this.report.errors >= MAX_PROBLEMS) this.check();
  }

  /** `feature` is the subject of "is not supported". */
  refuse(feature: string, source: Source, range: Range, hint?: Hint): void {
    this.add("E_UNSUPPORTED", `${feature} is not supported`, source, range, hint);
  }

  /** Adds a problem that compiling cannot go on from, and gives the error to throw. */
  fatal(code: ProblemCode, message: string, source: Source, range: Range, hint?: Hint): CompileError {
    this.add(code, message, source, range, hint);
    return new CompileError(this.report.diagnostics, this.format);
  }

  /** Throws if there is any problem. */
  check(): void {
    if (this.report.errors > 0) throw new CompileError(this.report.diagnostics, this.format);
  }
}
