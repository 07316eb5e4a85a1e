/**
 * Each interpreted call has an array of its own, with a few slots for the interpreter and then the registers. A new
 * array is cheaper than a place on a shared stack, as the engine must note each store of a new object into an old one.
 */
import { STACK_UNIT } from "../runtime/frame.js";
import type { Value } from "../runtime/values/values.js";
import type { DecodedRoutine } from "./routine.js";

/** Always Null. */
export const NULL_SLOT = 0;
/** Takes the writes that are dropped. */
export const SCRATCH_SLOT = 1;
/** The routine that the call is running. */
export const ROUTINE_SLOT = 2;
/** The registers of the caller, if the interpreter's loop made this call itself. Otherwise Null. */
export const CALLER_SLOT = 3;
/** The position of the step at which that caller waits. */
export const CALL_STEP_SLOT = 4;
export const FIRST_REGISTER = 5;

export type Registers = Record<number, Value> & {
  readonly length: number;
  [ROUTINE_SLOT]: DecodedRoutine;
  [CALLER_SLOT]: Registers | null;
  [CALL_STEP_SLOT]: number;
};

/** What a call adds to the depth if it leaves the interpreter's loop: one frame, and the native stack in use meanwhile. */
export const CALL_DEPTH = 1 + 4 * STACK_UNIT;

/** 2^5 slots take about the bytes of one `STACK_UNIT`. */
const SLOTS_PER_UNIT_SHIFT = 5;

/**
 * What a call adds to the depth if it stays in the interpreter's loop. It uses no native stack, but its registers count
 * as if they did, so that a deep recursion soon puts its frames where the memory limit sees them.
 */
export function depthOf(registers: Registers): number {
  return 1 + (1 + (registers.length >> SLOTS_PER_UNIT_SHIFT)) * STACK_UNIT;
}

/** The slots in the two sizes of array that most functions get. */
const SMALL = 16;
const MEDIUM = 26;

/**
 * The array for a call, before it is given its arguments. The engine allocates a literal in line, so two are written
 * out here, which is several times faster than copying.
 */
// biome-ignore format: the rows of nulls
export function newRegisters(routine: DecodedRoutine, caller: Registers | null, step: number): Registers {
  const { self, registerCount } = routine;
  let slots: unknown[];
  if (registerCount <= SMALL - FIRST_REGISTER) {
    slots = [null, null, routine, caller, step, self,
      null, null, null, null, null, null, null, null, null, null];
  } else if (registerCount <= MEDIUM - FIRST_REGISTER) {
    slots = [null, null, routine, caller, step, self,
      null, null, null, null, null, null, null, null, null, null,
      null, null, null, null, null, null, null, null, null, null];
  } else slots = largeSlots(routine, caller, step);
  return slots as unknown as Registers;
}

function largeSlots(routine: DecodedRoutine, caller: Registers | null, step: number): unknown[] {
  if (routine.blank === undefined) {
    routine.blank = [null, null, routine, null, null, routine.self];
    while (routine.blank.length < FIRST_REGISTER + routine.registerCount) routine.blank.push(null);
  }
  const slots = routine.blank.slice();
  slots[CALLER_SLOT] = caller;
  slots[CALL_STEP_SLOT] = step;
  return slots;
}

export function readSlots(registers: Registers, slots: readonly number[]): Value[] {
  const values: Value[] = [];
  for (let i = 0; i < slots.length; i++) values.push(registers[slots[i]!]!);
  return values;
}

/** The registers as a `Frame` holds them. */
export function saveRegisters(registers: Registers): Value[] {
  return (registers as unknown as Value[]).slice(
    FIRST_REGISTER,
    FIRST_REGISTER + registers[ROUTINE_SLOT].registerCount,
  );
}

/** Takes the registers of a `Frame`. */
export function loadRegisters(registers: Registers, saved: readonly (Value | undefined)[]): void {
  // Register 0 is the module, which never changes, except at the top level.
  const { self, registerCount } = registers[ROUTINE_SLOT];
  for (let i = self === null ? 0 : 1; i < registerCount; i++) {
    registers[FIRST_REGISTER + i] = i < saved.length ? (saved[i] ?? null) : null;
  }
}
