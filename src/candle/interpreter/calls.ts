import { MAX_FRAMES } from "../format/limits.js";
import { FRAME_COUNT, Frame, STACK_LOW, STACK_UNIT, STACK_UNIT_BYTES } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import { callstackOverflow } from "../runtime/operations/checks.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { type Callable, captureOf, type Value } from "../runtime/values/values.js";
import { entryRoutine, routineAt } from "./decode.js";
import { callDirect } from "./direct-calls.js";
import { execute } from "./execute.js";
import { compileFunction, isHot, isPromising } from "./heat.js";
import { callNative } from "./natives.js";
import { loadRegisters, newRegisters } from "./registers.js";

/** About what the frames of a full native stack take once they are on the heap. */
const SPILLED_STACK_BYTES = (STACK_LOW / STACK_UNIT) * STACK_UNIT_BYTES;

/** Calls anything, in whichever tier it is. `depth` counts the new frame, and `args` is fitted in place. */
export function callFunction(m: Machine, depth: number, callee: Callable, args: Value[]): Value {
  const { fn } = callee;
  while (args.length < fn.parameters) args.push(null);
  while (args.length > fn.parameters) args.pop();
  if (fn.native?.direct) return callDirect(m, depth, fn, args);
  // A Call has checked the depth already, but a direct function that hands over to this callee has not.
  if ((depth & FRAME_COUNT) > m.maxDepth) return callstackOverflow(m);
  if (fn.native !== undefined) return callNative(m, depth + 2 * STACK_UNIT, fn, args);
  if (fn.code === undefined && (isHot(m, fn) || isPromising(m, fn))) compileFunction(m, fn);
  const hasStack = depth < STACK_LOW;
  if (hasStack && fn.code !== undefined) {
    // Spreading is slow, and surplus arguments are ignored.
    if (args.length > 3) return fn.code(m, depth + STACK_UNIT, callee, ...args);
    return fn.code(m, depth + STACK_UNIT, callee, args[0]!, args[1]!, args[2]!);
  }
  const registers: Value[] = [null, ...args];
  for (let i = 0; i < fn.captures; i++) registers.push(captureOf(callee, i));
  if (hasStack) return interpret(m, depth, fn, -1, registers);
  // Frames are otherwise counted only when memory is measured, which is enough while there are few of them.
  if ((depth & FRAME_COUNT) > MAX_FRAMES) m.charge(SPILLED_STACK_BYTES);
  m.spilled.push(new Frame(fn, fn.entry, registers));
  return m.raise(Signal.Unwind);
}

/** Interprets one call from `address`, or from its entry if that is -1. */
export function interpret(
  m: Machine,
  depth: number,
  fn: FunctionRef,
  address: number,
  registers: readonly (Value | undefined)[],
): Value {
  const routine = address < 0 ? entryRoutine(m, fn) : routineAt(m, fn, address);
  const own = newRegisters(routine, null, 0);
  loadRegisters(own, registers);
  return execute(m, depth + 2 * STACK_UNIT, address < 0 ? 0 : routine.find(address), own);
}
