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
  return { kind: "failed", failure: failureOf(error, traceOf?.(error)) };
}
