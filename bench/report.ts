import { cpus, totalmem, type } from "node:os";

export interface Target {
  readonly what: string;
  readonly target: string;
  readonly measured: string;
  /** Undefined if it could not be measured. */
  readonly met: boolean | undefined;
}

/** What one part of the benchmark found. */
export interface Findings {
  readonly targets: readonly Target[];
  /** Blocks of Markdown with the figures behind the targets. */
  readonly details?: readonly string[];
}

const DIGITS = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

export function figure(value: number): string {
  return DIGITS.format(value);
}

export function ratio(value: number): string {
  return `${value < 10 ? value.toFixed(2) : figure(value)}x`;
}

export function duration(milliseconds: number): string {
  if (milliseconds < 1e-3) return `${figure(milliseconds * 1e6)} ns`;
  return milliseconds < 1 ? `${figure(milliseconds * 1e3)} µs` : `${figure(milliseconds)} ms`;
}

/** A Markdown table. The columns after the first `textColumns` are aligned to the right. */
export function table(head: readonly string[], rows: readonly (readonly string[])[], textColumns = 1): string {
  const widths = head.map((title, column) => Math.max(3, title.length, ...rows.map((row) => row[column]!.length)));
  const line = (cells: readonly string[]): string => {
    const padded = cells.map((cell, column) => cell[column < textColumns ? "padEnd" : "padStart"](widths[column]!));
    return `| ${padded.join(" | ")} |`;
  };
  const rule = widths.map((width, column) => (column < textColumns ? "-" : ":").padStart(width, "-"));
  return [head, rule, ...rows].map(line).join("\n");
}

export function targetTable(targets: readonly Target[]): string {
  const rows = targets.map(({ what, target, measured, met }) => {
    return [what, target, measured, met === undefined ? "not measured" : met ? "met" : "**missed**"];
  });
  return table(["What", "Target", "Measured", "Result"], rows, 4);
}

export function describeMachine(): string {
  const cores = cpus();
  return `${cores[0]?.model.trim()}, ${cores.length} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()} ${process.arch}`;
}
