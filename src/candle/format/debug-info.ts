import type { SourcePosition } from "../../source/errors.js";

/** Ties an executable's code to its source. Plain data, so it survives `JSON.stringify` and `postMessage`. */
export interface DebugInfo {
  /** Source files. The functions of `wickvm/node` give absolute paths; elsewhere they are whatever the caller named. */
  readonly files: readonly string[];
  readonly rows: PositionRows;
  /** In address order, never overlapping. */
  readonly scopes: readonly Scope[];
}

/**
 * A table held as four columns of equal length, in rising address order. A row covers the code from its address up to
 * the next row's. A row whose line is 0 marks code that has no source.
 */
export interface PositionRows {
  readonly address: readonly number[];
  /** An index into `files`. */
  readonly file: readonly number[];
  readonly line: readonly number[];
  readonly column: readonly number[];
}

/** The code of one function, or top-level code, from `start` up to but not including `end`. */
export interface Scope {
  readonly start: number;
  readonly end: number;
  /** A register may have several names. */
  readonly registers: readonly RegisterName[];
}

export interface RegisterName {
  readonly name: string;
  readonly register: number;
}

/** The source position of the instruction that starts at, or contains, `address`. */
export function locate({ files, rows }: DebugInfo, address: number): SourcePosition | undefined {
  let low = 0;
  let high = rows.address.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rows.address[middle]! <= address) low = middle + 1;
    else high = middle;
  }
  const row = low - 1;
  const line = rows.line[row];
  return line ? { file: files[rows.file[row]!]!, line, column: rows.column[row]! } : undefined;
}

/** The named registers of the code at `address`. */
export function registerNames({ scopes }: DebugInfo, address: number): readonly RegisterName[] {
  return scopes.find(({ start, end }) => start <= address && address < end)?.registers ?? [];
}
