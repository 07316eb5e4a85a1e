/** Checks that fuel bounds time, and counted memory bounds real memory, for every operation that a program has. */
import { duration, type Findings, ratio, table } from "../report.js";
import { CANDLE } from "./candle.js";
import { SCRIPTS } from "./scripts.js";
import { weighTrials } from "./space.js";
import { type Cost, type Suite, worstOfEach } from "./suite.js";
import { timeTrials } from "./time.js";

export const SUITES: Readonly<Record<string, Suite>> = { candle: CANDLE, scripts: SCRIPTS };

/** In milliseconds. */
const MOST_TIME_PER_FUEL = 2e-3;
const MOST_BYTES_PER_BYTE = 3;

export interface CostOptions {
  /** Picks subjects by name. */
  readonly only?: RegExp;
  readonly suites?: readonly string[];
  readonly parts?: readonly string[];
  /** How many subjects the tables show. */
  readonly rows?: number;
}

export async function measureCosts({
  only,
  suites = Object.keys(SUITES),
  parts = ["time", "space"],
  rows = 10,
}: CostOptions = {}): Promise<Findings> {
  const found: Findings[] = [];
  for (const whole of suites.map((name) => SUITES[name]!)) {
    const suite = { ...whole, trials: whole.trials.filter(({ subject }) => only?.test(subject) ?? true) };
    const report = (title: string, costs: readonly Cost[], most: number, show: (value: number) => string): void => {
      const ranked = worstOfEach(costs).slice(0, rows);
      const [worst] = ranked;
      if (worst === undefined) return;
      const what = `${title}: ${suite.name}`;
      const cells = ranked.map((cost) => [cost.what, show(cost.value)]);
      found.push({
        targets: [{ what, target: `at most ${show(most)}`, measured: show(worst.value), met: worst.value <= most }],
        details: [`### ${what}, of ${suite.trials.length} trials`, table(["Trial", "Cost"], cells)],
      });
    };
    if (parts.includes("space")) {
      report("The worst real bytes for a counted byte", await weighTrials(suite), MOST_BYTES_PER_BYTE, ratio);
    }
    const times: Cost[] = [];
    for (const tier of parts.includes("time") ? suite.tiers : []) times.push(...(await timeTrials(suite, tier)));
    report("The worst time for a unit of fuel", times, MOST_TIME_PER_FUEL, duration);
  }
  return { targets: found.flatMap(({ targets }) => targets), details: found.flatMap(({ details = [] }) => details) };
}
