/**
 * When to compile. The engine has to warm up each compiled unit anew, so the largest one that will do comes first: the
 * whole function, then an outermost loop, and an inner loop only if it runs on for long.
 */

import type { Machine } from "../runtime/machine.js";
import type { FunctionRef, LoopCode } from "../runtime/values/functions.js";
import { entryRoutine, readClock } from "./decode.js";
import type { DecodedRoutine } from "./routine.js";
import type { LoopSite } from "./steps.js";

/** A count so far below any threshold that what could not be compiled is hardly ever offered again. */
const NEVER = -(2 ** 30);

/** The turns after which a loop is compiled, as multiples of the compiler's threshold. */
const OUTERMOST_LOOP = 5;
const INNER_LOOP = 20;

/** A routine is negligible while it uses less than one part in this many of the fuel. */
const NEGLIGIBLE_PART = 700;
/** A call from compiled code into the interpreter takes about as long as this many steps. */
const CALL_STEPS = 60;
/** Many negligible routines can add up to much, so each is compiled in the end. */
const MOST_POSTPONEMENTS = 20;
/** The least heat that shows the compiler that a function has run for a while. */
export const HAS_RUN = 2;

/** Counts a call, and says whether the function is compiled or ought to be. */
export function isHot(m: Machine, fn: FunctionRef): boolean {
  const { compiler } = m.image;
  return compiler !== undefined && (fn.code !== undefined || fn.heat++ >= compiler.threshold + fn.reluctance);
}

/**
 * Whether so much else has run during these calls or turns that interpreting them took almost none of the time, as in a
 * function that only starts the real work. If so, the caller counts them again from the start.
 */
function postpones(m: Machine, fn: FunctionRef, runs: number): boolean {
  const routine = fn.routine as DecodedRoutine | undefined;
  if (routine === undefined || runs <= HAS_RUN || routine.postponements === MOST_POSTPONEMENTS) return false;
  if (m.image.compiler!.threshold === 0) return false;
  if (m.fuelUsed - routine.countedFrom <= runs * (routine.addresses.length + CALL_STEPS) * NEGLIGIBLE_PART)
    return false;
  routine.countedFrom = m.fuelUsed;
  routine.postponements++;
  fn.heat = Math.min(fn.heat, HAS_RUN);
  return true;
}

/** Whether to compile a function with loops before its first call, so that its loops need no units of their own. */
export function isPromising(m: Machine, fn: FunctionRef): boolean {
  const { compiler } = m.image;
  if (compiler === undefined || fn.routine !== undefined) return false;
  const { isPromising, addresses } = entryRoutine(m, fn);
  return isPromising && compiler.takesEarly(addresses.length);
}

/** Counts turns of a loop that is not compiled, and says whether it ought to be. */
export function isLoopHot(m: Machine, fn: FunctionRef, site: LoopSite, turns: number): boolean {
  const { threshold } = m.image.compiler!;
  const outermost = site.outermost!;
  if (!fn.hasCompiledLoop) fn.heat += turns;
  if (site !== outermost) outermost.turns += turns;
  site.turns += turns;
  const needed = site === outermost ? threshold * OUTERMOST_LOOP + fn.reluctance : threshold * INNER_LOOP;
  if (site.turns >= needed && postpones(m, fn, site.turns)) site.turns = 0;
  return site.turns >= needed;
}

export function compileFunction(m: Machine, fn: FunctionRef): void {
  // The compiler keeps what it expects of each call in the routine's sites.
  entryRoutine(m, fn);
  if (postpones(m, fn, fn.heat)) return;
  m.image.compiler!.compileFunction(fn);
  readClock(m);
  if (fn.code === undefined) fn.heat = NEVER;
}

export function compileLoop(m: Machine, fn: FunctionRef, site: LoopSite): LoopCode | undefined {
  const compiled = m.image.compiler!.compileLoop(fn, site.head);
  readClock(m);
  if (compiled === undefined) site.turns = NEVER;
  else if (!fn.hasCompiledLoop) {
    fn.hasCompiledLoop = true;
    fn.heat = Math.min(fn.heat, 0);
  }
  return compiled;
}
