/** Shows a script's error in the terms of its source. This is loaded only once a run has failed. */
import { printable } from "../../bytes/text.js";
import type { DebugInfo } from "../../candle/format/debug-info.js";
import { sourceOf } from "../../js/compiler/parse.js";
import { languageError } from "../../js/runtime/operations/control.js";
import { workingFolder } from "../../node/files.js";
import type { WickError } from "../../source/errors.js";
import { formatDiagnostics } from "../../source/report.js";
import { describeFailure } from "../failure.js";

/** A script's error as JavaScript names it, then the line at fault with a caret, then the frames. */
export function describeScriptError(error: WickError, info: DebugInfo | undefined, color: boolean): string {
  const usualHeading = printable(`${error.type} Error: ${error.message}\n`);
  const usual = describeFailure(error);
  if (!usual.startsWith(usualHeading)) return usual;
  const frames = usual.slice(usualHeading.length).replaceAll(`(${workingFolder()}`, "(");
  return (headingOf(error) ?? usualHeading) + (info ? excerptOf(error, info, color) : "") + frames;
}

/** For what the script threw, or could have caught. */
function headingOf({ name, type, message }: WickError): string | undefined {
  if (name !== "RuntimeError") return undefined;
  if (type === "Uncaught") return printable(`Uncaught ${message}\n`);
  return printable(`${languageError(type, message).join(": ")}\n`);
}

function excerptOf({ origin = [], trace }: WickError, { files, texts }: DebugInfo, color: boolean): string {
  const place = [...origin, ...trace].find(({ source }) => source)?.source;
  const text = place && texts?.[files.indexOf(place.file)];
  if (!text) return "";
  const sourceLine = sourceOf(place.file, text).line(place.line);
  const diagnostic = { severity: "error", code: "", message: "", ...place, sourceLine } as const;
  // All but the diagnostic's own heading.
  return formatDiagnostics([diagnostic], { color, base: workingFolder() }).replace(/^.*\n/, "");
}
