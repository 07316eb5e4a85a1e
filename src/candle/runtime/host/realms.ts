/** Tests that also hold for objects of another realm, such as a frame or Jest's sandbox, where `instanceof` fails. */

/** The name of a built-in kind of object, such as `Map`, `Error` or `Uint8Array`. Most others give `Object`. */
export function builtInKind(value: object): string {
  return value instanceof Error ? "Error" : Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function isError(value: unknown): value is Error {
  return typeof value === "object" && value !== null && builtInKind(value) === "Error";
}

export function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof value === "object" && typeof (value as PromiseLike<unknown> | null)?.then === "function";
}

/** Whether it was made by an object literal, `JSON.parse` or `Object.create(null)`. */
export function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** For a message about an object that is not plain. */
export function classNameOf(value: object): string {
  return Object.getPrototypeOf(value)?.constructor?.name || builtInKind(value);
}
