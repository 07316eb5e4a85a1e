/** How an interpreted call stops: when it needs fuel, and when a signal has been raised. */
import { Frame } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import type { CallSite } from "./call-site.js";
import { stepAt } from "./decode.js";
import {
  CALL_STEP_SLOT,
  CALLER_SLOT,
  depthOf,
  FIRST_REGISTER,
  type Registers,
  ROUTINE_SLOT,
  saveRegisters,
} from "./registers.js";
import type { Step } from "./steps.js";

/** Where the interpreter's loop is to go on. */
export interface Cursor {
  step: Step;
  registers: Registers;
  depth: number;
}

/** Ends a call at `address` because of the signal: into the trace for an error, and onto the heap for the rest. */
function stopAt(m: Machine, address: number, registers: Registers): null {
  const fn = registers[ROUTINE_SLOT].fn;
  if (m.signal === Signal.Error) return m.leave(fn, address);
  const frame = new Frame(fn, address, saveRegisters(registers));
  frame.observed = m.skipProbe;
  m.skipProbe = false;
  m.spilled.push(frame);
  return null;
}

/** Ends a call at a step that has raised a signal and changed nothing. */
export function stopBefore(m: Machine, step: Step, registers: Registers): null {
  // The instruction will be run again after the measurement, and paid for then.
  if (m.signal === Signal.Measure) m.refund();
  m.skipProbe = m.image.observed && (m.signal === Signal.Measure || m.signal === Signal.Break);
  return stopAt(m, step.address, registers);
}

/** Acts on the signal that the callee of `step` has returned with. Gives the next step if a Pcall catches it. */
export function catchOrStop(m: Machine, step: Step, registers: Registers): Step | null {
  const { address, errorSlot } = step.data as CallSite;
  if (m.signal !== Signal.Error || errorSlot < 0) return stopAt(m, address, registers);
  registers[step.d] = null;
  registers[errorSlot] = m.catch(registers[ROUTINE_SLOT].fn, address);
  return step.next;
}

/** Takes the signal that has ended the call at the cursor to each of its callers. Gives true if one catches it. */
export function unwind(m: Machine, at: Cursor): boolean {
  for (let callee = at.registers; callee[CALLER_SLOT] !== null; callee = at.registers) {
    at.depth -= depthOf(callee);
    at.registers = callee[CALLER_SLOT];
    const next = catchOrStop(m, callee[CALL_STEP_SLOT]!, at.registers);
    if (next === null) continue;
    at.step = next;
    return true;
  }
  return false;
}

/** Makes sure that there is fuel for the step at the cursor, or else ends its call with a signal. */
export function findFuel(m: Machine, at: Cursor): void {
  const { step, registers } = at;
  if (step.cost === 0 || m.fuel >= step.cost) return;
  if (m.fuel > 0) m.topUp(m.fuel);
  else if (!m.refill()) stopAt(m, step.address, registers);
  if (m.signal === Signal.None && m.fuel < step.cost) at.step = splitStep(m, step, registers);
}

/**
 * For a step that stands for more instructions than there is fuel left. The first of those is always a LoadModule:
 * this runs it alone, and gives a step for the instruction after it.
 */
function splitStep(m: Machine, step: Step, registers: Registers): Step {
  const { operands, next } = m.image.decoder.at(step.address);
  registers[FIRST_REGISTER + (operands[0] as number)] = m.image.modules.get(operands[1] as string)!;
  m.spend();
  return stepAt(m, registers[ROUTINE_SLOT].fn, next);
}
