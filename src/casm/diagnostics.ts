import { printable } from "../bytes/text.js";
import { WickError } from "../format/errors.js";
import type { Span } from "./source.js";

export const WARNING_CODES = [
  "W_MISSING_RET",
  "W_MISSING_ARGUMENTS",
  "W_EXTRA_ARGUMENTS",
  "W_CAPTURE_COUNT",
  "W_MISSING_CLOSURE",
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

export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly code: ErrorCode | WarningCode;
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

/** Collects the diagnostics of one run. */
export class Report {
  readonly diagnostics: Diagnostic[] = [];
  errors = 0;
  private searches = 0;

  add(code: ErrorCode | WarningCode, message: string, span?: Span, hint?: Hint): void {
    const severity = code.startsWith("E") ? "error" : "warning";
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

/** A program could not be assembled. The message is all of `diagnostics`, formatted. */
export class AssemblyError extends WickError {
  override name = "AssemblyError";
  readonly #options: FormatOptions | undefined;

  constructor(
    readonly diagnostics: readonly Diagnostic[],
    options?: FormatOptions,
  ) {
    super("Assembly", formatDiagnostics(diagnostics, options).trimEnd());
    this.#options = options;
  }

  /** @internal The message as a terminal shows it. */
  report(color: boolean): string {
    return formatDiagnostics(this.diagnostics, { ...this.#options, color });
  }
}

export interface FormatOptions {
  /** Adds ANSI colours. */
  readonly color?: boolean;
  /** A folder's path with its final separator. Files inside it are shown relative to it. */
  readonly base?: string;
}

const COLORS = { error: "1;31", warning: "1;33", frame: "36" };
/** Of a longer line, only the part around the fault is shown. */
const EXCERPT_WIDTH = 120;
const WIDE = /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]/gu;

/** Lays diagnostics out for a terminal, each with its source line, a caret and its hint. */
export function formatDiagnostics(
  diagnostics: readonly Diagnostic[],
  { color = false, base = "" }: FormatOptions = {},
): string {
  const paint = (kind: keyof typeof COLORS, text: string): string =>
    color ? `\x1b[${COLORS[kind]}m${text}\x1b[0m` : text;
  const entries = diagnostics.map((diagnostic) => {
    const { severity, code, message, file, line, column, hint, sourceLine } = diagnostic;
    const lines = [`${paint(severity, severity)}: ${oneLine(message)} [${code}]`];
    if (file !== undefined) {
      const path = file.startsWith(base) ? file.slice(base.length) : file;
      lines.push(`  ${paint("frame", "-->")} ${[oneLine(path), line, column].filter(Boolean).join(":")}`);
    }
    if (sourceLine !== undefined && column !== undefined) {
      const { text, indent, carets } = excerpt(sourceLine, column, diagnostic.endColumn ?? column);
      const gutter = String(line).padStart(4);
      lines.push(`${paint("frame", `${gutter} |`)} ${text}`);
      lines.push(`${paint("frame", `${" ".repeat(gutter.length)} |`)} ${indent}${paint(severity, carets)}`);
    }
    if (hint !== undefined) lines.push(`  ${paint("frame", "help:")} ${oneLine(hint)}`);
    return `${lines.join("\n")}\n`;
  });
  return entries.join("\n");
}

function oneLine(text: string): string {
  return printable(text).replaceAll("\n", "\\n");
}

function excerpt(line: string, column: number, endColumn: number): { text: string; indent: string; carets: string } {
  const first = column > EXCERPT_WIDTH - 20 ? column - 40 : 0;
  const last = first + EXCERPT_WIDTH;
  const characters = Array.from(line.slice(0, 2 * last + 2));
  const show = (from: number, to: number): string =>
    printable(characters.slice(from, Math.min(to, last)).join("")).replaceAll("\t", "    ");
  const width = (text: string): number => Array.from(text.replace(/\p{M}/gu, "").replace(WIDE, "  ")).length;
  const lead = first > 0 ? "..." : "";
  return {
    text: lead + show(first, last) + (characters.length > last ? "..." : ""),
    indent: " ".repeat(width(lead + show(first, column - 1))),
    carets: "^".repeat(Math.max(1, width(show(column - 1, endColumn - 1)))),
  };
}
