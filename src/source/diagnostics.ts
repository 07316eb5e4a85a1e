import type { Span } from "./source.js";

/** A fault in a source, or a warning about it. */
export interface Diagnostic<Code extends string = string> {
  readonly severity: "error" | "warning";
  readonly code: Code;
  readonly message: string;
  readonly file?: string | undefined;
  /** Lines and columns count from 1. A column is one Unicode character, not one UTF-16 unit. */
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  /** The column after the last one at fault. */
  readonly endColumn?: number | undefined;
  /** How to mend it, such as "did you mean 'add'?". */
  readonly hint?: string | undefined;
  /** The text of `line`. */
  readonly sourceLine?: string | undefined;
}

/** A function is for a hint that takes a search to find. */
export type Hint = string | undefined | (() => string | undefined);

/** Each search passes over every name, so an unbounded number of them would take quadratic time. */
const MAX_SEARCHES = 100;

/** Collects the diagnostics of one run. A code that starts with `W_` is a warning, and any other is an error. */
export class Report<Code extends string = string> {
  readonly diagnostics: Diagnostic<Code>[] = [];
  errors = 0;
  private searches = 0;

  add(code: Code, message: string, span?: Span, hint?: Hint): void {
    const severity = code.startsWith("W_") ? "warning" : "error";
    if (severity === "error") this.errors++;
    this.diagnostics.push({
      severity,
      code,
      message,
      file: span?.source.file,
      line: span?.line,
      column: span?.column,
      endColumn: span?.endColumn,
      hint: typeof hint !== "function" ? hint : this.searches++ < MAX_SEARCHES ? hint() : undefined,
      sourceLine: span?.line === undefined ? undefined : span.source.line(span.line),
    });
  }
}
