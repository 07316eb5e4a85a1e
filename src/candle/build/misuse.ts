/** How the builder refuses a wrong call. */
import type { Span } from "../../source/source.js";
import { AssemblyError, Report } from "./diagnostics.js";

export function refuse(message: string, span?: Span): AssemblyError {
  const report = new Report();
  report.add("E_INSTRUCTION", message, span);
  return new AssemblyError(report.diagnostics);
}

export function isText(value: unknown): value is string {
  return typeof value === "string" && value.isWellFormed();
}

export function checkText(value: unknown, what: string, span?: Span): string {
  if (isText(value)) return value;
  throw refuse(`${what} must be a string of whole Unicode characters`, span);
}
