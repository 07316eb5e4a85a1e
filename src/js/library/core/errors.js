/** Error and its subclasses. Each can be called with or without `new`. */
import { HIDDEN } from "./attributes.js";
import { requireObject } from "./object.js";

/** The private key that marks an error. It is `privateKey("Error", "isError")`. */
export const ERROR_BRAND = "\ufdd0\ufdd1#Error#isError";

function makeError(target, message, options) {
  const error = js.instantiate(target);
  js.definePrivate(error, ERROR_BRAND, true);
  if (message !== undefined) js.defineOwn(error, "message", `${message}`, HIDDEN);
  if (js.isObject(options) && "cause" in options) js.defineOwn(error, "cause", options.cause, HIDDEN);
  return error;
}

function nameErrors({ prototype }, name) {
  js.defineOwn(prototype, "name", name, HIDDEN);
  js.defineOwn(prototype, "message", "", HIDDEN);
}

function errorText(error) {
  const givenName = error.name;
  const name = givenName === undefined ? "Error" : `${givenName}`;
  const givenMessage = error.message;
  const message = givenMessage === undefined ? "" : `${givenMessage}`;
  return name === "" || message === "" ? name + message : `${name}: ${message}`;
}

export class Error {
  constructor(message, options) {
    return makeError(new.target ?? Error, message, options);
  }

  /** A script's errors hold no frames, so there are none to capture. */
  static captureStackTrace() {}

  /** Only the first line of what Node gives. The host gets the frames of an error that is not caught. */
  get stack() {
    return js.isObject(this) && js.hasPrivate(this, ERROR_BRAND) ? errorText(this) : undefined;
  }

  set stack(value) {
    js.defineOwn(this, "stack", value, HIDDEN);
  }

  toString() {
    return errorText(requireObject(this, "Error.prototype.toString"));
  }
}
nameErrors(Error, "Error");

export class TypeError extends Error {
  constructor(message, options) {
    return makeError(new.target ?? TypeError, message, options);
  }
}
nameErrors(TypeError, "TypeError");

export class RangeError extends Error {
  constructor(message, options) {
    return makeError(new.target ?? RangeError, message, options);
  }
}
nameErrors(RangeError, "RangeError");

export class ReferenceError extends Error {
  constructor(message, options) {
    return makeError(new.target ?? ReferenceError, message, options);
  }
}
nameErrors(ReferenceError, "ReferenceError");

export class SyntaxError extends Error {
  constructor(message, options) {
    return makeError(new.target ?? SyntaxError, message, options);
  }
}
nameErrors(SyntaxError, "SyntaxError");

export class URIError extends Error {
  constructor(message, options) {
    return makeError(new.target ?? URIError, message, options);
  }
}
nameErrors(URIError, "URIError");

export class EvalError extends Error {
  constructor(message, options) {
    return makeError(new.target ?? EvalError, message, options);
  }
}
nameErrors(EvalError, "EvalError");

export class AggregateError extends Error {
  constructor(errors, message, options) {
    const error = makeError(new.target ?? AggregateError, message, options);
    js.defineOwn(error, "errors", [...errors], HIDDEN);
    return error;
  }
}
nameErrors(AggregateError, "AggregateError");

function classNamed(name) {
  if (name === "TypeError") return TypeError;
  if (name === "RangeError") return RangeError;
  if (name === "ReferenceError") return ReferenceError;
  if (name === "SyntaxError") return SyntaxError;
  return name === "URIError" ? URIError : Error;
}

/** The object for an error that the plugin raised. `raised` is the Candle Error, if there was one. */
export function errorFrom(name, message, raised) {
  return js.keepOrigin(makeError(classNamed(name), message), raised);
}
