/** Shows what went wrong in one layout, whether the compiler, the host or the command found it. */
import { decodeUtf8, encodeUtf8 } from "../../bytes/text.js";
import type { Program } from "../../ges/format/model.js";
import { sourceLocation } from "../../ges/format/source-lookup.js";
import { LINE_BREAK } from "../../ges/format/source-text.js";
import { writeError } from "../../node/stdio.js";
import type { Diagnostic } from "../../source/diagnostics.js";
import { formatDiagnostics, SourceError } from "../../source/report.js";
import { Source } from "../../source/source.js";
import { errorsTakeColor } from "../failure.js";

type Extras = Omit<Diagnostic, "severity" | "code" | "message">;

export function problem(code: string, message: string, extras?: Extras): Diagnostic {
  return { severity: "error", code, message, ...extras };
}

/** An error that ends the command with status 1. */
export function failure(code: string, message: string, extras?: Extras): SourceError {
  return new SourceError("GesCommand", [problem(code, message, extras)]);
}

export function showProblems(problems: readonly Diagnostic[]): void {
  process.exitCode = 1;
  writeError(formatDiagnostics(problems, { color: errorsTakeColor() }));
}

/** Where an instruction came from, as far as the program's debug information tells. */
export function placeOf(program: Program | undefined, address: number | undefined): Extras | undefined {
  const location = program && address !== undefined ? sourceLocation(program, address) : undefined;
  if (!location) return undefined;
  const { name: file, line, column, sourceId, byteColumn, byteLength } = location;
  const content = program!.sourceArchive?.find(({ id }) => id === sourceId)?.content;
  const sourceLine = content === undefined ? undefined : new Source(file, content, LINE_BREAK).line(line);
  const marked = decodeUtf8(encodeUtf8(sourceLine ?? "").subarray(byteColumn - 1, byteColumn - 1 + byteLength)) ?? "";
  return { file, line, column, sourceLine, endColumn: column + Array.from(marked).length };
}
