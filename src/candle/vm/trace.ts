import type { StackFrame } from "../../source/errors.js";
import { type DebugInfo, locate } from "../format/debug-info.js";
import { sourceFrames } from "../format/source-frames.js";
import { RuntimeError } from "../runtime/errors.js";
import type { Frame } from "../runtime/frame.js";
import type { Machine } from "../runtime/machine.js";
import { type FunctionRef, TOP_LEVEL } from "../runtime/values/functions.js";

export function describeFrame(fn: FunctionRef, address: number, debugInfo: DebugInfo | undefined): StackFrame {
  const named = fn.module !== TOP_LEVEL;
  const frame = {
    module: named ? fn.module.name : undefined,
    function: named ? fn.name : undefined,
    address: fn.native ? undefined : address,
  };
  const source = debugInfo && !fn.native ? locate(debugInfo, address) : undefined;
  return source ? { ...frame, source } : frame;
}

/** The frames of a stopped task as its source language sees them, innermost first. */
export function traceOfFrames(frames: readonly Frame[], debugInfo: DebugInfo | undefined): StackFrame[] {
  return sourceFrames(frames.map(({ fn, address }) => describeFrame(fn, address, debugInfo)).reverse(), debugInfo);
}

/** `pairs` holds a function and then an address for each frame. */
export function traceOfPairs(pairs: readonly (FunctionRef | number)[], debugInfo: DebugInfo | undefined): StackFrame[] {
  const frames = Array.from({ length: pairs.length / 2 }, (_, i) =>
    describeFrame(pairs[i * 2] as FunctionRef, pairs[i * 2 + 1] as number, debugInfo),
  );
  return sourceFrames(frames, debugInfo);
}

/** Takes the error that has left all of a task's frames from the machine, and gives it the form that the host sees. */
export function unhandledError(machine: Machine, debugInfo: DebugInfo | undefined): RuntimeError {
  const raised = { machine, error: machine.error!, trace: machine.trace.slice(0, machine.traceLength) };
  const { errorType, message, origin } = raised.error;
  machine.error = null;
  const error = new RuntimeError(errorType, message.text);
  error.raised = raised;
  error.trace = traceOfPairs(raised.trace, debugInfo);
  if (origin?.length) error.origin = traceOfPairs(origin, debugInfo);
  if (machine.hint !== undefined) error.hint = machine.hint;
  return error;
}
