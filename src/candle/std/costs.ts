/** Paying and failing in the functions that use the public plugin API, as they may wait or call back. */
import { MemoryLimit } from "../runtime/errors.js";
import { WORK_PER_FUEL } from "../runtime/machine.js";
import { CHARACTER_SIZE, MAX_BUFFER_BYTES, MAX_CHARACTERS } from "../runtime/memory/sizes.js";
import type { PluginContext } from "../vm/index.js";

/** Pays for simple steps, such as looking at one character. */
export function pay(vm: PluginContext, steps: number): void {
  if (steps >= WORK_PER_FUEL) vm.useFuel(steps / WORK_PER_FUEL);
}

export function invalid(vm: PluginContext, message: string): Error {
  return vm.error("InvalidInput", message);
}

/** Refuses a result of this many bytes unless there is room for it. */
export function reserve(vm: PluginContext, bytes: number): void {
  vm.reserve(bytes);
  if (bytes > MAX_BUFFER_BYTES) throw MemoryLimit.ofCeiling(bytes, MAX_BUFFER_BYTES, "A Buffer's length");
}

/** Refuses a String of this many UTF-16 units unless there is room for it. */
export function reserveText(vm: PluginContext, units: number): void {
  vm.reserve(units * CHARACTER_SIZE);
  if (units > MAX_CHARACTERS) throw MemoryLimit.ofCeiling(units, MAX_CHARACTERS, "A String's length");
}
