/** Numbers and names as the page writes them. */
import type { Frame } from "./languages/run.js";
import { MIB } from "./limits.js";

/** A string or a character in CASM or JavaScript. One that is not closed runs to the end of the text. */
export const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"?|'[^'\\]*(?:\\.[^'\\]*)*'?/;

/** Of an error or a diagnostic, in UTF-16 units. A message can hold a program's own text. */
export const LONGEST_MESSAGE = 2000;

export function grouped(value: number): string {
  return value.toLocaleString("en");
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function byteSize(bytes: number): string {
  return bytes < MIB ? counted(bytes, "byte") : `${Number((bytes / MIB).toFixed(1))} MiB`;
}

export function duration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

export function hexDigits(value: number, digits: number): string {
  return value.toString(16).toUpperCase().padStart(digits, "0");
}

/** A program's own text, cut short, with the characters that would hide or reorder its neighbours spelt out. */
export function excerpt(text: string, longest = 200): string {
  const start = text.length > longest ? `${text.slice(0, longest).toWellFormed()}…` : text;
  return start.replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, (unit) => `\\u{${hexDigits(unit.charCodeAt(0), 1)}}`);
}

export function framePlace({ line, address, gone }: Frame): string {
  if (gone) return "since edited";
  if (line !== undefined) return `line ${line}`;
  return address === undefined ? "native" : `0x${hexDigits(address, 8)}`;
}
