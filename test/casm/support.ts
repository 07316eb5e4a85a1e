import { readFileSync } from "node:fs";

export function readCases(name: string) {
  const lines = readFileSync(new URL(`../data/${name}`, import.meta.url), "utf8").trim();
  return lines.split("\n").map((line) => JSON.parse(line));
}
