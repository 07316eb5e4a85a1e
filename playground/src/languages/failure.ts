import { WickError } from "wickvm";
import { excerpt, LONGEST_MESSAGE } from "../text.js";
import type { Failure, Frame, Outcome } from "./run.js";

/** The type and the message may be the program's own text, so they are cut short. */
export function failureOf({ type, message, hint }: Omit<Failure, "trace">, trace: readonly Frame[] = []): Failure {
  return { type: excerpt(type), message: excerpt(message, LONGEST_MESSAGE), hint: hint && excerpt(hint), trace };
}

/** The outcome of a run that threw `error`. Anything but a `WickError` is a fault of Wick's, and is thrown on. */
export function failed(error: unknown, traceOf?: (error: WickError) => Frame[]): Outcome {
  if (!(error instanceof WickError)) throw error;
  const { type, hint } = error;
  return { kind: "failed", failure: failureOf({ type, message: messageOf(error), hint }, traceOf?.(error)) };
}

/** A script can throw any value, and then the message says only what kind it is. */
function messageOf(error: WickError): string {
  try {
    const thrown = error.type === "Uncaught" && "value" in error ? error.value : undefined;
    return typeof thrown === "object" ? JSON.stringify(thrown) : error.message;
  } catch {
    // It has a cycle, or cannot be copied out of the script.
    return error.message;
  }
}
