import { builtInKind } from "../runtime/host/realms.js";

/** A value now, or later. A promise needs an asynchronous run. */
export type Eventually<T> = T | PromiseLike<T>;

/** Gives the next piece of standard input, or null at its end. */
export type InputSource = () => Eventually<Uint8Array | string | null>;

/** The files that a program may reach. What a method throws becomes an `Os` error with the same message. */
export interface FileAccess {
  /** Call `expect` with the size before allocating. It throws if the program has no room for the file. */
  read(path: string, expect: (bytes: number) => void): Eventually<Uint8Array>;
  /** `content` may be the program's own Buffer, so copy it to keep it. */
  write(path: string, content: Uint8Array): Eventually<void>;
  exists(path: string): Eventually<boolean>;
  /** The names in a folder, in any order. */
  list(path: string): Eventually<string[]>;
}

/** All that `std` can reach. */
export interface StdOptions {
  /** Takes the program's output, which by default is dropped. If it gives a promise, the program waits for that. */
  readonly stdout?: ((text: string) => unknown) | undefined;
  readonly stderr?: ((text: string) => unknown) | undefined;
  /** Each VM reads text or bytes from the start, while VMs share a function. Empty by default. */
  readonly stdin?: string | Uint8Array | InputSource | undefined;
  readonly args?: readonly string[] | undefined;
  /** Where each VM's random numbers start. 0 by default, so that runs repeat. */
  readonly seed?: number | undefined;
  /** Milliseconds since 1970, such as `Date.now`. */
  readonly time?: (() => number) | undefined;
  /** Milliseconds on a clock that never goes back, such as `() => performance.now()`. */
  readonly clock?: (() => number) | undefined;
  readonly sleep?: ((milliseconds: number) => Eventually<void>) | undefined;
  readonly files?: FileAccess | undefined;
}

type Rule = readonly [description: string, holds: (value: unknown) => boolean];

const isFunction = (value: unknown): boolean => typeof value === "function";
const isString = (value: unknown): boolean => typeof value === "string";
const FUNCTION: Rule = ["a function", isFunction];
const WRITER: Rule = ["a function, such as (text) => stream.write(text)", isFunction];

const RULES: Record<keyof StdOptions, Rule> = {
  stdout: WRITER,
  stderr: WRITER,
  stdin: [
    "a string, a Uint8Array or a function",
    (value) => isString(value) || builtInKind(Object(value)) === "Uint8Array" || isFunction(value),
  ],
  args: ["an array of strings", (value) => Array.isArray(value) && value.every(isString)],
  seed: ["a finite number", Number.isFinite],
  time: FUNCTION,
  clock: FUNCTION,
  sleep: FUNCTION,
  files: ["an object", (value) => typeof value === "object" && value !== null],
};

/** Refuses bad options at once. A mistake would otherwise show only as missing output, or when a program needs the option. */
export function checkOptions(options: StdOptions): void {
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(RULES, name)) {
      throw new TypeError(`std has no option "${name}"; its options are ${Object.keys(RULES).join(", ")}`);
    }
    const [description, holds] = RULES[name as keyof StdOptions];
    if (value !== undefined && !holds(value)) throw new TypeError(`std's option ${name} must be ${description}`);
  }
}
