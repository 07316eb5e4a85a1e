import type { StackFrame } from "../../source/errors.js";
import { type DebugInfo, locate } from "../format/debug-info.js";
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

export function traceOfFrames(frames: readonly Frame[], debugInfo: DebugInfo | undefined): StackFrame[] {
  return frames.map(({ fn, address }) => describeFrame(fn, address, debugInfo)).reverse();
}

/** The frames that the machine's error has left. */
export function traceOfError({ trace, traceLength }: Machine, debugInfo: DebugInfo | undefined): StackFrame[] {
  return Array.from({ length: traceLength / 2 }, (_, i) => {
    return describeFrame(trace[i * 2] as FunctionRef, trace[i * 2 + 1] as number, debugInfo);
  });
}
