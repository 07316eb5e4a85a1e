/** The one way out of compiled code: for a failed guard, an error, fuel, a pause, a measurement or a low stack. */
import { deliver, runFrames } from "../interpreter/frames.js";
import { Frame, STACK_UNIT } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import type { Value } from "../runtime/values/values.js";
import { ExitKind, FIRST_FRAME, type Site, type SiteFrame } from "./linking.js";

export type Exit = (m: Machine, depth: number, fuel: number, site: number, ...values: Value[]) => Value;

/** Is told of each failed guard, and of the fuel that the interpreter then used to finish the call. */
export type MissListener = (m: Machine, fuel: number) => void;

/** The native stack that an exit uses until it has reached the interpreter. */
const EXIT_STACK = 3 * STACK_UNIT;

/**
 * The exit rebuilds the frames of one compiled function, inlined ones included. If nothing stops them, the interpreter
 * finishes them here and the caller never knows. A loop's own frame goes back to the interpreter call that it came from.
 */
export function makeExit(
  sites: readonly (Site | null)[],
  linked: readonly unknown[],
  isLoop: boolean,
  onMiss: MissListener,
): Exit {
  return (m, depth, fuel, index, ...values) => {
    const site = sites[index]!;
    const kind = site[0];
    if (m.signal === Signal.Error) {
      // Compiled code catches at a Pcall itself, so none of these frames is at one.
      for (let i = site.length - 1; i >= FIRST_FRAME; i--) {
        const frame = site[i] as SiteFrame;
        m.leave(linked[frame[0]] as FunctionRef, frame[1]);
      }
      return null;
    }
    const frames = buildFrames(site, linked, values, kind === ExitKind.Returned ? 1 : 0);
    let result: Value = null;
    if (m.signal === Signal.None) {
      if (kind === ExitKind.Returned) deliver(m, frames, values[0]!);
      else m.fuel = fuel - site[1];
      // A guard also fails when the room is used up, which is no fault of the code.
      const isMiss = kind === ExitKind.Guard && m.room >= 0;
      const before = m.fuelUsed;
      result = runFrames(m, frames, depth - 1 + EXIT_STACK, isLoop ? 1 : 0);
      if (isMiss) onMiss(m, m.fuelUsed - before);
    } else if (m.signal === Signal.Measure && m.spilled.length === 0) m.refund(); // The instruction will run again.
    if (m.signal === Signal.None) m.handedBack = frames.pop() ?? null;
    else while (frames.length > 0) m.spilled.push(frames.pop()!);
    return result;
  };
}

function buildFrames(site: Site, linked: readonly unknown[], values: readonly Value[], first: number): Frame[] {
  const frames: Frame[] = [];
  let next = first;
  for (let i = FIRST_FRAME; i < site.length; i++) {
    const [fn, address, live, constants] = site[i] as SiteFrame;
    // Both lists have the highest register first.
    const highest = Math.max(live.length > 0 ? live[0]! : 0, constants.length > 0 ? constants[0]![0] : 0);
    const registers = new Array<Value | undefined>(highest + 1);
    // The registers of every frame then have the same kind of storage, whatever they come to hold.
    registers[0] = null;
    for (const register of live) registers[register] = values[next++];
    for (const [register, value] of constants) {
      registers[register] = typeof value === "object" && value !== null ? (linked[value[0]] as Value) : value;
    }
    frames.push(new Frame(linked[fn] as FunctionRef, address, registers));
  }
  return frames;
}
