import { MAX_LISTING } from "../limits.js";
import type { Listing } from "./toolchain.js";

/** Cuts a text to a size that the page can take in without a pause. `command` is the one that gives all of it. */
export function cutListing(text: string, command: string, partial = false): Listing {
  if (text.length <= MAX_LISTING && !partial) return { text };
  const note = `This is too long to show in full. “wick ${command}” gives all of it.`;
  return { text: text.slice(0, text.lastIndexOf("\n", MAX_LISTING) + 1), note };
}

export function textOf(rows: readonly { readonly text: string }[]): string {
  return rows.map(({ text }) => `${text}\n`).join("");
}
