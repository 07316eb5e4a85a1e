/** The two ways in which the plugin stops an operation: an error that a script can catch, and a refusal that it cannot. */
import { LimitError } from "../../candle/runtime/errors.js";
import type { Machine } from "../../candle/runtime/machine.js";

export type ErrorName = "Error" | "TypeError" | "RangeError" | "ReferenceError" | "SyntaxError" | "URIError";

/** A script used a part of JavaScript that Wick leaves out. It cannot catch this, or it would go on with a wrong result. */
export class Unsupported extends LimitError {
  constructor(message: string) {
    super("Unsupported", message);
  }
}

/** Raises an error of the language. It becomes an object only if a `catch` clause takes it. */
export function raise(m: Machine, name: ErrorName, message: string): null {
  return m.fail(name, message.toWellFormed());
}

export function typeError(m: Machine, message: string): null {
  return raise(m, "TypeError", message);
}

/** Ends the run. `feature` is the subject of "is not supported". */
export function refuse(m: Machine, feature: string, hint?: string): null {
  return m.abort(new Unsupported(`${feature} is not supported${hint ? `; ${hint}` : ""}`));
}

/** For arguments that no compiled script passes. Hand-written bytecode can call the plugin with anything. */
export function misuse(m: Machine): null {
  return m.fail("InvalidInput", "A function of the js plugin was given a value that it cannot use");
}
