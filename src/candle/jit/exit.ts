/** The one way out of compiled code: for a failed guard, an error, fuel, a pause, a measurement or a low stack. */
import { deliver, runFrames } from "../interpreter/frames.js";
import { Frame, STACK_UNIT } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import type { Value } from "../runtime/values/values.js";
import { RETURNED, type Site, type SiteFrame } from "./linking.js";

export type Exit = (m: Machine, depth: number, fuel: number, site: number, ...values: Value[]) => Value;

/**
 * The exit rebuilds the frames of one compiled function, inlined ones included. If nothing stops them, the interpreter
 * finishes them here and the caller never knows. A loop's own frame goes back to the interpreter call that it came from.
 */
export function makeExit(sites: readonly (Site | null)[], linked: readonly unknown[], isLoop: boolean): Exit {
  return (m, depth, fuel, index, ...values) => {
    const site = sites[index]!;
    const returned = site[0] === RETURNED;
    if (m.signal === Signal.Error) {
      // Compiled code catches at a Pcall itself, so none of these frames is at one.
      for (let i = site.length - 1; i > 0; i--) {
        const frame = site[i] as SiteFrame;
        m.leave(linked[frame[0]] as FunctionRef, frame[1]);
      }
      return null;
    }
    const frames = buildFrames(site, linked, values, returned ? 1 : 0);
    let result: Value = null;
    if (m.signal === Signal.None) {
      if (returned) deliver(m, frames, values[0]!);
      else m.fuel = fuel - site[0];
      result = runFrames(m, frames, depth - 1 + 3 * STACK_UNIT, isLoop ? 1 : 0);
    } else if (m.signal === Signal.Measure && m.spilled.length === 0) m.fuel++; // The instruction will run again.
    if (m.signal === Signal.None) m.handedBack = frames.pop() ?? null;
    else m.spilled.push(...frames.reverse());
    return result;
  };
}

function buildFrames(site: Site, linked: readonly unknown[], values: readonly Value[], first: number): Frame[] {
  const frames: Frame[] = [];
  let next = first;
  for (let i = 1; i < site.length; i++) {
    const [fn, address, live] = site[i] as SiteFrame;
    const registers = new Array<Value | undefined>((live[0] ?? 0) + 1);
    for (const register of live) registers[register] = values[next++];
    frames.push(new Frame(linked[fn] as FunctionRef, address, registers));
  }
  return frames;
}
