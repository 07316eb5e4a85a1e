/** All that the interpreter's loop leaves out, so that the loop stays small enough to optimise quickly. */
import { FRAME_COUNT } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import { asBool, checkCall } from "../runtime/operations/checks.js";
import type { Operation } from "../runtime/operations/index.js";
import { loadFunction, newClosure } from "../runtime/operations/objects.js";
import { copyString } from "../runtime/operations/strings.js";
import type { ModuleRef } from "../runtime/values/functions.js";
import type { HeapObject, StringObject, Value } from "../runtime/values/values.js";
import { CallSite } from "./call-site.js";
import { callFunction } from "./calls.js";
import {
  C_SHIFT,
  DATA,
  destinationAt,
  kindAt,
  OPERANDS,
  SLOT_MASK,
  STEP_LENGTH,
  sourceAt,
  startCount,
} from "./code.js";
import { goTo } from "./decode.js";
import { callDirectAt, performDirect } from "./direct-steps.js";
import { compileLoop, isLoopHot } from "./heat.js";
import { CALL_DEPTH, loadRegisters, type Registers, ROUTINE_SLOT, readSlots, saveRegisters } from "./registers.js";
import { Kind, type LookupSite, type LoopSite, type Performer, TURNS_PER_REPORT } from "./steps.js";
import { finishCall, STOPPED, stopBefore } from "./stops.js";

/** Runs a step whose fuel has been taken. Gives the next position, or `STOPPED`. */
export function performStep(m: Machine, depth: number, position: number, registers: Registers): number {
  const routine = registers[ROUTINE_SLOT];
  const { code } = routine;
  const data = code[position + DATA];
  const x = registers[sourceAt(code, position)]!;
  let result: Value = null;
  switch (kindAt(code, position)) {
    case Kind.Call:
      return performCall(m, depth, position, registers, x, data as CallSite);
    case Kind.Direct:
      return performDirect(m, depth, position, registers);
    case Kind.Loop:
      return runLoop(m, depth, position, registers);
    case Kind.Leave:
      return goTo(m, registers, data as number);
    case Kind.Branch:
      asBool(m, x);
      break;
    case Kind.LoadFunction:
      result = lookUp(m, data as LookupSite, x);
      break;
    case Kind.NewString:
      result = copyString(m, data as StringObject);
      break;
    case Kind.NewClosure:
      result = newClosure(m, x, readSlots(registers, data as number[]));
      break;
    case Kind.Perform:
      result = (data as Performer)(m, x, depth);
      break;
    case Kind.Probe:
      m.refund();
      if (m.skipProbe) m.skipProbe = false;
      else if (m.observer?.step(routine.fn, routine.addressAt(position), depth & FRAME_COUNT)) m.raise(Signal.Break);
      break;
    case Kind.Allocated:
      m.collector?.allocated(x as HeapObject);
      if (data === true && m.collector?.reachedCollectionPoint()) m.endSlice();
      break;
    default: {
      // A fast path did not apply. It is an instruction's own, or it stands in for a direct function.
      if (data instanceof CallSite) return performDirect(m, depth, position, registers);
      const operands = code[position + OPERANDS] as number;
      result = (data as Operation)(m, x, registers[operands & SLOT_MASK]!, registers[operands >> C_SHIFT]!);
    }
  }
  if (m.signal !== Signal.None) return stopBefore(m, position, registers);
  registers[destinationAt(code, position)] = result;
  return position + STEP_LENGTH;
}

function lookUp(m: Machine, site: LookupSite, module: Value): Value {
  if (site.module !== module) site.found = loadFunction(m, module, site.name);
  site.module = site.found === null ? undefined : (module as ModuleRef);
  return site.found;
}

/** Calls what the loop cannot enter itself: compiled code, a native function, or a function that is not decoded yet. */
function performCall(
  m: Machine,
  depth: number,
  position: number,
  registers: Registers,
  value: Value,
  site: CallSite,
): number {
  const callee = checkCall(m, depth, value);
  // A Pcall does not catch what is wrong with the call itself.
  if (callee === null) return stopBefore(m, position, registers);
  if (site.callee !== callee.fn) site.meet(callee.fn);
  const result = callee.fn.native?.direct
    ? callDirectAt(m, depth + CALL_DEPTH, site, registers)
    : callFunction(m, depth + CALL_DEPTH, callee, readSlots(registers, site.slots));
  return finishCall(m, position, registers, result);
}

/** Reports a loop's turns and compiles it if it is hot, or runs one that has been compiled. */
function runLoop(m: Machine, depth: number, position: number, registers: Registers): number {
  const { code, fn } = registers[ROUTINE_SLOT];
  const site = code[position + DATA] as LoopSite;
  if (site.compiled === undefined) {
    if (isLoopHot(m, fn, site, TURNS_PER_REPORT)) site.compiled = compileLoop(m, fn, site);
    if (site.compiled === undefined) startCount(code, position, TURNS_PER_REPORT);
    return code[position + OPERANDS] as number;
  }
  // The loop takes over this frame, so it adds native stack to the depth but no frame.
  site.compiled.run(m, depth + CALL_DEPTH - 1, saveRegisters(registers));
  if (m.signal !== Signal.None) return STOPPED;
  const frame = m.handedBack!;
  m.handedBack = null;
  loadRegisters(registers, frame.registers);
  return goTo(m, registers, frame.address);
}
