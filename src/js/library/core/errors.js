/** The `Attribute`s of a property that is writable and configurable, but not enumerable. */
export const HIDDEN = 6;

export class Error {
  constructor(message) {
    if (message !== undefined) js.defineOwn(this, "message", `${message}`, HIDDEN);
  }
}
Error.prototype.name = "Error";
Error.prototype.message = "";

export class TypeError extends Error {}
TypeError.prototype.name = "TypeError";

export class RangeError extends Error {}
RangeError.prototype.name = "RangeError";

export class ReferenceError extends Error {}
ReferenceError.prototype.name = "ReferenceError";

export class SyntaxError extends Error {}
SyntaxError.prototype.name = "SyntaxError";

/** The object for an error that the plugin raised. */
export function errorFrom(name, message) {
  if (name === "TypeError") return new TypeError(message);
  if (name === "RangeError") return new RangeError(message);
  if (name === "ReferenceError") return new ReferenceError(message);
  return name === "SyntaxError" ? new SyntaxError(message) : new Error(message);
}
