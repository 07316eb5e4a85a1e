/** The real bytes that a counted byte can hold on to. */
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { CandleValue, Program, Vm } from "wickvm";
import { type Cost, worstOfEach } from "./time.js";
import { describe, loadTrials, operandStore, runUntilStopped, type Trial } from "./trials.js";

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

const OPERAND_SIZE = 500;
/** A small limit picks the worst trial of each subject, and a larger one drowns the engine's own changes in size. */
const SMALL_LIMIT = 2 ** 19;
const LARGE_LIMIT = 2 ** 23;
const FILLING_MILLISECONDS = 2000;
const SUBJECTS_TRIED_AGAIN = 15;

/** Buffers are freed in the background, a moment after the collection that finds them. */
async function liveBytes(): Promise<number> {
  collectGarbage();
  await setImmediate();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Whether a trial makes an object or raises an error, which is an object too. */
function makesObject(vm: Vm, trial: Trial, args: readonly CandleValue[]): boolean {
  try {
    const result = vm.callRef(`${trial.module}::once`, ...args);
    return typeof result === "object" && result !== null && "kind" in result && !args.includes(result);
  } catch (error) {
    return (error as Error).name === "RuntimeError" && trial.operands.some(([name]) => /many|long/.test(name));
  }
}

/** Keeps results until the limit is reached. Gives what they count for, and the process's bytes while it holds them. */
async function fill(program: Program, trial: Trial, limit: number): Promise<[counted: number, held: number]> {
  const vm = program.createVm({ maxMemory: limit, timeout: FILLING_MILLISECONDS });
  const isFull = runUntilStopped(vm, trial, "keep", operandStore(vm, OPERAND_SIZE)(trial)) === "MemoryLimit";
  const held = await liveBytes();
  // This use also keeps the VM alive until now.
  const used = vm.memoryUsed();
  return [isFull ? limit : Math.max(used, limit / 2), held];
}

async function weigh(program: Program, trial: Trial, limit: number): Promise<Cost> {
  const [counted, held] = await fill(program, trial, limit);
  return { trial, what: describe(trial), value: (held - (await liveBytes())) / counted };
}

/** Real bytes for each byte of the limit, for the subjects that are worst. */
export async function weighTrials(trials: readonly Trial[]): Promise<Cost[]> {
  const program = loadTrials("always");
  const probe = program.createVm();
  const operandsOf = operandStore(probe, OPERAND_SIZE);
  const rough: Cost[] = [];
  for (const trial of trials) {
    if (trial.subject.families.includes("limit") || !makesObject(probe, trial, operandsOf(trial))) continue;
    rough.push(await weigh(program, trial, SMALL_LIMIT));
  }
  const exact: Cost[] = [];
  for (const { trial } of worstOfEach(rough).slice(0, SUBJECTS_TRIED_AGAIN)) {
    exact.push(await weigh(program, trial, LARGE_LIMIT));
  }
  return exact;
}
