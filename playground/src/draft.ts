/** A program with its input, as it is stored and shared. docs/playground.md gives the format. */
import { LANGUAGES } from "./languages/index.js";
import type { Content, LanguageId } from "./languages/language.js";

export interface Draft extends Content {
  readonly language: LanguageId;
}

export function draftOf(language: LanguageId, source: string): Draft {
  return { language, source, stdin: "", args: "" };
}

export function parseDraft(json: string): Draft | "damaged" | "unknown language" {
  try {
    // Version 1 of both formats names no language, since there was only CASM.
    const { language = "casm", source, stdin, args } = JSON.parse(json);
    if (![language, source, stdin, args].every((field) => typeof field === "string")) return "damaged";
    return Object.hasOwn(LANGUAGES, language) ? { language, source, stdin, args } : "unknown language";
  } catch {
    return "damaged";
  }
}

export function sameDraft(a: Draft, b: Draft | undefined): boolean {
  return a.language === b?.language && a.source === b.source && a.stdin === b.stdin && a.args === b.args;
}
