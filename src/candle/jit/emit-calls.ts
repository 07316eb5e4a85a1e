/** Code for Call and Pcall. */

import { Signal } from "../runtime/machine.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { join, NULL, ofTypes, Types, UNKNOWN } from "./facts.js";
import { bit } from "./graph.js";
import { type Argument, graphToInline, inline } from "./inlining.js";
import { payment, STRETCH } from "./unit.js";
import type { BlockWriter, Emitters } from "./writer.js";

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
  if (fn?.native?.direct)
    return `t=${w.unit.literal(fn)}.native.direct(${["m", depth, ...args.map(({ code }) => code)]});`;
  if (fn?.native) return callNative(w, fn, depth, args);
  const codes = args.map(({ code }) => code);
  const direct = `(${["m", depth, callee, ...codes]})`;
  if (fn !== undefined && fn === w.unit.root) return `t=self${direct};`;
  if (fn?.code && !w.unit.context.blind) return `t=${w.unit.literal(fn)}.code${direct};`;
  const target = fn ? w.unit.literal(fn) : `${callee}.fn`;
  return `t=(u=${target}).arity<=${codes.length}?u.code${direct}:callFunction(m,${depth},${callee},[${codes}]);`;
}

/** Checks the callee and reads the arguments. */
function prepare(w: BlockWriter, f: number, registers: number[]): [FunctionRef | undefined, string, Argument[]] {
  const { callee: fn } = w.fact(f);
  // A number reaches a native function without a call to check it.
  for (const [i, register] of registers.entries()) if (fn?.native?.kinds[i] === "number") w.number(register);
  const args = registers.map((register) => ({ code: w.read(register), fact: w.fact(register) }));
  w.unit.deepestCall = Math.max(w.unit.deepestCall, w.scope.callers.length);
  return [fn, w.object(f, Types.Function | Types.Closure), args];
}

function call(w: BlockWriter, d: number, f: number, registers: number[]): void {
  const [fn, callee, args] = prepare(w, f, registers);
  const graph = fn && !fn.native && graphToInline(w, fn);
  if (fn && graph) {
    const { code, result } = inline(w, d, { fn, callee, args }, graph, w.scope.handler);
    w.emit(code);
    w.ended = result === undefined;
    if (result) w.write(d, "t", result);
    return;
  }
  w.emit(w.storeFuel() + callStatement(w, fn, callee, args));
  w.emit(`if((f=m.fuel)<${STRETCH})${w.exitReturned(w.liveAfter & ~bit(d))}`);
  w.settleFuel();
  w.write(d, "t", UNKNOWN);
}

function protectedCall(w: BlockWriter, d: number, e: number, f: number, registers: number[]): void {
  const [fn, callee, args] = prepare(w, f, registers);
  // Success leaves the error register as it was, so its variable must hold that.
  w.build(e);
  const keepsError = e !== d && w.isLiveAfter(e);
  if (keepsError && w.fact(e).constant !== undefined) w.emit(`${w.variable(e)}=${w.read(e)};`);
  const recovery = `t=null;${keepsError ? `${w.variable(e)}=` : e === d ? "t=" : ""}m.catch();f=m.fuel;`;
  const graph = fn && !fn.native && graphToInline(w, fn);
  let result = UNKNOWN;
  if (fn && graph) {
    const level = w.scope.callers.length;
    const inlined = inline(w, d, { fn, callee, args }, graph, `H${level}`);
    w.emit(`P${level}:{H${level}:{${inlined.code}${payment(w.state.unpaid + 1)}break P${level};}${recovery}}`);
    if (e !== d) result = join(inlined.result ?? NULL, NULL, false);
  } else {
    w.emit(w.storeFuel() + callStatement(w, fn, callee, args));
    const leave = w.exitReturned(w.liveAfter & ~bit(d));
    w.emit(`if((f=m.fuel)<${STRETCH}){if(m.signal!==${Signal.Error})${leave}${recovery}}`);
  }
  w.settleFuel();
  if (keepsError) w.learn(e, join(w.fact(e), ofTypes(Types.Error), false));
  w.write(d, "t", result);
  w.emit(`if(f<${STRETCH})${w.exitAt(w.instruction.next, w.liveAfter, 0)}`);
}

export const CALL_EMITTERS: Emitters = { Call: call, Pcall: protectedCall };
