import { Frame, STACK_LOW, STACK_UNIT } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { type Callable, captureOf, type Value } from "../runtime/values/values.js";
import { decodeRoutine } from "./decode.js";
import { execute } from "./execute.js";
import { isHot, isPromising, NEVER } from "./heat.js";
import { callNative } from "./natives.js";
import { fillWindow, WINDOWS_LOW, windows } from "./registers.js";

/** Calls anything, in whichever tier it is. `depth` counts the new frame, and `args` is fitted in place. */
export function callFunction(m: Machine, depth: number, callee: Callable, args: Value[]): Value {
  const { fn } = callee;
  while (args.length < fn.parameters) args.push(null);
  while (args.length > fn.parameters) args.pop();
  if (fn.native?.direct) return fn.native.direct(m, depth + STACK_UNIT, ...args);
  if (fn.native !== undefined) return callNative(m, depth + 2 * STACK_UNIT, fn, args);
  if (fn.code === undefined && (isHot(m, fn) || isPromising(m, fn))) {
    m.image.compiler!.compileFunction(fn);
    if (fn.code === undefined) fn.heat = NEVER;
  }
  const hasStack = depth < STACK_LOW && windows.top <= WINDOWS_LOW;
  if (hasStack && fn.code !== undefined) {
    // Spreading is slow, and surplus arguments are ignored.
    if (args.length > 3) return fn.code(m, depth + STACK_UNIT, callee, ...args);
    return fn.code(m, depth + STACK_UNIT, callee, args[0]!, args[1]!, args[2]!);
  }
  const registers: Value[] = [null, ...args];
  for (let i = 0; i < fn.captures; i++) registers.push(captureOf(callee, i));
  if (hasStack) return interpret(m, depth, fn, -1, registers);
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
  const routine = fn.routine ?? decodeRoutine(m, fn);
  const base = windows.top;
  fillWindow(base, fn, routine, registers);
  const result = execute(m, depth + 2 * STACK_UNIT, fn, routine, address < 0 ? 0 : routine.find(address), base);
  windows.top = base;
  return result;
}
