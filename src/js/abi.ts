/**
 * What the compiler and the `js` plugin agree on. A built script depends on all of it, so a change here needs a new
 * `PLUGIN_VERSION`.
 */

export const PLUGIN_NAME = "js";
export const PLUGIN_VERSION = "1";

/** The Candle modules of a script: the plugin's functions, the user's code, and the built-ins that were linked. */
export const PLUGIN_MODULE = "js";
export const SCRIPT_MODULE = "script";
export const LIBRARY_MODULE = "library";

/** Makes the built-ins. The top level calls it first, and a host may call it before that: it runs only once. */
export const LIBRARY_INIT = "%init";

/** Evaluates the script's modules, and gives a promise if the entry module awaits. */
export const SCRIPT_MAIN = "%main";

/** The Chars that stand for the JavaScript values that Candle lacks. `undefined` is Candle's Null. */
export const RESERVED = {
  null: "∅",
  NaN: "¿",
  Infinity: "∞",
  minusInfinity: "∝",
  /** No value: a hole in an array, a variable before its declaration, or the end of an iteration. */
  hole: "□",
} as const;

/*
 * A function is a Closure whose parameters are `this`, a count, and the arguments. The count is the number of arguments
 * for a call, and its complement (`~count`, which is negative) for `new`. With more arguments than fit, the last
 * parameter is an Array of all that are left.
 */
export const ARGUMENT_REGISTERS = 6;

/** Starts the key of a symbol or of a private field. It is made of noncharacters, which no real text holds. */
export const HIDDEN_KEY = "\ufdd0\ufdd1";

/** The key of `Symbol.iterator` and its kin, by the name after the dot. */
export function wellKnownKey(name: string): string {
  return `${HIDDEN_KEY}@${name}`;
}

/** The key of a private field. `owner` tells apart the classes that use one name. */
export function privateKey(owner: string, name: string): string {
  return `${HIDDEN_KEY}#${owner}#${name}`;
}

/** What `js::defineMember` defines. `Enumerable` is added for an object literal. */
export const enum Member {
  Method = 0,
  Getter = 1,
  Setter = 2,
  Enumerable = 4,
}

/*
 * A generator or an async function keeps its registers in an Array, its frame, while it is suspended. It is resumed by
 * a call with the frame as `this`, `true` as the count, and then a `Resume` and a value.
 */
export const enum FrameSlot {
  /** Which suspension to go on from, or -1 once the function is running or has ended. */
  State,
  /** A `Suspend`. */
  Reason,
  FirstRegister,
}

export const enum Suspend {
  Yield,
  Await,
  /** `yield*`. The driver in the library runs the inner iterator, and resumes with its outcome. */
  Delegate,
}

export const enum Resume {
  Next,
  Throw,
  Return,
}

/** Only a `function` and a `class` can be called with `new`. `method` also covers arrows and accessors. */
export type FunctionKind = "function" | "class" | "method" | "generator" | "async" | "asyncGenerator";

/**
 * What a function's properties are made from, when they are first wanted. `captures` names what its closure holds, in
 * order, with `*` before each that is a box, as in `a,*b`.
 */
export type FunctionInfo = readonly [kind: FunctionKind, length: number, name: string, captures?: string];

export type DeclarationKind = "let" | "var" | "const" | "function" | "class" | "static";

/** The resource of that id is a `Manifest` as JSON. */
export const MANIFEST_RESOURCE = "js:manifest";

export interface Manifest {
  /** By module, in the order of its functions. */
  readonly functions: Readonly<Record<string, readonly FunctionInfo[]>>;
  /** Each export of the entry module, and the Candle global that holds it. */
  readonly exports: readonly (readonly [name: string, global: string])[];
  /**
   * Each top-level variable of a module that is a Candle global, with a text that changes when its first value is
   * edited. A static field is listed as the global of its class, a dot and its key.
   */
  readonly variables: readonly (readonly [global: string, kind: DeclarationKind, fingerprint: string])[];
}

/** The Candle global that holds a declaration of the library. */
export function libraryGlobal(name: string): string {
  return `${LIBRARY_MODULE}:${name}`;
}

/** The functions of the library that the plugin calls. */
export type Hook =
  | "retryWithPrimitives"
  | "retryWithKey"
  | "notCallable"
  | "errorFrom"
  | "hasInstance"
  | "openIterator"
  | "drainInto"
  | "copyProperties";

/** Why an iterator is closed. After an error, whatever closing it throws is dropped. */
export const enum Closing {
  Normal = 1,
  AfterError = 2,
}
