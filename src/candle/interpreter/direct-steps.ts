/** The interpreter's calls of direct functions, once the case that it tried first has not applied. */
import { STACK_UNIT } from "../runtime/frame.js";
import { type Machine, Signal } from "../runtime/machine.js";
import type { Routine } from "../runtime/values/functions.js";
import type { Value } from "../runtime/values/values.js";
import type { CallSite } from "./call-site.js";
import { callDirect, stopDirect } from "./direct-calls.js";
import { read } from "./registers.js";
import type { DecodedRoutine } from "./routine.js";
import { COST_SHIFT, FAST_STEPS, NULL_SLOT, STEP_MASK, Step } from "./steps.js";

/** The most arguments that are passed without an array. */
const FEW_ARGUMENTS = 3;

/** Calls `site.callee`, which is direct, with the arguments in the window at `base`. */
export function callDirectAt(m: Machine, depth: number, site: CallSite, base: number): Value {
  const a = read(base + (site.slots[0] ?? NULL_SLOT));
  const b = site.literal ?? read(base + site.second);
  const c = read(base + site.third);
  const quick = site.quick(m, a, b, c);
  if (quick !== undefined) return quick;
  const served = site.tryCases(m, a, b, c);
  return served !== undefined ? served : callBody(m, depth, site, base, a, b, c);
}

function callBody(m: Machine, depth: number, site: CallSite, base: number, a: Value, b: Value, c: Value): Value {
  const fn = site.callee!;
  const count = fn.parameters;
  if (count > FEW_ARGUMENTS || m.image.observed) {
    const args = [a, b, c].slice(0, count);
    while (args.length < count) args.push(read(base + (site.slots[args.length] ?? NULL_SLOT)));
    return callDirect(m, depth, fn, args);
  }
  const body = fn.native!.direct!;
  const inner = depth + STACK_UNIT;
  let result: Value;
  if (count === 1) result = body(m, inner, a);
  else if (count === 2) result = body(m, inner, a, b);
  else result = count === 0 ? body(m, inner) : body(m, inner, a, b, c);
  return m.signal === Signal.None ? result : stopDirect(m, fn, [a, b, c].slice(0, count));
}

/** If the first case that a fused call has met is plain arithmetic, turns its step into the one for that. */
export function rewriteAsArithmetic(routine: Routine, pc: number, site: CallSite): void {
  const { code } = routine;
  const like = site.callee!.native!.fastPath?.cases.find((_, i) => site.cases === 1 << i)?.like;
  const step = like && FAST_STEPS[like];
  if (step === undefined || code[pc]! >> COST_SHIFT === 1 || (code[pc]! & STEP_MASK) !== Step.Direct) return;
  const decoded = routine as DecodedRoutine;
  decoded.rewritten ??= new Map();
  decoded.rewritten.set(pc, code[pc + 1]!);
  code[pc] = (code[pc]! & ~STEP_MASK) | step;
  code[pc + 1] = site.second;
}

/** Undoes `rewriteAsArithmetic`, for a step that has met something other than numbers. */
export function restoreDirect(routine: Routine, pc: number): void {
  const { code } = routine;
  code[pc] = (code[pc]! & ~STEP_MASK) | Step.Direct;
  code[pc + 1] = (routine as DecodedRoutine).rewritten!.get(pc)!;
}
