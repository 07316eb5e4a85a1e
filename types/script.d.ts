/**
 * What a script can use beyond the language, for editors and `tsc`. In the tsconfig.json beside your scripts, set
 * `"lib": ["ES2023"]` and `"types": ["wickvm/script"]`.
 */

/** Arguments, standard streams and files, for a script that `wick run` runs. Every function waits until it is done. */
declare module "wick:io" {
  /** The words after `--` on the command line. */
  export const args: readonly string[];

  /** The next line of standard input without its ending, or null at the end. */
  export function readLine(): string | null;
  /** The lines of standard input, each read when it is asked for. */
  export function lines(): IterableIterator<string>;
  /** All that is left of standard input. */
  export function readAll(): string;
  /** `count` bytes of standard input, or fewer at its end. */
  export function readBytes(count: number): Uint8Array;

  /** Writes to standard output, adding no newline. */
  export function write(text: string): void;
  /** Writes to standard error, adding no newline. */
  export function writeError(text: string): void;

  /** The UTF-8 text of a file under a folder given by `--allow-read`. */
  export function readFile(path: string): string;
  export function readFileBytes(path: string): Uint8Array;
  /** Replaces a file under a folder given by `--allow-write`, whole or not at all. */
  export function writeFile(path: string, content: string | Uint8Array): void;
  /** Needs `--allow-read`, whether or not the file is there. */
  export function fileExists(path: string): boolean;
  /** The names in a folder, sorted. */
  export function listFolder(path: string): string[];

  /** Milliseconds on a clock that never goes back. */
  export function now(): number;
  export function sleep(milliseconds: number): void;
  /** Ends the script at once with a status from 0 to 255. No `finally` clause runs. */
  export function exit(status?: number): never;
}

interface Console {
  log(...values: unknown[]): void;
  info(...values: unknown[]): void;
  debug(...values: unknown[]): void;
  /** Goes to standard error. */
  warn(...values: unknown[]): void;
  /** Goes to standard error. */
  error(...values: unknown[]): void;
  assert(condition?: unknown, ...values: unknown[]): void;
  dir(value?: unknown, options?: { depth?: number | null }): void;
  table(data?: unknown, columns?: readonly string[]): void;
  group(...label: unknown[]): void;
  groupCollapsed(...label: unknown[]): void;
  groupEnd(): void;
  count(label?: string): void;
  countReset(label?: string): void;
  time(label?: string): void;
  timeLog(label?: string, ...values: unknown[]): void;
  timeEnd(label?: string): void;
}

declare var console: Console;

/** A deep copy of plain data, with its sharing and cycles. */
declare function structuredClone<T>(value: T): T;

declare function queueMicrotask(callback: () => void): void;

/** Under `wick run`. Another host gives it only if it chooses to. */
declare var performance: { now(): number };
