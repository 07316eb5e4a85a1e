import type { SourcePosition } from "../../source/errors.js";

/** Ties an executable's code to its source. Plain data, so it survives `JSON.stringify` and `postMessage`. */
export interface DebugInfo {
  /** Source files. The functions of `wickvm/node` give absolute paths; elsewhere they are whatever the caller named. */
  readonly files: readonly string[];
  readonly rows: PositionRows;
  /** In address order, never overlapping. */
  readonly scopes: readonly Scope[];
  /** The source language, such as `javascript`. It tells a debugger how to show values. CASM has none. */
  readonly language?: string;
  /** The text of each of `files`, or null for one whose text was not kept. */
  readonly texts?: readonly (string | null)[];
  /** Variables that live in globals and can be seen from many functions. */
  readonly globals?: readonly SharedGlobalName[];
  /** Modules, such as a language's runtime plugin, whose frames are left out of traces and profiles. */
  readonly hiddenModules?: readonly string[];
}

/**
 * A table held as columns of equal length, in rising address order. A row covers the code from its address up to
 * the next row's. A row whose line is 0 marks code that has no source.
 */
export interface PositionRows {
  readonly address: readonly number[];
  /** An index into `files`. */
  readonly file: readonly number[];
  readonly line: readonly number[];
  readonly column: readonly number[];
  /** 1 for a row that starts a statement, else 0. Without this column, debuggers stop wherever the line changes. */
  readonly statement?: readonly number[];
}

/** How a function appears in traces, debuggers and profiles. */
export interface Appearance {
  /** Shown in place of `module::function`. It need not be unique. */
  readonly displayName?: string;
  /**
   * A `hidden` function is a helper of the compiler's: it has no frame, and steps pass through it. An `inline` one, such
   * as the body of a `try`, is a piece of its caller: the two share one frame, and a step over goes into it.
   */
  readonly frame?: "hidden" | "inline";
}

/** The code of one function, or top-level code, from `start` up to but not including `end`. */
export interface Scope extends Appearance {
  readonly start: number;
  readonly end: number;
  /** A register may have several names. */
  readonly registers: readonly RegisterName[];
  readonly globals?: readonly GlobalName[];
  readonly constants?: readonly ConstantName[];
}

/** A name that holds from the address `start` up to but not including `end`. Without them it holds in its whole scope. */
export interface RangedName {
  readonly name: string;
  readonly start?: number;
  readonly end?: number;
}

export interface RegisterName extends RangedName {
  readonly register: number;
  /** The register holds an Array, and the variable is this element of it. */
  readonly element?: number;
}

export interface GlobalName extends RangedName {
  readonly global: string;
}

export interface ConstantName extends RangedName {
  /** A string stands for a String. */
  readonly constant: number | boolean | string;
}

export type LocalName = RegisterName | GlobalName | ConstantName;

export function isConstant(value: unknown): boolean {
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

export interface SharedGlobalName {
  readonly name: string;
  readonly global: string;
  /** An index into `files`: only that file's code sees the variable. Without it, all code does. */
  readonly file?: number;
}

/** The index of the last of `count` rising numbers that is at most `address`, or -1. */
export function lastAtOrBefore(count: number, addressOf: (index: number) => number, address: number): number {
  let low = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >>> 1;
    if (addressOf(middle) <= address) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The index of the row that covers `address`, or -1. */
export function rowAt({ rows }: DebugInfo, address: number): number {
  return lastAtOrBefore(rows.address.length, (row) => rows.address[row]!, address);
}

/** The source position of the instruction that starts at, or contains, `address`. */
export function locate(info: DebugInfo, address: number): SourcePosition | undefined {
  const { files, rows } = info;
  const row = rowAt(info, address);
  const line = rows.line[row];
  return line ? { file: files[rows.file[row]!]!, line, column: rows.column[row]! } : undefined;
}

/** The function, or the top-level code, that `address` is in. */
export function scopeAt({ scopes }: DebugInfo, address: number): Scope | undefined {
  const scope = scopes[lastAtOrBefore(scopes.length, (index) => scopes[index]!.start, address)];
  return scope && address < scope.end ? scope : undefined;
}

/** The variables of the function at `address` that exist there. Of two with one name, the one that began later wins. */
export function variablesAt(info: DebugInfo, address: number): LocalName[] {
  const scope = scopeAt(info, address);
  const visible = new Map<string, LocalName>();
  for (const variable of scope ? [...scope.registers, ...(scope.globals ?? []), ...(scope.constants ?? [])] : []) {
    const { name, start = 0, end = Number.POSITIVE_INFINITY } = variable;
    if (start <= address && address < end && start >= (visible.get(name)?.start ?? 0)) visible.set(name, variable);
  }
  return [...visible.values()];
}
