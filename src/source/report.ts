/** Shows diagnostics to people. */
import { printable } from "../bytes/text.js";
import type { Diagnostic } from "./diagnostics.js";
import { WickError } from "./errors.js";

/** A source could not be compiled. The message is all of `diagnostics`, formatted. */
export class SourceError<Found extends Diagnostic = Diagnostic> extends WickError {
  override name = "SourceError";
  readonly #options: FormatOptions | undefined;

  constructor(
    type: string,
    readonly diagnostics: readonly Found[],
    options?: FormatOptions,
  ) {
    super(type, formatDiagnostics(diagnostics, options).trimEnd());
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
