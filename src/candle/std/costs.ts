/** What `std` pays for its work, and how it asks for memory before it builds a result. */
import type { PluginContext } from "../vm/index.js";

const STEPS_PER_FUEL = 8;

/** What objects count for against the memory limit, in bytes. */
export const ARRAY_BYTES = 128;
export const ELEMENT_BYTES = 16;
export const MAP_BYTES = 256;
export const ENTRY_BYTES = 96;
export const STRING_BYTES = 96;
export const UNIT_BYTES = 2;

/** Below the ceilings of the JavaScript engines. Only a memory limit above 1 GiB lets a result come near them. */
const MAX_UNITS = 2 ** 29 - 64;
const MAX_BYTES = 2 ** 30;

/** Pays for simple steps, such as looking at one character. */
export function pay(vm: PluginContext, steps: number): void {
  if (steps >= STEPS_PER_FUEL) vm.useFuel(steps / STEPS_PER_FUEL);
}

export function invalid(vm: PluginContext, message: string): Error {
  return vm.error("InvalidInput", message);
}

/** Refuses a result of this many bytes unless there is room for it. */
export function reserve(vm: PluginContext, bytes: number): void {
  vm.reserve(bytes);
  if (bytes > MAX_BYTES) throw invalid(vm, `A result is limited to ${MAX_BYTES} bytes`);
}

/** Refuses a String of this many UTF-16 units unless there is room for it. */
export function reserveText(vm: PluginContext, units: number): void {
  vm.reserve(units * UNIT_BYTES);
  if (units > MAX_UNITS) throw invalid(vm, `A String's length is limited to ${MAX_UNITS}`);
}
