/** The time that a unit of fuel can buy. */
import { MEMORY_LIMIT } from "./operands.js";
import { type Cost, describe, type Session, type Suite, type Tier, type Trial, worstOfEach } from "./suite.js";

const OPERAND_SIZE = 50_000;
/** Every trial runs briefly. The worst of each of the worst subjects then runs for longer, in a VM of its own. */
const BRIEF_MILLISECONDS = 1;
const LONG_MILLISECONDS = 100;
const FILLING_MILLISECONDS = 1500;
const SUBJECTS_TRIED_AGAIN = 40;
/** Milliseconds for a unit of fuel. A brief run that is slower may have met a pause that is not its own, and is repeated. */
const SUSPECT = 3e-4;
/** The brief runs share a VM that holds all operands. With this limit it seldom has to measure them. */
const ROOMY_LIMIT = 2 ** 29;

/** Milliseconds of work. The clock also counts other processes, and the processor's time also counts other threads. */
function timed(action: () => void): number {
  const [start, before] = [performance.now(), process.cpuUsage()];
  action();
  const { user, system } = process.cpuUsage(before);
  return Math.min(performance.now() - start, (user + system) / 1000);
}

/** The least time for a unit of fuel in up to `runs` runs. */
function timePerFuel({ vm, prepare }: Session<Trial>, trial: Trial, milliseconds: number, runs: number): number {
  vm.timeout = Number.POSITIVE_INFINITY;
  const { repeat, release } = prepare(trial);
  vm.timeout = milliseconds;
  let least = Number.POSITIVE_INFINITY;
  for (let run = 0; run < runs && least > SUSPECT; run++) {
    const before = vm.fuelUsed;
    let canRepeat = true;
    const time = timed(() => (canRepeat = repeat()));
    if (!canRepeat) break;
    least = Math.min(least, time / (vm.fuelUsed - before));
  }
  vm.timeout = Number.POSITIVE_INFINITY;
  release();
  return Number.isFinite(least) ? least : 0;
}

/** Milliseconds for a unit of fuel, for the subjects that are worst in this tier. */
export async function timeTrials(suite: Suite, tier: Tier): Promise<Cost[]> {
  const costOf = (session: Session<Trial>, trial: Trial, milliseconds: number, runs: number): Cost => ({
    trial,
    what: `${describe(trial)}; JIT ${tier}`,
    value: timePerFuel(session, trial, milliseconds, runs),
  });
  const shared = await suite.open(tier, ROOMY_LIMIT, OPERAND_SIZE);
  const brief = suite.trials.flatMap((trial) =>
    trial.fillsMemory ? [] : costOf(shared, trial, BRIEF_MILLISECONDS, 3),
  );
  const suspects = worstOfEach(brief).slice(0, SUBJECTS_TRIED_AGAIN);
  const costs: Cost[] = [];
  for (const trial of [...suspects.map((cost) => cost.trial), ...suite.trials.filter((it) => it.fillsMemory)]) {
    const own = await suite.open(tier, MEMORY_LIMIT, OPERAND_SIZE);
    costs.push(
      trial.fillsMemory ? costOf(own, trial, FILLING_MILLISECONDS, 1) : costOf(own, trial, LONG_MILLISECONDS, 3),
    );
  }
  return costs;
}
