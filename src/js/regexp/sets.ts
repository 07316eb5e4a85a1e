/** Which characters a class, an escape or a literal matches. The host is asked, so case and Unicode are just as in it. */
import { unitAt } from "../host-text.js";

const ASCII_END = 0x80;
const LOW_SURROGATES = 0xdc00;
const UNIT_END = 0x10000;
const CODE_POINT_END = 0x110000;

/** Each pair is the first and the last character of a run. */
export type Ranges = readonly (readonly [number, number])[];

/** A bit for each ASCII character, and one more for all others. */
export type Mask = bigint;

const NOT_ASCII: Mask = 1n << BigInt(ASCII_END);
export const ANY: Mask = (NOT_ASCII << 1n) - 1n;

/** The flags that change what one character matches. */
function setFlags(flags: string): string {
  return flags.replace(/[^isu]/g, "");
}

function literalCode(source: string, flags: string): number | undefined {
  const character = /^\\[^\w]$/.test(source) ? source[1]! : source;
  const isLiteral = character.length === 1 && source !== "." && (!flags.includes("i") || /[ -@]/.test(character));
  return isLiteral ? character.charCodeAt(0) : undefined;
}

/** How many characters `rangesOf` has to try. Of those beyond, the set is sure to hold either all or none. */
export function searchLength(source: string, flags: string): number {
  if (literalCode(source, flags) !== undefined) return 0;
  const isUnicode = flags.includes("u");
  if (isUnicode && /\\[pP]|\\u[{dD]|[\ud800-\udfff]/.test(source)) return CODE_POINT_END;
  return /[^ -~]|\\[sSux0-7]|^\.$/.test(source) || (isUnicode && flags.includes("i")) ? UNIT_END : ASCII_END;
}

const alphabets = new Map<number, string>();

/** The characters from `from` up to `to`, in order. */
function alphabet(from: number, to: number): string {
  const key = from * CODE_POINT_END + to;
  if (!alphabets.has(key)) {
    const blocks: string[] = [];
    for (let start = from; start < to; start += ASCII_END) {
      blocks.push(String.fromCodePoint(...Array.from({ length: ASCII_END }, (_, i) => start + i)));
    }
    alphabets.set(key, blocks.join(""));
  }
  return alphabets.get(key)!;
}

/** `bounds` cuts the characters to be tried into stretches. In each, all have one width, and no two make a pair. */
function search(source: string, flags: string, bounds: readonly number[]): [number, number][] {
  const runs = new RegExp(`(?:${source})+`, `g${setFlags(flags)}`);
  return bounds.slice(1).flatMap((to, i) => {
    const from = bounds[i]!;
    const width = from < UNIT_END ? 1 : 2;
    return Array.from(alphabet(from, to).matchAll(runs), ({ 0: run, index }): [number, number] => [
      from + index / width,
      from + (index + run.length) / width - 1,
    ]);
  });
}

function findRanges(source: string, flags: string): Ranges {
  const end = searchLength(source, flags);
  const bounds = [0, LOW_SURROGATES, UNIT_END].filter((bound) => bound < end);
  const ranges = search(source, flags, [...bounds, end]);
  const isLast = end === (flags.includes("u") ? CODE_POINT_END : UNIT_END);
  const hasOthers = !isLast && new RegExp(source, setFlags(flags)).test(String.fromCodePoint(end));
  return hasOthers ? [...ranges, [end, CODE_POINT_END - 1]] : ranges;
}

/** Sets such as `\s` recur in many patterns. No fuel depends on this, as VMs share it. */
const known = new Map<string, Ranges>();
const MOST_KNOWN = 200;

export function rangesOf(source: string, flags: string): Ranges {
  const code = literalCode(source, flags);
  if (code !== undefined) return [[code, code]];
  const key = `${setFlags(flags)}/${source}`;
  if (known.size > MOST_KNOWN) known.clear();
  if (!known.has(key)) known.set(key, findRanges(source, flags));
  return known.get(key)!;
}

export function maskOfCode(code: number): Mask {
  return 1n << BigInt(Math.min(code, ASCII_END));
}

/** It may have the bit for other characters even if none of them matches. */
export function maskOf(source: string, flags: string): Mask {
  const isExact = searchLength(source, flags) <= ASCII_END;
  let mask = isExact ? 0n : NOT_ASCII;
  for (const [first, last] of isExact ? rangesOf(source, flags) : search(source, flags, [0, ASCII_END])) {
    mask |= (maskOfCode(last) << 1n) - maskOfCode(first);
  }
  return mask;
}

const tables = new Map<Mask, Uint8Array>();

/** For each ASCII character, and last for all others, whether the mask has it. */
export function tableOf(mask: Mask): Uint8Array {
  if (tables.size > MOST_KNOWN) tables.clear();
  if (!tables.has(mask)) {
    tables.set(mask, Uint8Array.from(mask.toString(2).padStart(ASCII_END + 1, "0"), Number).reverse());
  }
  return tables.get(mask)!;
}

export function longestRunIn(text: string, mask: Mask): number {
  const table = tableOf(mask);
  let longest = 0;
  for (let i = 0, run = 0, { length } = text; i < length; i++) {
    run = isInTable(table, unitAt(text, i)) ? run + 1 : 0;
    if (run > longest) longest = run;
  }
  return longest;
}

export function isInTable(table: Uint8Array, code: number): boolean {
  return table[Math.min(code, ASCII_END)] === 1;
}
