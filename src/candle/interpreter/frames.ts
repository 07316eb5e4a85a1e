/** Runs frames that are on the heap. Both a paused VM and code that has left the compiled tier go on through here. */
import { type Frame, Stage } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import type { Value } from "../runtime/values/values.js";
import { interpret } from "./calls.js";
import { resumeNative } from "./natives.js";

/**
 * Runs the innermost of `frames`, then its caller, and so on until only `keep` are left or a signal stops it. The
 * outermost frame is at depth `base + 1`. Gives the result of the last frame that returned.
 */
export function runFrames(m: Machine, frames: Frame[], base: number, keep = 0): Value {
  let result: Value = null;
  while (frames.length > keep) {
    const depth = base + frames.length;
    const frame = frames[frames.length - 1]!;
    if (frame.fn.native === undefined) {
      frames.pop();
      m.skipProbe = frame.observed;
      result = interpret(m, depth, frame.fn, frame.address, frame.registers);
    } else {
      // The frame stays in place meanwhile, so that its arguments count as live.
      result = resumeNative(m, depth, frame);
      frames.pop();
    }
    if (m.signal > Signal.Error) break;
    deliver(m, frames, result);
  }
  return result;
}

/** Gives a call's result to the innermost of `frames`, which made it. An error drops frames until one catches it. */
export function deliver(m: Machine, frames: Frame[], result: Value): void {
  for (let frame = frames.at(-1); frame !== undefined; frame = frames.at(-1)) {
    const failed = m.signal === Signal.Error;
    if (frame.fn.native === undefined) {
      const { opcode, operands, next } = m.image.decoder.remembered(frame.address);
      if (!failed || opcode!.name === "Pcall") {
        if (opcode!.operands[0]!.kind === "write") setRegister(frame, operands[0] as number, failed ? null : result);
        if (failed) setRegister(frame, operands[1] as number, m.catch(frame.fn, frame.address));
        frame.address = next;
        return;
      }
    } else if (!failed) {
      frame.registers[1] = result;
      frame.address = Stage.CalledBack;
      return;
    }
    dropFrame(m, frames);
  }
}

/** Raises the pending error in the innermost frame itself, where a Pcall at that address does not catch it. */
export function raiseIn(m: Machine, frames: Frame[]): void {
  dropFrame(m, frames);
  deliver(m, frames, null);
}

function dropFrame(m: Machine, frames: Frame[]): void {
  const { fn, address } = frames.pop()!;
  m.leave(fn, address);
}

export function setRegister(frame: Frame, register: number, value: Value): void {
  if (!frame.fn.dropsWritesTo(register)) frame.registers[register] = value;
}
