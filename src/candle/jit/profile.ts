/** What the interpreter has seen of a function, as far as a unit goes by it. */
import type { CallSite } from "../interpreter/call-site.js";
import { HAS_RUN } from "../interpreter/heat.js";
import type { DecodedRoutine } from "../interpreter/routine.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import type { Block, Graph } from "./graph.js";
import { Boldness, type Unit } from "./unit.js";

/** The record of the call at `address`, if the interpreter keeps one. */
export function siteAt(unit: Unit, fn: FunctionRef, address: number): CallSite | undefined {
  const routine = unit.context.blind ? undefined : (fn.routine as DecodedRoutine | undefined);
  return routine?.isPiece ? undefined : routine?.callSiteAt(address);
}

/** The first call of a block that the unit leaves out, because the function has run for a while without reaching it. */
export function unreachedCall(unit: Unit, fn: FunctionRef, { firstCall }: Block): CallSite | undefined {
  const hasRunEnough = fn.heat >= HAS_RUN || fn.hasCompiledLoop || unit.context.isImpatient;
  if (unit.boldness !== Boldness.Prunes || firstCall === undefined || !hasRunEnough) return undefined;
  const site = siteAt(unit, fn, firstCall);
  return site?.hasRun ? undefined : site;
}

/** The total weight of the blocks of `fn` that the unit would have code for. */
export function reachedWeight(unit: Unit, fn: FunctionRef, graph: Graph): number {
  let weight = 0;
  const reached = new Set([graph.entry]);
  for (const block of reached) {
    if (unreachedCall(unit, fn, block)) continue;
    weight += block.weight;
    for (const successor of block.successors) reached.add(successor);
  }
  unit.spend(reached.size);
  return weight;
}
