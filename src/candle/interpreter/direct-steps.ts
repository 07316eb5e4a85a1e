/** The interpreter's calls of direct functions, where the fast case that it tried first has not applied. */
import { STACK_UNIT } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import type { Value } from "../runtime/values/values.js";
import type { CallSite } from "./call-site.js";
import { DATA, kindAt, setKind } from "./code.js";
import { callDirect, stopDirect } from "./direct-calls.js";
import { CALL_DEPTH, NULL_SLOT, type Registers, ROUTINE_SLOT } from "./registers.js";
import { FAST_KINDS, Kind } from "./steps.js";
import { finishCall } from "./stops.js";

/** The most arguments that are passed without an array. */
const FEW_ARGUMENTS = 3;

/** Runs a fused call, and gives the next position. */
export function performDirect(m: Machine, depth: number, position: number, registers: Registers): number {
  const { code } = registers[ROUTINE_SLOT];
  const site = code[position + DATA] as CallSite;
  const isFirst = site.cases === 0;
  const result = callDirectAt(m, depth + CALL_DEPTH, site, registers, kindAt(code, position) === Kind.Direct);
  setKind(code, position, isFirst && site.cases !== 0 ? kindFor(site) : Kind.Direct);
  return finishCall(m, position, registers, result);
}

/** If the one case that a call has met is plain arithmetic, the loop's own code for that serves until it meets another. */
function kindFor({ callee, cases }: CallSite): Kind {
  const like = callee!.native!.fastPath?.cases.find((_, i) => cases === 1 << i)?.like;
  // The loop's Eq takes any values, and so would never hand over those that the function compares in its own way.
  return (like === undefined || like === "Eq" ? undefined : FAST_KINDS[like]) ?? Kind.Direct;
}

/** Calls `site.callee`, which is direct. `hasTriedQuick` says that `site.quick` has refused these arguments. */
export function callDirectAt(
  m: Machine,
  depth: number,
  site: CallSite,
  registers: Registers,
  hasTriedQuick = false,
): Value {
  const fn = site.callee!;
  const a = registers[site.slots[0] ?? NULL_SLOT]!;
  const b = site.literal ?? registers[site.second]!;
  const c = registers[site.third]!;
  let result = hasTriedQuick ? undefined : site.quick(m, a, b, c);
  if (result === undefined) result = site.tryCases(m, a, b, c);
  if (result !== undefined) return result;
  const count = fn.parameters;
  if (count > FEW_ARGUMENTS || m.image.observed) {
    const args = [a, b, c].slice(0, count);
    while (args.length < count) args.push(registers[site.slots[args.length] ?? NULL_SLOT]!);
    return callDirect(m, depth, fn, args);
  }
  const body = fn.native!.direct!;
  const inner = depth + STACK_UNIT;
  if (count === 1) result = body(m, inner, a);
  else if (count === 2) result = body(m, inner, a, b);
  else result = count === 0 ? body(m, inner) : body(m, inner, a, b, c);
  return m.signal === Signal.None ? result : stopDirect(m, fn, [a, b, c].slice(0, count));
}
