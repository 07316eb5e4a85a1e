/** Shows a script's error in the terms of its source. This is loaded only once a run has failed. */
import { inspect } from "node:util";
import { printable } from "../../bytes/text.js";
import type { DebugInfo } from "../../candle/format/debug-info.js";
import { sourceOf } from "../../js/compiler/parse.js";
import { ScriptError } from "../../js/host/errors.js";
import { workingFolder } from "../../node/files.js";
import type { WickError } from "../../source/errors.js";
import { formatDiagnostics } from "../../source/report.js";
import { describePlace } from "../../source/stack.js";

const COMMONJS_NAME = /^(require|module|exports|__dirname|__filename) is not defined$/;

/** The error's heading, then the line at fault with a caret, then the script's own frames. */
export function describeScriptError(error: WickError, info: DebugInfo | undefined, color: boolean): string {
  if (info) error.trace = error.trace.filter(({ source }) => source);
  if (COMMONJS_NAME.test(error.message)) error.hint ??= "a script is an ES module, so use import and export";
  const frames = describePlace(error).replaceAll(`(${workingFolder()}`, "(");
  return printable(`${headingOf(error)}\n`) + (info ? excerptOf(error, info, color) : "") + frames;
}

/** As Node does, this shows an object that was thrown, or the properties that were added to an error. */
function headingOf(error: WickError): string {
  const value = error instanceof ScriptError ? thrownBy(error) : undefined;
  if (typeof value !== "object" || value === null) return error.heading();
  if (error.type === "Uncaught") return `Uncaught ${inspect(value)}`;
  const added = Object.entries(value).filter(([key]) => key !== "name" && key !== "message");
  return added.length > 0 ? `${error.heading()} ${inspect(Object.fromEntries(added))}` : error.heading();
}

/** Gives nothing if the value cannot be copied out of the script. */
function thrownBy(error: ScriptError): unknown {
  try {
    return error.value;
  } catch {
    return undefined;
  }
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
