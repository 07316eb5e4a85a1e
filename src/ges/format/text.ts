import { hex, printable } from "../../bytes/text.js";

/** Cuts text that is longer than `limit`, and marks the cut. */
export function shorten(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit).toWellFormed()}…` : text;
}

/** A program's text as a one-line literal that is safe for a terminal. */
export function quote(text: string, limit = 60): string {
  return printable(JSON.stringify(shorten(text, limit)));
}

export function hexByte(value: number): string {
  return `0x${hex(value, 2)}`;
}

/** The key under which `table` holds `value`. */
export function nameIn<Name extends string>(table: Readonly<Record<Name, number>>, value: number): Name | undefined {
  for (const name in table) if (table[name] === value) return name;
  return undefined;
}
