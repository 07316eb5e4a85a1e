import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./cli.js";

export const readPage = (page: string) => readFileSync(join(root, page), "utf8");

/** A page's code blocks, each with the `file=` that it names and the `output` block that follows it. */
export function examplesIn(page: string) {
  const blocks = readPage(page).matchAll(/^```(\w+)(?: file=(\S+))?\n(.*?)^```\n(?:\n```output\n(.*?)^```)?/gms);
  return Array.from(blocks, ([, language, file, text, output = ""]) => ({ language, file, text, output }));
}
