/** Writes a small callee's code in place of the call. Its frame exists only at an exit. */
import { HAS_RUN } from "../interpreter/heat.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { translateBody } from "./body.js";
import { type Fact, join, NULL, UNKNOWN } from "./facts.js";
import { payment } from "./fuel.js";
import { bit, type Graph, registersIn } from "./graph.js";
import { reachedWeight } from "./profile.js";
import { type BlockWriter, type Scope, variableName } from "./writer.js";

/** The most that the blocks of one inlined callee may weigh. */
const MAX_INLINED_WEIGHT = 60;
/** One that is given a known function may weigh this many times more, as that function can then be inlined too. */
const CALLBACK_FACTOR = 2;
/** A callee with more instructions than this is not even weighed. */
const MAX_INLINED_SIZE = 600;
const MAX_INLINE_DEPTH = 5;
/** A callee of up to this weight comes to less code than a call of it. */
const TINY_WEIGHT = 15;
/** In a unit with fast paths, the most that a callee outside any loop may weigh. */
const SMALL_WEIGHT = 36;
/** What takes the place of `SMALL_WEIGHT` in a crowded image. */
const CROWDED_WEIGHT = 21;
/** In a crowded image, a callee in a unit with fast paths takes this many times its weight from the budget. */
const CROWDED_COST = 2;
/** A callee that has been called fewer times than this, while its caller became hot, is not worth the code. */
const LUKEWARM_CALLS = 20;

export interface Argument {
  readonly code: string;
  readonly fact: Fact;
}

/** What each live register of a new frame holds, and the code that assigns their variables. */
export function enterFrame(scope: Scope, graph: Graph, args: readonly Argument[], callee: string): [Fact[], string] {
  const { fn, unit } = scope;
  const facts: Fact[] = [];
  let code = "";
  for (const register of registersIn(graph.entry.live[0]!)) {
    const capture = register - 1 - fn.parameters;
    let source = capture < 0 ? args[register - 1] : undefined;
    if (capture >= 0 && capture < fn.captures) {
      const field = capture < 3 ? `${callee}.c${capture}` : `${callee}.rest?.[${capture - 3}]??null`;
      source = { code: field, fact: UNKNOWN };
    }
    facts[register] = source?.fact ?? NULL;
    if (source && source.fact.constant === undefined) {
      code += `${unit.variable(variableName(scope, register))}=${source.code};`;
    }
  }
  return [facts, code];
}

/** The callee's graph, if this call is to be inlined. The answer stays the same when a block is written again. */
export function graphToInline(w: BlockWriter, fn: FunctionRef, args: readonly Argument[]): Graph | undefined {
  const { unit, scope } = w;
  const { context } = unit;
  const path = pathTo(w, fn);
  if (unit.inlined.has(path)) return context.graphOf(fn);
  const { callers } = scope;
  if (unit.inlineBudget <= 0 || callers.length === MAX_INLINE_DEPTH || callers.includes(fn)) return undefined;
  // A function that has been interpreted for a while has shown which of its calls are never made.
  if (scope.fn.heat >= HAS_RUN && w.profile?.callee === null) return undefined;
  const graph = context.graphOf(fn, MAX_INLINED_SIZE);
  if (graph === undefined) return undefined;
  const weight = reachedWeight(unit, fn, graph);
  const cost = unit.hasFastPaths && context.isCrowded ? weight * CROWDED_COST : weight;
  if (weight > weightLimit(w, fn, args) || cost > unit.inlineBudget) return undefined;
  unit.inlineBudget -= cost;
  unit.inlined.add(path);
  return graph;
}

/** The engine takes long to optimise the code of fast paths, so a unit that has them inlines only what is likely to pay. */
function weightLimit(w: BlockWriter, fn: FunctionRef, args: readonly Argument[]): number {
  if (!w.unit.hasFastPaths) return MAX_INLINED_WEIGHT;
  if (fn.heat > 0 && fn.heat < LUKEWARM_CALLS && !fn.code && !fn.hasCompiledLoop) return TINY_WEIGHT;
  if (args.some(({ fact }) => fact.callee !== undefined)) return MAX_INLINED_WEIGHT * CALLBACK_FACTOR;
  if (w.isInLoop) return MAX_INLINED_WEIGHT;
  return w.unit.context.isCrowded ? CROWDED_WEIGHT : SMALL_WEIGHT;
}

function pathTo({ scope, instruction }: BlockWriter, fn: FunctionRef): string {
  return `${scope.path}/${instruction.address}:${fn.entry}`;
}

export interface Call {
  readonly fn: FunctionRef;
  /** The code for the FunctionRef or Closure. */
  readonly callee: string;
  readonly args: readonly Argument[];
}

/**
 * Gives code that leaves the result in `t`, and what is known of that; nothing is, if the callee never returns. The
 * writer's state counts all the fuel but for the call itself. `handler` is as in `Scope`.
 */
export function inline(
  w: BlockWriter,
  d: number,
  { fn, callee, args }: Call,
  handler: number | undefined,
): { code: string; result: Fact | undefined } {
  const graph = w.unit.context.graphOf(fn)!;
  const outer = w.handover(w.instruction.address, w.liveAfter & ~bit(d));
  const callers = [...w.scope.callers, w.scope.fn];
  const scope: Scope = { unit: w.unit, fn, path: pathTo(w, fn), callers, outer, handler, isInLoop: w.isInLoop };
  const [facts, entry] = enterFrame(scope, graph, args, callee);
  w.count();
  w.state.lookup = undefined;
  const { returns, layOut } = translateBody(scope, graph.entry, {
    ...w.state,
    facts,
    tests: undefined,
    unpacked: undefined,
  });
  const label = `I${callers.length}`;
  const unpaid = Math.min(...returns.map(({ state }) => state.unpaid));
  const body = layOut(({ code, state }) => `t=${code};${payment(state.unpaid - unpaid)}break ${label};\n`);
  const code = `${entry}${label}:{\n${body}}`;
  if (returns.length === 0) return { code, result: undefined };
  w.state.unpaid = unpaid - 1;
  w.state.unchecked = Math.max(...returns.map(({ state }) => state.unchecked)) - 1;
  return { code, result: returns.map(({ fact }) => fact).reduce((a, b) => join(a, b, false)) };
}
