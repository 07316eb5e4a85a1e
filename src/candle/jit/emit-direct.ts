/** Code for a call of a direct function: its fast cases in line, and its body for the rest. */
import { VOID_REGISTER } from "../format/limits.js";
import { BODY_CASE, canServe } from "../interpreter/call-site.js";
import {
  ANY_PLACE,
  type Expected,
  type FastCase,
  type Operands,
  type Result,
  type Template,
} from "../runtime/host/fast-path.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { Types } from "../runtime/values/type-sets.js";
import { StringObject } from "../runtime/values/values.js";
import { expect, mismatch, typesOfExpected } from "./checks.js";
import { callStatement, emitCall } from "./emit-calls.js";
import { VALUE_EMITTERS } from "./emit-values.js";
import { type Fact, join, ofConstant, ofMark, ofRange, ofTypes, UNKNOWN } from "./facts.js";
import type { Argument } from "./inlining.js";
import { afterCall } from "./returns.js";
import type { BlockWriter } from "./writer.js";

/** Where nothing is known of a call and there is no second chance, this many cases are written. */
const BLIND_CASES = 4;

interface Plan {
  readonly cases: readonly FastCase[];
  /** If not, a call that no case serves leaves for the interpreter. */
  readonly callsBody: boolean;
}

export interface DirectCall {
  readonly fn: FunctionRef;
  readonly d: number;
  /** The error register of a Pcall. */
  readonly e: number | undefined;
  /** One register for each parameter. */
  readonly args: readonly number[];
}

export function emitDirectCall(w: BlockWriter, call: DirectCall): void {
  // The link checks that a compiled module is run with the fast path that it was written from.
  w.unit.functionIndex(call.fn);
  w.unit.hasFastPaths ||= call.fn.native!.fastPath !== undefined;
  if (writeConstantResult(w, call) || writeShortcut(w, call)) return;
  const { cases, callsBody } = planFor(w, call);
  if (cases.length === 1 && !callsBody) writeSoleCase(w, call, cases[0]!);
  else if (cases.length > 0) writeChoice(w, call, cases, callsBody);
  else {
    w.emit(bodyCall(w, call));
    w.settleFuel();
    w.write(call.d, "t", UNKNOWN);
  }
}

/** Gives false unless the arguments are constant numbers, and the result is known from them. */
function writeConstantResult(w: BlockWriter, { fn, d, args }: DirectCall): boolean {
  const option = fn.native!.fastPath?.cases.find(({ folds }) => folds);
  const [a = null, b = null, c = null] = args.map((register) => w.fact(register).constant);
  const isKnown = option !== undefined && args.every((register) => typeof w.fact(register).constant === "number");
  // A case that folds does not use the machine.
  const result = isKnown ? option.run(undefined as never, a, b, c) : undefined;
  if (result !== undefined) w.write(d, "", ofConstant(result === 0 ? 0 : result));
  return result !== undefined;
}

function writeShortcut(w: BlockWriter, call: DirectCall): boolean {
  const shortcut = call.fn.native!.fastPath?.shortcut?.(operandsOf(w, call));
  if (shortcut === undefined) return false;
  if (shortcut.bytes !== undefined) w.allocate(shortcut.bytes);
  w.write(call.d, shortcut.value, factOf(shortcut.gives, shortcut.value));
  return true;
}

function literalOf(w: BlockWriter, { args }: DirectCall): string | undefined {
  const { constant } = w.fact(args[1] ?? VOID_REGISTER);
  return constant instanceof StringObject ? constant.text : undefined;
}

/** Which cases to write: those that have come up at this call, or the likeliest if there is no record to go by. */
function planFor(w: BlockWriter, call: DirectCall): Plan {
  const all = call.fn.native!.fastPath?.cases ?? [];
  const literal = literalOf(w, call);
  const fits = (expected: Expected, i: number): boolean =>
    (w.fact(call.args[i]!).types & typesOfExpected(expected)) !== 0;
  const isUsable = (option: FastCase): boolean => option.takes.every(fits) && canServe(option, literal);
  const site = w.profile;
  const isUnknown = site === undefined || site.callees !== null || (site.callee ?? call.fn) !== call.fn;
  if (isUnknown || (site.cases === 0 && site.hasRun)) {
    return { cases: all.filter((option) => !option.isRare && isUsable(option)).slice(0, BLIND_CASES), callsBody: true };
  }
  const seen = all.filter((option, i) => (site.cases === 0 || site.cases & (1 << i)) && isUsable(option));
  const cases = site.cases === 0 ? seen.slice(0, 1) : seen;
  const callsBody = cases.length === 0 || (site.cases & BODY_CASE) !== 0 || !w.unit.speculates;
  if (!callsBody) w.unit.relyOn(site);
  return { cases, callsBody };
}

function factOf(result: Result = Types.Any, code?: string): Fact {
  if (code === "true" || code === "false") return ofConstant(code === "true");
  if (typeof result === "string") return ofMark(result);
  if (typeof result !== "number") return ofRange(result[0], result[1], true);
  return result === Types.Null ? ofConstant(null) : ofTypes(result);
}

/** `isChecked` says that the arguments are known to be what the case takes. */
function operandsOf(w: BlockWriter, call: DirectCall, isChecked = false): Operands {
  const all = call.args.map((register) => w.readObject(register));
  const [a = "null", b = "null", c = "null"] = all;
  const fact = (index: number): Fact => w.fact(call.args[index] ?? VOID_REGISTER);
  return {
    a,
    b,
    c,
    all,
    text: () => w.unit.propertyName(literalOf(w, call)!),
    member: (object) => w.unit.member(object, literalOf(w, call)!),
    marked(field) {
      const register = call.args[0]!;
      if (isChecked && !w.unpacked(register, field)) w.compute(`${w.unpackInto(register)}=${a}.${field};`);
      return w.unpacked(register, field) ?? `${a}.${field}`;
    },
    hasMark: (index, field) => fact(index).mark === field,
    mayBe: (index, types) => (fact(index).types & types) !== 0,
    constant: (index) => fact(index).constant,
    isWhole: (index) => fact(index).whole,
    helper: (name) => w.unit.pluginHelper(call.fn, name),
  };
}

function templateOf(w: BlockWriter, call: DirectCall, option: FastCase, isChecked: boolean): Template {
  const operands = operandsOf(w, call, isChecked);
  if (option.write !== undefined) return option.write(operands);
  const run = w.unit.caseRunner(call.fn, call.fn.native!.fastPath!.cases.indexOf(option));
  return { when: [`(t=${run}(${["m", ...operands.all.slice(0, 3)]}))!==undefined`], effect: "", value: "t" };
}

/** The case's conditions are guards, so the code after it can build on them. */
function writeSoleCase(w: BlockWriter, call: DirectCall, option: FastCase): void {
  const { d, args } = call;
  for (const [i, expected] of option.takes.entries()) expect(w, args[i]!, expected);
  if (option.like !== undefined) {
    (VALUE_EMITTERS[option.like] as (w: BlockWriter, ...registers: number[]) => void)(w, d, ...args);
    return;
  }
  // A runner may have effects, so no guard of an earlier instruction can be left to fail after it.
  if (option.write === undefined) w.endSegment();
  else w.awaitWrites(option.reads?.(literalOf(w, call) ?? ANY_PLACE) ?? []);
  const { when = [], bytes, effect, writes, value } = templateOf(w, call, option, true);
  w.require(when);
  if (bytes !== undefined) w.allocate(bytes);
  if (option.forwards) {
    forward(w, call, option, value);
    return;
  }
  if (writes !== undefined) w.defer(writes, effect!);
  else if (effect !== undefined) w.emit(effect);
  const fact = factOf(option.gives, value);
  const copied = args.find((register) => w.readObject(register) === value);
  w.write(d, value, copied === undefined || option.gives !== undefined ? fact : w.fact(copied));
}

function forwardedArguments(w: BlockWriter, { args }: DirectCall, { forwards }: FastCase): Argument[] {
  return forwards!.map((passed) => {
    if (typeof passed !== "string") return { code: `${passed}`, fact: ofConstant(passed) };
    const register = args["abc".indexOf(passed)]!;
    return { code: w.read(register), fact: w.fact(register) };
  });
}

/** Makes an ordinary call, which can be inlined, of the Closure that a forwarding case has found. */
function forward(w: BlockWriter, call: DirectCall, option: FastCase, closure: string): void {
  const fn = w.profile?.forwardedTo ?? undefined;
  const callee = w.unit.variable("y");
  w.compute(`${callee}=${closure};`);
  if (fn) w.guard(`${callee}.fn!==${w.unit.literal(fn)}`);
  emitCall(w, call.d, call.e, fn, callee, forwardedArguments(w, call, option));
}

/** Tries the cases in turn. The last resort is the body, or else the interpreter. */
function writeChoice(w: BlockWriter, call: DirectCall, cases: readonly FastCase[], callsBody: boolean): void {
  for (const register of call.args) w.build(register);
  w.endSegment();
  if (callsBody || cases.some(({ forwards }) => forwards)) keepErrorRegister(w, call);
  const branches: string[] = [];
  let result: Fact | undefined;
  let isCertain = false;
  for (const option of cases) {
    const { when = [], bytes, effect = "", value } = templateOf(w, call, option, false);
    const mismatches = option.takes.flatMap((expected, i) => mismatch(w, call.args[i]!, expected) ?? []);
    const tests = [...mismatches.map((test) => `!(${test})`), ...when];
    if (bytes !== undefined) tests.push(`(m.room-=${bytes})>=0`);
    isCertain = tests.length === 0;
    let action = effect + (w.isLiveAfter(call.d) && value !== "t" ? `t=${value};` : "");
    if (option.forwards) {
      const statement = callStatement(w, undefined, "u", forwardedArguments(w, call, option));
      action = aside(w, `u=${value};${w.storeFuel()}${statement}${afterCall(w, call.d, call.e)}`);
    }
    branches.push(`${isCertain ? "" : `if(${tests.join("&&")})`}{${action}}`);
    result = join(result ?? factOf(option.gives), factOf(option.gives), false);
    if (isCertain) break;
  }
  if (!isCertain && callsBody) {
    branches.push(`{${aside(w, bodyCall(w, call))}}`);
    result = UNKNOWN;
  } else if (!isCertain) branches.push(w.guardExit());
  w.emit(branches.join("else "));
  w.write(call.d, "t", result!);
}

/** Completes a branch that has settled the fuel, so that it ends like the branches that have not. */
function aside(w: BlockWriter, statements: string): string {
  w.state.lookup = undefined;
  return statements + w.unsettle();
}

function keepErrorRegister(w: BlockWriter, { d, e }: DirectCall): void {
  if (e !== undefined && e !== d) w.mayWrite(e, ofTypes(Types.Error));
}

/** Statements that leave the result in `t`, and the fuel in `f` with the call paid for. */
function bodyCall(w: BlockWriter, call: DirectCall): string {
  const { fn, d, e } = call;
  const args = call.args.map((register) => w.read(register));
  keepErrorRegister(w, call);
  w.unit.passesDepth = true;
  const self = w.unit.literal(fn);
  const statement = `t=${w.unit.directBody(fn)}(${["m", `d+${w.scope.callers.length + 1}`, ...args]});`;
  return w.storeFuel() + statement + afterCall(w, d, e, `stopDirect(m,${self},[${args}]);`);
}
