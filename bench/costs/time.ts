/** The time that a unit of fuel can buy. */
import type { Vm } from "wickvm";
import { MEMORY_LIMIT } from "./operands.js";
import { describe, loadTrials, operandStore, runUntilStopped, type Tier, type Trial } from "./trials.js";

export interface Cost {
  readonly trial: Trial;
  readonly what: string;
  readonly value: number;
}

const OPERAND_SIZE = 50_000;
/** Every trial runs briefly. The worst of each of the worst subjects then runs for longer, with its garbage collected. */
const BRIEF_MILLISECONDS = 2;
const LONG_MILLISECONDS = 50;
const FILLING_MILLISECONDS = 1500;
const SUBJECTS_TRIED_AGAIN = 30;

/** The worst cost of each subject, worst first. */
export function worstOfEach(costs: readonly Cost[]): Cost[] {
  const sorted = costs.toSorted((a, b) => b.value - a.value);
  return sorted.filter((cost, i) => sorted.findIndex(({ trial }) => trial.subject === cost.trial.subject) === i);
}

/** Milliseconds of work. The clock also counts other processes, and the processor's time also counts other threads. */
function timed(action: () => void): number {
  const [start, before] = [performance.now(), process.cpuUsage()];
  action();
  const { user, system } = process.cpuUsage(before);
  return Math.min(performance.now() - start, (user + system) / 1000);
}

function timer(vm: Vm): (trial: Trial, milliseconds: number) => number {
  const operandsOf = operandStore(vm, OPERAND_SIZE);
  return (trial, milliseconds) => {
    const args = operandsOf(trial);
    vm.timeout = 1;
    // This run also warms the code up.
    const fn = runUntilStopped(vm, trial, "repeat", args) === "RuntimeError" ? "retry" : "repeat";
    vm.timeout = milliseconds;
    const before = vm.fuelUsed;
    const time = timed(() => runUntilStopped(vm, trial, fn, args));
    vm.setGlobal("kept", null);
    // A call that is refused for memory ends the run, and pays nothing.
    return vm.fuelUsed - before > 8 ? time / (vm.fuelUsed - before) : 0;
  };
}

/** Milliseconds for a unit of fuel, for the subjects that are worst in this tier. */
export function timeTrials(trials: readonly Trial[], tier: Tier): Cost[] {
  const time = timer(loadTrials(tier).createVm({ maxMemory: MEMORY_LIMIT }));
  const costOf = (trial: Trial, value: number): Cost => ({ trial, what: `${describe(trial)}; JIT ${tier}`, value });
  const fills = ({ subject }: Trial): boolean => subject.families.includes("limit");
  const brief = trials.filter((trial) => !fills(trial)).map((trial) => costOf(trial, time(trial, BRIEF_MILLISECONDS)));
  // A brief run may meet a pause that is not its own, so the worst few of each subject are looked at again.
  const suspects = brief.toSorted((a, b) => b.value - a.value).slice(0, brief.length / 5 + SUBJECTS_TRIED_AGAIN);
  const checked = suspects.map(({ trial, value }) =>
    costOf(trial, Math.min(value, time(trial, 2 * BRIEF_MILLISECONDS))),
  );
  const long = worstOfEach(checked)
    .slice(0, SUBJECTS_TRIED_AGAIN)
    .map(({ trial }) => costOf(trial, Math.min(time(trial, LONG_MILLISECONDS), time(trial, LONG_MILLISECONDS))));
  return [...long, ...trials.filter(fills).map((trial) => costOf(trial, time(trial, FILLING_MILLISECONDS)))];
}
