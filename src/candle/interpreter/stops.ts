/** How an interpreted call stops: when it needs fuel, and when a signal has been raised. */
import { Frame } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import type { Value } from "../runtime/values/values.js";
import type { CallSite } from "./call-site.js";
import { costAt, DATA, destinationAt, STEP_LENGTH } from "./code.js";
import { goTo } from "./decode.js";
import {
  CALL_STEP_SLOT,
  CALLER_SLOT,
  depthOf,
  FIRST_REGISTER,
  type Registers,
  ROUTINE_SLOT,
  saveRegisters,
} from "./registers.js";

/** In place of a position: a signal has ended the call. */
export const STOPPED = -1;

/** Where the interpreter's loop is to go on. */
export interface Cursor {
  position: number;
  registers: Registers;
  depth: number;
}

/** Ends a call at `address` because of the signal: into the trace for an error, and onto the heap for the rest. */
function stopAt(m: Machine, address: number, registers: Registers): number {
  const { fn } = registers[ROUTINE_SLOT];
  if (m.signal === Signal.Error) return m.leave(fn, address) ?? STOPPED;
  const frame = new Frame(fn, address, saveRegisters(registers));
  frame.observed = m.skipProbe;
  m.skipProbe = false;
  m.spilled.push(frame);
  return STOPPED;
}

/** Ends a call at a step that has raised a signal and changed nothing. */
export function stopBefore(m: Machine, position: number, registers: Registers): number {
  // The instruction will be run again after the measurement, and paid for then.
  if (m.signal === Signal.Measure) m.refund();
  m.skipProbe = m.image.observed && (m.signal === Signal.Measure || m.signal === Signal.Break);
  return stopAt(m, registers[ROUTINE_SLOT].addressAt(position), registers);
}

/** Finishes the step at `position`, whose callee has given `result` or set a signal. Gives the next position. */
export function finishCall(m: Machine, position: number, registers: Registers, result: Value): number {
  const { code, fn } = registers[ROUTINE_SLOT];
  if (m.signal === Signal.None) registers[destinationAt(code, position)] = result;
  else {
    const { address, errorSlot } = code[position + DATA] as CallSite;
    if (m.signal !== Signal.Error || errorSlot < 0) return stopAt(m, address, registers);
    registers[destinationAt(code, position)] = null;
    registers[errorSlot] = m.catch(fn, address);
  }
  return position + STEP_LENGTH;
}

/** Takes the signal that has ended the call at the cursor to each of its callers. Gives true if one catches it. */
export function unwind(m: Machine, at: Cursor): boolean {
  for (let callee = at.registers; callee[CALLER_SLOT] !== null; callee = at.registers) {
    at.depth -= depthOf(callee);
    at.registers = callee[CALLER_SLOT];
    at.position = finishCall(m, callee[CALL_STEP_SLOT], at.registers, null);
    if (at.position !== STOPPED) return true;
  }
  return false;
}

/** Makes sure that there is fuel for the step at the cursor, or else ends its call with a signal. */
export function findFuel(m: Machine, at: Cursor): void {
  const { position, registers } = at;
  const routine = registers[ROUTINE_SLOT];
  const cost = costAt(routine.code, position);
  if (cost === 0 || m.fuel >= cost) return;
  if (m.fuel > 0) m.topUp(m.fuel);
  else if (!m.refill()) stopAt(m, routine.addressAt(position), registers);
  if (m.signal === Signal.None && m.fuel < cost) at.position = splitStep(m, routine.addressAt(position), registers);
}

/**
 * For a step that stands for more instructions than there is fuel left. The first of those is always a LoadModule:
 * this runs it alone, and gives the position of the instruction after it.
 */
function splitStep(m: Machine, address: number, registers: Registers): number {
  const { operands, next } = m.image.decoder.at(address);
  registers[FIRST_REGISTER + (operands[0] as number)] = m.image.modules.get(operands[1] as string)!;
  m.spend();
  return goTo(m, registers, next);
}
