/** The diagnostics of the assembler, the builder and the linker. */
import { type Diagnostic as AnyDiagnostic, Report as AnyReport } from "../../source/diagnostics.js";
import { type FormatOptions, SourceError } from "../../source/report.js";

export const WARNING_CODES = [
  "W_MISSING_RET",
  "W_MISSING_ARGUMENTS",
  "W_EXTRA_ARGUMENTS",
  "W_CAPTURE_COUNT",
  "W_MISSING_CLOSURE",
  "W_UNKNOWN_PLUGIN",
  "W_UNKNOWN_MODULE",
  "W_UNKNOWN_FUNCTION",
  "W_UNKNOWN_RESOURCE",
  "W_UNUSED_MODULE",
  "W_UNUSED_FUNCTION",
  "W_UNUSED_RESOURCE",
  "W_DUPLICATE_FUNCTION",
  "W_JUMP_PAST_END",
  "W_LINE_ENDINGS",
  "W_CONFIG",
  "W_SKIPPED_FILE",
  "W_DEBUG_INFO",
] as const;

export type WarningCode = (typeof WARNING_CODES)[number];
export type ErrorCode =
  | "E_LEX"
  | "E_PARSE"
  | "E_INSTRUCTION"
  | "E_CAPTURE_COUNT"
  | "E_DUPLICATE_FUNCTION"
  | "E_SEMANTIC"
  | "E_LINK"
  | "E_IO"
  | "E_TASK";

export type Diagnostic = AnyDiagnostic<ErrorCode | WarningCode>;

export class Report extends AnyReport<ErrorCode | WarningCode> {}

/** A program could not be assembled. */
export class AssemblyError extends SourceError<Diagnostic> {
  override name = "AssemblyError";

  constructor(diagnostics: readonly Diagnostic[], options?: FormatOptions) {
    super("Assembly", diagnostics, options);
  }
}
