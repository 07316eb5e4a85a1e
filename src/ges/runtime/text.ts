/** Text as a sequence of Unicode scalars. Strings in the runtime never hold a lone surrogate. */
import { OBJECT_WORK, spend, spendOnItems, spendOnText } from "./limits.js";

const SURROGATE = /[\ud800-\udfff]/;
const FIRST_SURROGATE = 0xd800;
const FIRST_LOW_SURROGATE = 0xdc00;
const AFTER_SURROGATES = 0xe000;

export function hasSurrogates(text: string): boolean {
  spendOnText(text);
  return SURROGATE.test(text);
}

function isHighSurrogate(unit: number): boolean {
  return unit >= FIRST_SURROGATE && unit < FIRST_LOW_SURROGATE;
}

export function scalarCount(text: string): number {
  let count = text.length;
  if (!hasSurrogates(text)) return count;
  for (let at = 0; at < text.length; at++) if (isHighSurrogate(text.charCodeAt(at))) count--;
  return count;
}

/** `index` counts from 0. */
export function scalarAt(text: string, index: number): string | null {
  if (!hasSurrogates(text)) return text[index] ?? null;
  let at = 0;
  for (let left = index; left > 0 && at < text.length; left--) at += isHighSurrogate(text.charCodeAt(at)) ? 2 : 1;
  return at < text.length ? String.fromCodePoint(text.codePointAt(at)!) : null;
}

export function scalarsOf(text: string): string[] {
  // Outside Latin-1, each character becomes a string of its own.
  spendOnItems(text.length, OBJECT_WORK / 2);
  return SURROGATE.test(text) ? Array.from(text) : text.split("");
}

/** Orders by scalar value. UTF-16 order differs from that only in putting surrogates before U+E000 to U+FFFF. */
export function compareText(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  spend((a.length + b.length) >> 2);
  for (let at = 0; at < shorter; at++) {
    const x = a.charCodeAt(at);
    const y = b.charCodeAt(at);
    if (x !== y) return scalarOrder(x) - scalarOrder(y);
  }
  return a.length - b.length;
}

export function scalarOrder(unit: number): number {
  return unit >= FIRST_SURROGATE && unit < AFTER_SURROGATES ? unit + 0x10000 : unit;
}

/** Comparing texts shorter than this is free. */
const SHORT_TEXT = 64;

export function isShortText(text: string): boolean {
  return text.length < SHORT_TEXT;
}

export function sameText(a: string, b: string): boolean {
  if (a.length >= SHORT_TEXT && a.length === b.length) spend(a.length >> 1);
  return a === b;
}

/** V8 hashes longer strings by their length alone, so that looking one up may compare it with every other. */
const LONGEST_HASHED = 16_383;

/** Pays for using `key` in a table that has `size` entries. */
export function spendOnKey(key: string, size: number): void {
  if (key.length >= SHORT_TEXT) spend((key.length >> 2) + (key.length > LONGEST_HASHED ? (key.length >> 5) * size : 0));
}

/** Pays for a search, which at worst compares the whole needle at each place. */
export function spendOnSearch(text: string, needle: string): void {
  spend(((text.length + needle.length) >> 2) * (1 + (Math.min(needle.length, text.length) >> 6)));
}

/** The engine copies a shorter part of a string, and makes a longer one a view that keeps the whole alive. */
const SHORTEST_VIEW = 13;
/** A whole of at most this length costs little to keep. */
const CHEAP_WHOLE = 128;

/** A part of `whole` that does not keep `whole` in memory. */
export function detached(part: string, whole: string): string {
  return part.length < SHORTEST_VIEW || whole.length <= CHEAP_WHOLE ? part : ` ${part}`.slice(1);
}

/** Removes the spaces and tabs at both ends. */
export function trimBlanks(text: string): string {
  let start = 0;
  let end = text.length;
  while (text[start] === " " || text[start] === "\t") start++;
  while (end > start && (text[end - 1] === " " || text[end - 1] === "\t")) end--;
  return text.slice(start, end);
}
