/** The time that a unit of fuel can buy. */
import { MEMORY_LIMIT } from "./operands.js";
import { type Cost, describe, type Session, type Suite, type Tier, type Trial, worstOfEach } from "./suite.js";

const OPERAND_SIZE = 50_000;
/** Every trial runs briefly. The worst of each of the worst subjects then runs for longer, with its garbage collected. */
const BRIEF_MILLISECONDS = 1;
const LONG_MILLISECONDS = 50;
const FILLING_MILLISECONDS = 1500;
const SUBJECTS_TRIED_AGAIN = 25;
/** Milliseconds for a unit of fuel. A brief run that is slower may have met a pause that is not its own, and is repeated. */
const SUSPECT = 3e-4;
/** A call that is refused for memory ends its run at once. One that has used no more fuel than this says nothing. */
const LEAST_FUEL = 16;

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
    const time = timed(repeat);
    if (vm.fuelUsed - before > LEAST_FUEL) least = Math.min(least, time / (vm.fuelUsed - before));
  }
  vm.timeout = Number.POSITIVE_INFINITY;
  release();
  return Number.isFinite(least) ? least : 0;
}

/** Milliseconds for a unit of fuel, for the subjects that are worst in this tier. */
export async function timeTrials(suite: Suite, tier: Tier): Promise<Cost[]> {
  const session = await suite.open(tier, MEMORY_LIMIT, OPERAND_SIZE);
  const costOf = (trial: Trial, milliseconds: number, runs: number): Cost => ({
    trial,
    what: `${describe(trial)}; JIT ${tier}`,
    value: timePerFuel(session, trial, milliseconds, runs),
  });
  const brief = suite.trials.filter((trial) => !trial.fillsMemory).map((trial) => costOf(trial, BRIEF_MILLISECONDS, 3));
  const suspects = worstOfEach(brief).slice(0, SUBJECTS_TRIED_AGAIN);
  return [
    ...suspects.map(({ trial }) => costOf(trial, LONG_MILLISECONDS, 2)),
    ...suite.trials.filter((trial) => trial.fillsMemory).map((trial) => costOf(trial, FILLING_MILLISECONDS, 1)),
  ];
}
