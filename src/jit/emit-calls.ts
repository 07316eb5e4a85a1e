/** Code for Call and Pcall. */
import type { FunctionRef } from "../runtime/functions.js";
import { Signal } from "../runtime/machine.js";
import { translateBody } from "./body.js";
import type { Emitters } from "./emit.js";
import { type Fact, join, NULL, ofTypes, Types, UNKNOWN } from "./facts.js";
import { bit, type Graph, registersIn } from "./graph.js";
import { payment, STRETCH } from "./unit.js";
import { type BlockWriter, type Scope, variableName } from "./writer.js";

/** In instructions. */
const MAX_INLINED_SIZE = 60;
const MAX_INLINE_DEPTH = 3;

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

function graphToInline(w: BlockWriter, fn: FunctionRef, path: string): Graph | undefined {
  const { unit, scope } = w;
  const { context } = unit;
  if (unit.inlined.has(path)) return context.graphOf(fn);
  if (unit.inlineBudget <= 0 || scope.callers.length === MAX_INLINE_DEPTH || scope.callers.includes(fn))
    return undefined;
  if (!context.blind && (fn.routine?.addresses.length ?? Number.POSITIVE_INFINITY) > MAX_INLINED_SIZE) return undefined;
  const graph = context.graphOf(fn);
  if (graph === undefined || graph.size > Math.min(MAX_INLINED_SIZE, unit.inlineBudget)) return undefined;
  unit.inlineBudget -= graph.size;
  unit.inlined.add(path);
  return graph;
}

function inline(w: BlockWriter, d: number, fn: FunctionRef, callee: string, args: Argument[]): boolean {
  const { address } = w.instruction;
  const path = `${w.scope.path}/${address}:${fn.entry}`;
  const graph = graphToInline(w, fn, path);
  if (graph === undefined) return false;
  const outer = w.handover(address, w.liveAfter & ~bit(d));
  const scope: Scope = { unit: w.unit, fn, path, callers: [...w.scope.callers, w.scope.fn], outer };
  const [facts, entry] = enterFrame(scope, graph, args, callee);
  w.count();
  w.state.lookup = undefined;
  const body = translateBody(scope, graph.entry, { ...w.state, facts });
  const label = `I${scope.callers.length}`;
  const unpaid = Math.min(...body.returns.map(({ state }) => state.unpaid));
  const target = w.isLiveAfter(d) ? w.variable(d) : "t";
  const code = body.layOut(({ code, state }) => {
    return `${target}=${code};${payment(state.unpaid - unpaid)}break ${label};\n`;
  });
  w.emit(`${entry}${label}:{\n${code}}`);
  w.ended = body.returns.length === 0;
  if (w.ended) return true;
  // The call is counted again when this instruction ends.
  w.state.unpaid = unpaid - 1;
  w.state.unchecked = Math.max(...body.returns.map(({ state }) => state.unchecked)) - 1;
  w.replace(
    d,
    body.returns.map(({ fact }) => fact).reduce((a, b) => join(a, b, false)),
  );
  return true;
}

/** Calls a native function from a site of its own, where the engine can inline it. */
function callNative(w: BlockWriter, fn: FunctionRef, depth: string, args: readonly Argument[]): string {
  const self = w.unit.literal(fn);
  const list = `[${args.map(({ code }) => code)}]`;
  let conversions = "";
  const converted = fn.native!.kinds.map((kind, i) => {
    const { code, fact } = args[i]!;
    if (kind === "number" && fact.types === Types.Number) return `,${code}+0`;
    conversions += `${w.unit.variable(`p${i}`)}=PARAMETERS.${kind}(m,${code});`;
    return `,p${i}`;
  });
  const call = `t=m.natives[u.index].call(m.host${converted.join("")});`;
  return (
    `if((u=${self}.native).needsFrames)t=callFunction(m,${depth},${self},${list});else{` +
    `m.depth=${depth};m.runningNative=u.index;` +
    `try{${conversions}${conversions && "if(m.signal===0)"}${call}}catch(e){nativeThrew(m,${self},e);}m.depth=0;` +
    `if(typeof t!=="number"||t-t!==0||m.signal!==0||m.overriding!==null||--m.nativesUntilClock<0)` +
    `t=finishNative(m,${depth},${self},t,${list});}`
  );
}

/** The statement that makes the call and leaves the result in `t`. */
function callStatement(w: BlockWriter, fn: FunctionRef | undefined, callee: string, given: Argument[]): string {
  const depth = `d+${w.scope.callers.length + 1}`;
  const args = fn ? Array.from({ length: fn.parameters }, (_, i) => given[i] ?? { code: "null", fact: NULL }) : given;
  if (fn?.native) return callNative(w, fn, depth, args);
  const codes = args.map(({ code }) => code);
  const direct = `(${["m", depth, callee, ...codes]})`;
  if (fn !== undefined && fn === w.unit.root) return `t=self${direct};`;
  if (fn?.code && !w.unit.context.blind) return `t=${w.unit.literal(fn)}.code${direct};`;
  const target = fn ? w.unit.literal(fn) : `${callee}.fn`;
  return `t=(u=${target}).arity<=${codes.length}?u.code${direct}:callFunction(m,${depth},${callee},[${codes}]);`;
}

function call(w: BlockWriter, d: number, e: number | undefined, f: number, registers: number[]): void {
  const { unit, state } = w;
  const { callee: fn } = w.fact(f);
  // A number reaches a native function without a call to check it.
  for (const [i, register] of registers.entries()) if (fn?.native?.kinds[i] === "number") w.number(register);
  const args = registers.map((register) => ({ code: w.read(register), fact: w.fact(register) }));
  const callee = w.object(f, Types.Function | Types.Closure);
  unit.deepestCall = Math.max(unit.deepestCall, w.scope.callers.length);
  if (fn && !fn.native && e === undefined && inline(w, d, fn, callee, args)) return;
  if (e !== undefined) w.build(e);
  const catches = e !== undefined && e !== d && w.isLiveAfter(e);
  if (catches && w.fact(e).constant !== undefined) w.emit(`${w.variable(e)}=${w.read(e)};`);
  w.emit(w.storeFuel() + callStatement(w, fn, callee, args));
  const leave = w.exitReturned(w.liveAfter & ~bit(d));
  w.settleFuel();
  if (e === undefined) {
    w.emit(`if((f=m.fuel)<${STRETCH})${leave}`);
    w.write(d, "t", UNKNOWN);
    return;
  }
  if (catches) w.learn(e, join(w.fact(e), ofTypes(Types.Error), false));
  const receiver = catches ? `${w.variable(e)}=` : e === d ? "t=" : "";
  w.emit(`if((f=m.fuel)<${STRETCH}){if(m.signal!==${Signal.Error})${leave}t=null;${receiver}m.catch();f=m.fuel;}`);
  w.write(d, "t", UNKNOWN);
  w.emit(`if(f<${STRETCH})${w.exitAt(w.instruction.next, w.liveAfter, state.unpaid + 1)}`);
}

export const CALL_EMITTERS: Emitters = {
  Call: (w, d: number, f: number, args: number[]) => call(w, d, undefined, f, args),
  Pcall: call,
};
