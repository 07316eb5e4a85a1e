/** Calls of direct functions. They run without a frame, and get one only when a signal stops them. */
import { FRAME_COUNT, Frame, STACK_UNIT, Stage } from "../runtime/frame.js";
import { DirectObject } from "../runtime/host/direct.js";
import { type Machine, Signal } from "../runtime/machine.js";
import type { Collector } from "../runtime/memory/collector.js";
import { contentsOf } from "../runtime/memory/marker.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { isObject, type Value } from "../runtime/values/values.js";

/** Calls a direct function. `args` has one value for each parameter. */
export function callDirect(m: Machine, depth: number, fn: FunctionRef, args: Value[]): Value {
  m.observer?.native?.(fn, depth & FRAME_COUNT);
  const result = fn.native!.direct!(m, depth + STACK_UNIT, ...args);
  if (m.signal !== Signal.None) return stopDirect(m, fn, args);
  if (m.collector !== null) giveIds(m.collector, result);
  return result;
}

/**
 * Follows a direct function that has returned with a signal set. An error gets the function in its trace, and any other
 * signal gives it a frame to be run again from. Neither happens if a callee has taken its place.
 */
export function stopDirect(m: Machine, fn: FunctionRef, args: Value[]): null {
  if (m.signal === Signal.Error) return m.traceLength === 0 ? m.leave(fn, Stage.NotStarted) : null;
  if (m.spilled.length === 0) m.spilled.push(new Frame(fn, Stage.NotStarted, args));
  return null;
}

/** Runs a direct function again, now that the memory which it was refused has been found. */
export function resumeDirect(m: Machine, depth: number, fn: FunctionRef, args: Value[]): Value {
  const { wanted } = m;
  const result = callDirect(m, depth, fn, args);
  // If it is refused again, ask for the sum. A function with several allocations would otherwise ask only for the last, for ever.
  if (m.signal === Signal.Measure && m.spilled[0]?.registers === args) m.wanted += wanted;
  return result;
}

/** Tells the documented collector of the objects in a result that it has not met. */
function giveIds(collector: Collector, result: Value): void {
  const pending: (Value | undefined)[] = [result];
  while (pending.length > 0) {
    const value = pending.pop() ?? null;
    if (!isObject(value) || collector.idOf(value) !== undefined) continue;
    collector.allocated(value);
    for (const child of value instanceof DirectObject ? value.contents() : contentsOf(value)) pending.push(child);
  }
}
