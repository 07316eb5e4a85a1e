/** The code that follows a call, and looks at the fuel and the signal. */
import { Signal } from "../runtime/machine.js";
import { STRETCH } from "./fuel.js";
import { bit } from "./graph.js";
import type { BlockWriter } from "./writer.js";

/** Statements that end the unwinding at the present Pcall. They leave its result in `t`, and the fuel in `f`. */
export function recovery(w: BlockWriter, d: number, e: number): string {
  const target = e === d ? "t=" : w.isLiveAfter(e) ? `${w.variable(e)}=` : "";
  return `t=null;${target}m.catch(${w.unit.literal(w.scope.fn)},${w.instruction.address});f=m.fuel;`;
}

/** `e` is the error register of a Pcall. `onSignal` runs first if the call has returned with a signal. */
export function afterCall(w: BlockWriter, d: number, e: number | undefined, onSignal = ""): string {
  const first = onSignal && `if(m.signal!==0)${onSignal}`;
  const leave = w.exitReturned(w.liveAfter & ~bit(d));
  if (e === undefined) return `if((f=m.fuel)<${STRETCH}){${first}${leave}}`;
  const caught = `if(m.signal===${Signal.Error}){${recovery(w, d, e)}}`;
  return `if((f=m.fuel)<${STRETCH}){${first}${caught}if(f<${STRETCH})${leave}}`;
}
