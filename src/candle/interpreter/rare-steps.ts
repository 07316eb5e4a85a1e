/** All that the interpreter's loop leaves out, so that the loop stays small enough to optimise quickly. */
import { OPCODES, type Op } from "../format/opcodes.js";
import { FRAME_COUNT, Frame } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import { asBool } from "../runtime/operations/checks.js";
import { OPERATIONS, type Operations } from "../runtime/operations/index.js";
import { loadFunction, newClosure } from "../runtime/operations/objects.js";
import { copyString } from "../runtime/operations/strings.js";
import type { FunctionRef, ModuleRef, Routine } from "../runtime/values/functions.js";
import type { HeapObject, StringObject, Value } from "../runtime/values/values.js";
import { compileLoop } from "./heat.js";
import { fillWindow, read, readWindow, write } from "./registers.js";
import {
  A_SHIFT,
  B_SHIFT,
  type ListSite,
  type LookupSite,
  type LoopSite,
  type Performer,
  SLOT_MASK,
  Step,
} from "./steps.js";

const OPERATION_BY_BYTE = OPCODES.map(({ name }) => (OPERATIONS as Operations)[name]);
const WRITES = OPCODES.map(({ operands }) => operands[0]?.kind === "write" || operands[0]?.kind === "update");

export function readSlots(base: number, slots: readonly number[]): Value[] {
  const values: Value[] = [];
  for (let i = 0; i < slots.length; i++) values.push(read(base + slots[i]!));
  return values;
}

/** Ends a call at step `pc` because of the signal: into the trace for an error, and onto the heap for the rest. */
export function stopAt(m: Machine, fn: FunctionRef, routine: Routine, pc: number, base: number): null {
  const address = routine.addresses[pc >> 1]!;
  if (m.signal === Signal.Error) return m.leave(fn, address);
  const frame = new Frame(fn, address, readWindow(base, routine));
  frame.observed = m.skipProbe;
  m.skipProbe = false;
  m.spilled.push(frame);
  return null;
}

/** Runs the step at `pc`, whose unit of fuel has been taken. Gives false if the call has stopped. */
export function performStep(
  m: Machine,
  depth: number,
  fn: FunctionRef,
  routine: Routine,
  pc: number,
  base: number,
): boolean {
  const word = routine.code[pc]!;
  const c = routine.code[pc + 1]!;
  const op = word & 255;
  const a = base + ((word >> A_SHIFT) & SLOT_MASK);
  const b = read(base + ((word >> B_SHIFT) & SLOT_MASK));
  let result: Value | undefined;
  switch (op) {
    case 7 satisfies Op<"JumpIf">:
    case 8 satisfies Op<"JumpIfNot">:
      asBool(m, read(a));
      break;
    case 12 satisfies Op<"LoadFunction">: {
      const site = routine.constants[c] as LookupSite;
      if (site.module !== b) site.found = loadFunction(m, b, site.name);
      site.module = site.found === null ? undefined : (b as ModuleRef);
      result = site.found;
      break;
    }
    case 50 satisfies Op<"NewString">:
      result = copyString(m, routine.constants[c] as StringObject);
      break;
    case 68 satisfies Op<"NewClosure">:
      result = newClosure(m, b, readSlots(base, (routine.constants[c] as ListSite).slots));
      break;
    case Step.Perform:
    case Step.BadJump:
      if (op === Step.BadJump) m.fuel++;
      result = (routine.constants[c] as Performer)(m, b, depth);
      break;
    case Step.Probe:
      m.fuel++;
      if (m.skipProbe) m.skipProbe = false;
      else if (m.observer?.step(fn, routine.addresses[pc >> 1]!, depth & FRAME_COUNT)) m.raise(Signal.Break);
      break;
    case Step.Allocated:
      m.fuel++;
      m.collector?.allocated(read(a) as HeapObject);
      if (c === 1 && m.collector?.reachedCollectionPoint()) m.endSlice();
      break;
    default:
      if (WRITES[op]) result = OPERATION_BY_BYTE[op]!(m, b, read(base + c), null);
      else OPERATION_BY_BYTE[op]!(m, read(a), b, read(base + c));
  }
  if (m.signal === Signal.None) {
    if (result !== undefined) write(a, result);
    return true;
  }
  // After these two the instruction is still to be run, so it has cost nothing yet.
  if (m.signal === Signal.Measure) m.fuel++;
  m.skipProbe = m.image.observed && (m.signal === Signal.Measure || m.signal === Signal.Break);
  return stopAt(m, fn, routine, pc, base) ?? false;
}

/** Runs a hot loop compiled, if it can be. Gives the position to go on from, unless a signal has ended the call. */
export function runLoop(
  m: Machine,
  depth: number,
  fn: FunctionRef,
  routine: Routine,
  site: LoopSite,
  base: number,
): number {
  site.compiled ??= compileLoop(m, fn, site);
  if (site.compiled === undefined) return site.target;
  site.compiled(m, depth, readWindow(base, routine));
  const frame = m.handedBack;
  if (frame === null) return 0;
  m.handedBack = null;
  fillWindow(base, fn, routine, frame.registers);
  return routine.find(frame.address);
}
