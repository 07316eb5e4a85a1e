/** The real bytes that a counted byte can hold on to. */
import { setImmediate } from "node:timers/promises";
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { type Cost, describe, type Session, type Suite, type Trial, worstOfEach } from "./suite.js";

setFlagsFromString("--expose-gc");
const collectGarbage: (options?: { type: "minor" }) => void = runInNewContext("gc");

const OPERAND_SIZE = 500;
const LIMIT = 2 ** 23;
/** A brief run picks the worst trial of each subject. A full VM then drowns the engine's own changes in size. */
const ROUGH_MILLISECONDS = 1;
const FILLING_MILLISECONDS = 2000;
const SUBJECTS_TRIED_AGAIN = 20;
/** Less than this is lost among the engine's own allocations: in a brief run, and in one that also warms up a new VM. */
const LEAST_COUNTED = 2 ** 15;
const LEAST_COUNTED_WHEN_FULL = 2 ** 19;

function heapBytes(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

/** Two collections of the young objects leave just the new ones that are alive, and are far quicker than a full one. */
async function roughBytes(): Promise<number> {
  collectGarbage({ type: "minor" });
  collectGarbage({ type: "minor" });
  return heapBytes();
}

/** Buffers are freed in the background, a moment after the collection that finds them. */
async function liveBytes(): Promise<number> {
  collectGarbage();
  await setImmediate();
  collectGarbage();
  return heapBytes();
}

/** How much the process grows for each byte that the VM counts, while a trial keeps its results. */
async function weigh(
  { vm, prepare }: Session<Trial>,
  trial: Trial,
  milliseconds: number,
  realBytes: () => Promise<number>,
  leastCounted: number,
): Promise<Cost> {
  const { once, keep, release } = prepare(trial);
  const cost = { trial, what: describe(trial), value: 0 };
  if (!once()) return cost;
  const [counted, real] = [vm.memoryUsed(), await realBytes()];
  vm.timeout = milliseconds;
  keep();
  vm.timeout = Number.POSITIVE_INFINITY;
  cost.value = ((await realBytes()) - real) / Math.max(vm.memoryUsed() - counted, leastCounted);
  release();
  return cost;
}

/** Real bytes for each counted byte, for the subjects that are worst. */
export async function weighTrials(suite: Suite): Promise<Cost[]> {
  let shared = await suite.open("off", LIMIT, OPERAND_SIZE);
  const rough: Cost[] = [];
  for (const trial of suite.trials) {
    if (trial.fillsMemory) continue;
    const cost = await weigh(shared, trial, ROUGH_MILLISECONDS, roughBytes, LEAST_COUNTED);
    if (cost.value === 0) continue;
    rough.push(cost);
    // A VM that is full may have no room even for the call that would empty it.
    if (shared.vm.memoryUsed() > LIMIT / 2) shared = await suite.open("off", LIMIT, OPERAND_SIZE);
  }
  const exact: Cost[] = [];
  for (const { trial } of worstOfEach(rough).slice(0, SUBJECTS_TRIED_AGAIN)) {
    const session = await suite.open("off", LIMIT, OPERAND_SIZE);
    exact.push(await weigh(session, trial, FILLING_MILLISECONDS, liveBytes, LEAST_COUNTED_WHEN_FULL));
  }
  return exact;
}
