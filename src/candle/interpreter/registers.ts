/**
 * The registers of every running interpreter call, as a stack of windows. A number lives in `numbers`, so it is never
 * boxed. Any other value is NaN there and lives in `objects`; so one test of a sum checks both operands and overflow.
 * Paused frames are on the heap, which lets all VMs share this stack.
 */
import { type FunctionRef, type Routine, TOP_LEVEL } from "../runtime/values/functions.js";
import type { Value } from "../runtime/values/values.js";
import { FIRST_REGISTER } from "./steps.js";

const CAPACITY = 1 << 16;
/** Past this, calls go through the heap. The rest is for VMs that plugins run from inside a call. */
export const WINDOWS_LOW = CAPACITY / 4;

export const numbers = new Float64Array(CAPACITY);
export const objects: Value[] = [];
export const windows = {
  /** Where the next window starts. It is kept up to date only across calls out of the interpreter. */
  top: 0,
  /** No slot from here up holds an object. */
  highest: 0,
  /** Where the innermost call goes on: a position in its routine, or the complement of an address in any other. */
  position: 0,
};

export function read(slot: number): Value {
  const number = numbers[slot]!;
  if (Number.isNaN(number)) return objects[slot]!;
  // A whole number must leave as a small integer, or the engine takes all that it touches for floating point.
  return (number | 0) === number ? number | 0 : number;
}

export function write(slot: number, value: Value): void {
  if (typeof value === "number") numbers[slot] = value;
  else {
    numbers[slot] = Number.NaN;
    objects[slot] = value;
  }
}

export function readSlots(base: number, slots: readonly number[]): Value[] {
  const values: Value[] = [];
  for (let i = 0; i < slots.length; i++) values.push(read(base + slots[i]!));
  return values;
}

/** Makes a window of Null registers at `base`. */
export function openWindow(base: number, fn: FunctionRef, routine: Routine): void {
  const top = base + FIRST_REGISTER + routine.registerCount;
  if (top > windows.highest) raiseHighest(top);
  for (let slot = base; slot < top; slot++) {
    numbers[slot] = Number.NaN;
    objects[slot] = null;
  }
  if (fn.module !== TOP_LEVEL) objects[base + FIRST_REGISTER] = fn.module;
}

function raiseHighest(top: number): void {
  if (top > CAPACITY) throw new RangeError("Maximum call stack size exceeded");
  while (objects.length < top) objects.push(null);
  windows.highest = top;
}

export function readWindow(base: number, routine: Routine): Value[] {
  const registers: Value[] = [];
  for (let i = 0; i < routine.registerCount; i++) registers.push(read(base + FIRST_REGISTER + i));
  return registers;
}

export function fillWindow(
  base: number,
  fn: FunctionRef,
  routine: Routine,
  registers: readonly (Value | undefined)[],
): void {
  openWindow(base, fn, routine);
  const count = Math.min(registers.length, routine.registerCount);
  for (let i = fn.module === TOP_LEVEL ? 0 : 1; i < count; i++) write(base + FIRST_REGISTER + i, registers[i] ?? null);
}

/** Closes the windows from `base` up, and lets go of the objects that they held. */
export function closeWindows(base: number): void {
  for (let slot = base; slot < windows.highest; slot++) objects[slot] = null;
  windows.top = base;
  windows.highest = base;
}
