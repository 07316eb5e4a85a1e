/** `--save` and `--resume`. */
import { restoreInto } from "../../candle/snapshot/restore.js";
import { saveSnapshot } from "../../candle/snapshot/save.js";
import type { Vm } from "../../candle/vm/index.js";
import { readBytes, writeAtomically } from "../../node/files.js";
import type { Waits } from "../launch/waits.js";

/** How long a plugin's promise is given to settle, once the run has stopped. */
const LONGEST_SETTLING_MILLISECONDS = 1000;

/** Reads a snapshot, and gives the function that fills a new VM from it. */
export function restorerOf(path: string): (vm: Vm) => void {
  const snapshot = readBytes(path);
  return (vm) => restoreInto(vm, snapshot);
}

export async function saveTo(path: string, vm: Vm, waits: Waits): Promise<void> {
  waits.end();
  // The resumed program will ask for its input again.
  if (waits.forInput) vm.scheduler.main.forgetWait();
  vm.fuel = vm.timeout = Number.POSITIVE_INFINITY;
  // A VM that is waiting cannot be saved, so it is handed its promise's result, without running another instruction.
  const giveUpAt = performance.now() + LONGEST_SETTLING_MILLISECONDS;
  while (vm.state === "waiting" && performance.now() < giveUpAt) {
    await new Promise((resolve) => setTimeout(resolve));
    vm.runFor(0);
  }
  writeAtomically(path, saveSnapshot(vm));
}
