/** Code for Call and Pcall. */

import { VOID_REGISTER } from "../format/limits.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { Types } from "../runtime/values/type-sets.js";
import { emitDirectCall } from "./emit-direct.js";
import { join, NULL, ofTypes, UNKNOWN } from "./facts.js";
import { payment, STRETCH } from "./fuel.js";
import { likelyCallees } from "./guessing.js";
import { type Argument, type Call, graphToInline, inline } from "./inlining.js";
import { ExitKind } from "./linking.js";
import { afterCall, recovery } from "./returns.js";
import type { BlockWriter, Emitters } from "./writer.js";

const CALLABLE = Types.Function | Types.Closure;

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
export function callStatement(w: BlockWriter, fn: FunctionRef | undefined, callee: string, given: Argument[]): string {
  w.unit.deepestCall = Math.max(w.unit.deepestCall, w.scope.callers.length);
  const depth = `d+${w.scope.callers.length + 1}`;
  const args = fn ? Array.from({ length: fn.parameters }, (_, i) => given[i] ?? { code: "null", fact: NULL }) : given;
  if (fn?.native) return callNative(w, fn, depth, args);
  const list = `(${["m", depth, callee, ...args.map(({ code }) => code)]})`;
  if (fn !== undefined && fn === w.unit.root) return `t=self${list};`;
  if (fn?.code && !w.unit.context.blind) return `t=${w.unit.literal(fn)}.code${list};`;
  const code = `(${fn ? w.unit.literal(fn) : `${callee}.fn`}.code??callSlowly)`;
  // The callee will soon have code. Through `call`, V8 does not rely on the target, and so keeps this unit's code then.
  return fn && w.unit.context.isCrowded ? `t=${code}.call(null,${list.slice(1)};` : `t=${code}${list};`;
}

/** If only one function has been called here, checks that this is it. Gives the callee, if that is known. */
function expectCallee(w: BlockWriter, f: number): FunctionRef | undefined {
  const { callee, types } = w.fact(f);
  if (callee !== undefined) return callee;
  const site = w.profile;
  if (!w.unit.speculates || site?.knownCallees?.length !== 1) return undefined;
  w.unit.relyOn(site);
  const fn = site.callee!;
  const code = w.readObject(f);
  w.guard(`${types & Types.Null ? `${code}===null||` : ""}${code}.fn!==${w.unit.literal(fn)}`);
  w.learn(f, ofTypes(types & CALLABLE || CALLABLE, fn));
  return fn;
}

/** `e` is the error register of a Pcall. */
function call(w: BlockWriter, d: number, e: number | undefined, f: number, registers: number[]): void {
  const fn = expectCallee(w, f);
  if (fn?.native?.direct) {
    emitDirectCall(w, { fn, d, e, args: fn.native.kinds.map((_, i) => registers[i] ?? VOID_REGISTER) });
    return;
  }
  // A number reaches a native function without a call to check it.
  for (const [i, register] of registers.entries()) if (fn?.native?.kinds[i] === "number") w.number(register);
  const callee = w.object(f, CALLABLE);
  const args = registers.map((register) => ({ code: w.read(register), fact: w.fact(register) }));
  const likely = fn || e !== undefined ? [] : likelyCallees(w, f).filter((each) => graphToInline(w, each, args));
  if (likely.length > 0) inlineLikely(w, d, likely, callee, args);
  else emitCall(w, d, e, fn, callee, args);
}

/** Calls or inlines `callee`, which is sure to be callable. `fn` is its function, if that is known. */
export function emitCall(
  w: BlockWriter,
  d: number,
  e: number | undefined,
  fn: FunctionRef | undefined,
  callee: string,
  args: Argument[],
): void {
  if (fn && !fn.native && graphToInline(w, fn, args)) {
    w.unit.deepestCall = Math.max(w.unit.deepestCall, w.scope.callers.length);
    if (e === undefined) inlineCall(w, d, { fn, callee, args });
    else inlineProtectedCall(w, d, e, { fn, callee, args });
    return;
  }
  if (e !== undefined && e !== d) w.mayWrite(e, ofTypes(Types.Error));
  w.emit(w.storeFuel() + callStatement(w, fn, callee, args));
  w.emit(afterCall(w, d, e));
  w.settleFuel();
  w.write(d, "t", UNKNOWN);
}

function inlineCall(w: BlockWriter, d: number, target: Call): void {
  const { code, result } = inline(w, d, target, w.scope.handler);
  w.emit(code);
  w.ended = result === undefined;
  if (result) w.write(d, "t", result);
}

/** Inlines each of `likely` behind a test, and makes a real call of any other function. */
function inlineLikely(w: BlockWriter, d: number, likely: FunctionRef[], callee: string, args: Argument[]): void {
  w.endSegment();
  const { state } = w;
  const { unpaid, unchecked } = state;
  let mostUnchecked = -1;
  for (const fn of likely) {
    const { code } = inline(w, d, { fn, callee, args }, w.scope.handler);
    w.emit(`if(${callee}.fn===${w.unit.literal(fn)}){${code}${payment(state.unpaid + 1)}}else`);
    mostUnchecked = Math.max(mostUnchecked, state.unchecked);
    Object.assign(state, { unpaid, unchecked });
  }
  w.emit(`{${w.storeFuel()}${callStatement(w, undefined, callee, args)}${afterCall(w, d, undefined)}}`);
  w.settleFuel();
  state.unchecked = mostUnchecked;
  w.write(d, "t", UNKNOWN);
}

function inlineProtectedCall(w: BlockWriter, d: number, e: number, target: Call): void {
  if (e !== d) w.mayWrite(e, ofTypes(Types.Error));
  const level = w.scope.callers.length;
  const { code, result } = inline(w, d, target, level);
  w.emit(`P${level}:{H${level}:{${code}${payment(w.state.unpaid + 1)}break P${level};}${recovery(w, d, e)}}`);
  w.settleFuel();
  w.write(d, "t", e === d ? UNKNOWN : join(result ?? NULL, NULL, false));
  w.emit(`if(f<${STRETCH})${w.exitAt(w.instruction.next, w.liveAfter, ExitKind.Planned, 0)}`);
}

export const CALL_EMITTERS: Emitters = {
  Call: (w, d: number, f: number, registers: number[]) => call(w, d, undefined, f, registers),
  Pcall: call,
};
