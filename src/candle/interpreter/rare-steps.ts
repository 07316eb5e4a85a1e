/** All that the interpreter's loop leaves out, so that the loop stays small enough to optimise quickly. */
import { OPCODES } from "../format/opcodes.js";
import { FRAME_COUNT, Frame } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import { asBool } from "../runtime/operations/checks.js";
import { OPERATIONS, type Operations } from "../runtime/operations/index.js";
import { loadFunction, newClosure } from "../runtime/operations/objects.js";
import { copyString } from "../runtime/operations/strings.js";
import type { FunctionRef, ModuleRef, Routine } from "../runtime/values/functions.js";
import type { HeapObject, StringObject, Value } from "../runtime/values/values.js";
import type { CallSite } from "./call-site.js";
import { callDirectAt, restoreDirect, rewriteAsArithmetic } from "./direct-steps.js";
import { compileLoop } from "./heat.js";
import { fillWindow, read, readSlots, readWindow, windows, write } from "./registers.js";
import {
  A_SHIFT,
  B_SHIFT,
  CALL_DEPTH,
  COST_SHIFT,
  FAST_STEPS,
  FIRST_REGISTER,
  type LookupSite,
  type LoopSite,
  type Performer,
  SLOT_BITS,
  SLOT_MASK,
  STEP_MASK,
  Step,
} from "./steps.js";

const OPERATION_BY_BYTE = OPCODES.map(({ name }) => (OPERATIONS as Operations)[name]);
const OPCODE_BY_STEP = new Map(OPCODES.map((opcode) => [FAST_STEPS[opcode.name], opcode]));

/** Ends a call at `address` because of the signal: into the trace for an error, and onto the heap for the rest. */
export function stopAt(m: Machine, fn: FunctionRef, routine: Routine, address: number, base: number): null {
  if (m.signal === Signal.Error) return m.leave(fn, address);
  const frame = new Frame(fn, address, readWindow(base, routine));
  frame.observed = m.skipProbe;
  m.skipProbe = false;
  m.spilled.push(frame);
  return null;
}

/** Acts on the signal that a call has returned with. Gives true if a Pcall has caught it, and the caller goes on. */
export function catchesAt(
  m: Machine,
  fn: FunctionRef,
  routine: Routine,
  site: CallSite,
  destination: number,
  base: number,
): boolean {
  if (m.signal !== Signal.Error || site.errorSlot < 0) return stopAt(m, fn, routine, site.address, base) ?? false;
  write(destination, null);
  write(base + site.errorSlot, m.catch(fn, site.address));
  return true;
}

/**
 * For a step that stands for more instructions than there is fuel left. The first of those is a LoadModule: this runs
 * it alone, and gives the complement of the address after it.
 */
export function splitStep(m: Machine, routine: Routine, pc: number, base: number): number {
  const { operands, next } = m.image.decoder.at(routine.addresses[pc >> 1]!);
  write(base + FIRST_REGISTER + (operands[0] as number), m.image.modules.get(operands[1] as string)!);
  m.spend();
  return ~next;
}

/** Runs the step at `pc`, whose fuel has been taken. Gives false if the call has stopped. */
export function performStep(
  m: Machine,
  depth: number,
  fn: FunctionRef,
  routine: Routine,
  pc: number,
  base: number,
): boolean {
  const word = routine.code[pc]!;
  if (word >> COST_SHIFT > 1 || (word & STEP_MASK) === Step.Direct)
    return performDirect(m, depth, fn, routine, pc, base);
  const c = routine.code[pc + 1]!;
  const a = base + ((word >> A_SHIFT) & SLOT_MASK);
  const b = read(base + ((word >> B_SHIFT) & SLOT_MASK));
  let result: Value | undefined;
  switch (word & STEP_MASK) {
    case Step.Operate: {
      const second = read(base + (c & SLOT_MASK));
      result = OPERATION_BY_BYTE[c >> (2 * SLOT_BITS)]!(m, b, second, read(base + ((c >> SLOT_BITS) & SLOT_MASK)));
      break;
    }
    case Step.JumpIf:
    case Step.JumpIfNot:
      asBool(m, read(a));
      break;
    case Step.LoadFunction: {
      const site = routine.constants[c] as LookupSite;
      if (site.module !== b) site.found = loadFunction(m, b, site.name);
      site.module = site.found === null ? undefined : (b as ModuleRef);
      result = site.found;
      break;
    }
    case Step.NewString:
      result = copyString(m, routine.constants[c] as StringObject);
      break;
    case Step.NewClosure:
      result = newClosure(m, b, readSlots(base, routine.constants[c] as number[]));
      break;
    case Step.Perform:
      result = (routine.constants[c] as Performer)(m, b, depth);
      break;
    case Step.Probe:
      m.refund();
      if (m.skipProbe) m.skipProbe = false;
      else if (m.observer?.step(fn, routine.addresses[pc >> 1]!, depth & FRAME_COUNT)) m.raise(Signal.Break);
      break;
    case Step.Allocated:
      m.collector?.allocated(read(a) as HeapObject);
      if (c === 1 && m.collector?.reachedCollectionPoint()) m.endSlice();
      break;
    default: {
      // A fast path that did not apply.
      const { byte, operands } = OPCODE_BY_STEP.get(word & STEP_MASK)!;
      if (operands[0]!.kind === "read") OPERATION_BY_BYTE[byte]!(m, read(a), b, read(base + c));
      else result = OPERATION_BY_BYTE[byte]!(m, b, read(base + c), null);
    }
  }
  if (m.signal === Signal.None) {
    if (result !== undefined) write(a, result);
    return true;
  }
  // The instruction is still to be run, so it has cost nothing yet.
  if (m.signal === Signal.Measure) m.refund();
  m.skipProbe = m.image.observed && (m.signal === Signal.Measure || m.signal === Signal.Break);
  return stopAt(m, fn, routine, routine.addresses[pc >> 1]!, base) ?? false;
}

function performDirect(
  m: Machine,
  depth: number,
  fn: FunctionRef,
  routine: Routine,
  pc: number,
  base: number,
): boolean {
  const { code } = routine;
  if ((code[pc]! & STEP_MASK) !== Step.Direct) restoreDirect(routine, pc);
  const site = routine.constants[code[pc + 1]!] as CallSite;
  const destination = base + ((code[pc]! >> A_SHIFT) & SLOT_MASK);
  const isFirst = site.cases === 0;
  const result = callDirectAt(m, depth + CALL_DEPTH, site, base);
  if (m.signal !== Signal.None) return catchesAt(m, fn, routine, site, destination, base);
  if (isFirst) rewriteAsArithmetic(routine, pc, site);
  write(destination, result);
  return true;
}

/** Runs a hot loop compiled, if it can be. Gives null if a signal has ended the call, as `runSteps` does. */
export function runLoop(
  m: Machine,
  depth: number,
  fn: FunctionRef,
  routine: Routine,
  site: LoopSite,
  base: number,
): null | undefined {
  windows.position = site.target;
  if (site.compiled === undefined) {
    site.compiled = compileLoop(m, fn, site);
    return undefined;
  }
  site.compiled.run(m, depth, readWindow(base, routine));
  if (m.signal !== Signal.None) return null;
  const frame = m.handedBack!;
  m.handedBack = null;
  fillWindow(base, fn, routine, frame.registers);
  windows.position = ~frame.address;
  return undefined;
}
