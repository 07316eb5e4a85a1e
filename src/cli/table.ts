/** The tables of a profile. */
import { printable } from "../bytes/text.js";

/** With commas between the thousands. */
export function grouped(value: number): string {
  return value.toLocaleString("en-US");
}

export function share(part: number, whole: number): string {
  return `${((100 * part) / (whole || 1)).toFixed(1)}%`;
}

/** Every column but the last is aligned to the right. */
export function table(heading: string[], body: string[][]): string {
  const rows = [heading, ...body];
  const widths = heading.slice(0, -1).map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  const format = (row: string[]): string => row.map((cell, column) => cell.padStart(widths[column] ?? 0)).join("  ");
  return rows.map((row) => `  ${printable(format(row)).replaceAll("\n", "\\n")}\n`).join("");
}
