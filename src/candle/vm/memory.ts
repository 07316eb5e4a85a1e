/** The memory limit: measuring what is live when the room runs out, and giving more room or refusing. */
import { MemoryLimit } from "../runtime/errors.js";
import type { Machine } from "../runtime/machine.js";
import { dropUnusedInterned, unusedInternedBytes } from "../runtime/memory/interned.js";
import { type Holdings, Measurement } from "../runtime/memory/measurement.js";
import { bearableBytes } from "./engine-heap.js";

export type { Holdings };

/**
 * Measuring cannot cost fuel, since the tiers measure at different moments. So a program earns the marker's steps: one
 * for each byte that it may allocate before the next measurement, and this many for each unit of fuel since the last.
 */
const STEPS_PER_FUEL = 64;
/** It may owe this many whole measurements, and this many steps more, so that passing near the limit is no fault. */
const MEASUREMENTS_ON_CREDIT = 2;
const STEPS_ON_CREDIT = 2 ** 20;
/** The part of the limit that unused interned Strings may take without counting. */
const INTERNED_SHARE = 1 / 16;

/** What a VM remembers from one measurement to the next. */
class Account {
  /** Steps of marking that the program has not earned. */
  debt = 0;
  /** The fuel used at the last measurement. */
  fuel = 0;
  /** One that the clock stopped. No instruction runs until it is finished. */
  unfinished: Measurement | undefined = undefined;
}

const accounts = new WeakMap<Machine, Account>();

function accountOf(machine: Machine): Account {
  if (!accounts.has(machine)) accounts.set(machine, new Account());
  return accounts.get(machine)!;
}

export function measure(machine: Machine, holdings: Holdings): Measurement {
  const measurement = new Measurement(machine, holdings);
  measurement.run(Number.POSITIVE_INFINITY);
  return measurement;
}

/**
 * Measures the live data, and gives the machine what is left under `limit`; or refuses, if that is less than `wanted`.
 * Unless `complete`, some frames are still on the native stack, and what only they hold is missed.
 *
 * At `pauseAt` it stops and leaves the machine's room negative. The next call goes on from there.
 */
export function makeRoom(
  machine: Machine,
  holdings: Holdings,
  complete: boolean,
  wanted: number,
  limit: number,
  pauseAt = Number.POSITIVE_INFINITY,
): MemoryLimit | undefined {
  const account = accountOf(machine);
  const { unfinished } = account;
  account.unfinished = undefined;
  // This also makes the running code look at the clock before its next instruction.
  machine.measureSoon();
  let measurement = unfinished?.resumeWith(holdings) ?? new Measurement(machine, holdings);
  // One that had to start again is finished at once. Otherwise a host that looks at the heap in every pause would stop the run.
  if (!measurement.run(unfinished && measurement !== unfinished ? Number.POSITIVE_INFINITY : pauseAt)) {
    account.unfinished = measurement;
    return undefined;
  }
  // The host may have let go of data during the pause, so only a measurement that was made in one go can refuse.
  const refusal = (): MemoryLimit | undefined => refusalOf(account, measurement, wanted, limit, machine.fuelUsed);
  if (measurement === unfinished && refusal()) measurement = measure(machine, holdings);
  const refused = refusal();
  const { bytes, marker, steps } = measurement;
  account.debt = refused ? 0 : Math.max(0, account.debt + shortfall(account, steps, limit - bytes, machine.fuelUsed));
  account.fuel = machine.fuelUsed;
  if (refused) return refused;
  if (complete) dropUnusedInterned(machine, marker, limit * INTERNED_SHARE);
  else {
    // A native function may have these in hand, so they stay. More than the limit's worth means that it never returns.
    const interned = unusedInternedBytes(machine, marker);
    if (interned > limit * (1 + INTERNED_SHARE)) return overLimit(bytes + interned, wanted, limit);
  }
  measurement.compactStrings();
  machine.setRoom(limit - bytes);
  return undefined;
}

/** How many of a measurement's steps the program has not earned. It is negative if it has earned more. */
function shortfall(account: Account, steps: number, room: number, fuel: number): number {
  return steps - room - (fuel - account.fuel) * STEPS_PER_FUEL;
}

/** With almost no room left, a program that makes garbage would spend all its time being measured, and is refused too. */
function refusalOf(
  account: Account,
  { bytes, steps }: Measurement,
  wanted: number,
  limit: number,
  fuel: number,
): MemoryLimit | undefined {
  if (bytes + wanted > limit) return overLimit(bytes, wanted, limit);
  const owed = shortfall(account, steps, limit - bytes, fuel);
  const canAfford = owed <= 0 || account.debt + owed <= steps * MEASUREMENTS_ON_CREDIT + STEPS_ON_CREDIT;
  return canAfford ? undefined : tooNearLimit(bytes, limit);
}

function describeLimit(limit: number): string {
  return `the limit is ${limit}${limit === bearableBytes() ? ", which is all that the JavaScript heap can bear" : ""}`;
}

export function overLimit(bytes: number, wanted: number, limit: number): MemoryLimit {
  const asked = wanted > 0 ? ` and asked for ${wanted} more` : "";
  return new MemoryLimit(`The program holds ${bytes} bytes${asked}, and ${describeLimit(limit)}`);
}

function tooNearLimit(bytes: number, limit: number): MemoryLimit {
  const problem = `It keeps filling the ${limit - bytes} that are left, and would spend all its time being measured`;
  return new MemoryLimit(`The program holds ${bytes} bytes, and ${describeLimit(limit)}. ${problem}`);
}
