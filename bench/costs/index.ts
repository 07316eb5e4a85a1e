/** Checks that fuel bounds time, and counted memory bounds real memory, for every opcode and function of `std`. */
import { duration, type Findings, ratio, table } from "../report.js";
import { weighTrials } from "./space.js";
import { type Cost, timeTrials, worstOfEach } from "./time.js";
import { TIERS, TRIALS } from "./trials.js";

/** In milliseconds. */
const MOST_TIME_PER_FUEL = 2e-3;
const MOST_BYTES_PER_BYTE = 3;

export interface CostOptions {
  /** Picks subjects by name. */
  readonly only?: RegExp;
  readonly parts?: readonly string[];
  /** How many subjects the tables show. */
  readonly rows?: number;
}

export async function measureCosts({
  only,
  parts = ["time", "space"],
  rows = 10,
}: CostOptions = {}): Promise<Findings> {
  const trials = TRIALS.filter(({ subject }) => only?.test(subject.name) ?? true);
  const report = (what: string, costs: readonly Cost[], most: number, show: (value: number) => string): Findings => {
    const ranked = worstOfEach(costs).slice(0, rows);
    const [worst] = ranked;
    if (worst === undefined) return { targets: [], details: [] };
    const cells = ranked.map((cost) => [cost.what, show(cost.value)]);
    return {
      targets: [{ what, target: `at most ${show(most)}`, measured: show(worst.value), met: worst.value <= most }],
      details: [`### ${what}, of ${trials.length} trials`, table(["Trial", "Cost"], cells)],
    };
  };
  // Weighing comes first, while the heap is small and quick to collect.
  const weights = parts.includes("space") ? await weighTrials(trials) : [];
  const times = parts.includes("time") ? TIERS.flatMap((tier) => timeTrials(trials, tier)) : [];
  const found = [
    report("The worst time for a unit of fuel", times, MOST_TIME_PER_FUEL, duration),
    report("The worst real bytes for a counted byte", weights, MOST_BYTES_PER_BYTE, ratio),
  ];
  return { targets: found.flatMap(({ targets }) => targets), details: found.flatMap(({ details = [] }) => details) };
}
