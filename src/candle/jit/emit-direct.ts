/** Code for a call of a direct function: its fast cases in line, and its body for the rest. */
import { VOID_REGISTER } from "../format/limits.js";
import { BODY_CASE, canServe } from "../interpreter/call-site.js";
import type { Expected, FastCase, Operands, Result, Template } from "../runtime/host/fast-path.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { Types } from "../runtime/values/type-sets.js";
import { StringObject } from "../runtime/values/values.js";
import { expect, mismatch, typesOfExpected } from "./checks.js";
import { VALUE_EMITTERS } from "./emit-values.js";
import { type Fact, join, ofConstant, ofMark, ofRange, ofTypes, UNKNOWN } from "./facts.js";
import { afterCall } from "./returns.js";
import type { BlockWriter } from "./writer.js";

/** Where nothing is known of a call and there is no second chance, this many cases are written. */
const BLIND_CASES = 2;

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
  const { cases, callsBody } = planFor(w, call);
  if (cases.length === 1 && !callsBody) writeSoleCase(w, call, cases[0]!);
  else if (cases.length > 0) writeChoice(w, call, cases, callsBody);
  else {
    w.emit(bodyCall(w, call));
    w.settleFuel();
    w.write(call.d, "t", UNKNOWN);
  }
}

function literalOf(w: BlockWriter, { args }: DirectCall): string | undefined {
  const { constant } = w.fact(args[1] ?? VOID_REGISTER);
  return constant instanceof StringObject ? constant.text : undefined;
}

function planFor(w: BlockWriter, call: DirectCall): Plan {
  const all = call.fn.native!.fastPath?.cases ?? [];
  const fits = (expected: Expected, i: number): boolean =>
    (w.fact(call.args[i]!).types & typesOfExpected(expected)) !== 0;
  const usable = all.filter((option) => canServe(option, literalOf(w, call)) && option.takes.every(fits));
  const site = w.profile;
  if (site === undefined || site.callees !== null || (site.callee ?? call.fn) !== call.fn) {
    return { cases: usable.slice(0, BLIND_CASES), callsBody: true };
  }
  const cases =
    site.cases === 0 ? usable.slice(0, 1) : usable.filter((option) => site.cases & (1 << all.indexOf(option)));
  const callsBody = cases.length === 0 || (site.cases & BODY_CASE) !== 0 || !w.unit.speculates;
  if (!callsBody) w.unit.relyOn(site);
  return { cases, callsBody };
}

function factOf(result: Result = Types.Any): Fact {
  if (typeof result === "string") return ofMark(result);
  if (typeof result !== "number") return ofRange(result[0], result[1], true);
  return result === Types.Null ? ofConstant(null) : ofTypes(result);
}

function templateOf(w: BlockWriter, call: DirectCall, option: FastCase): Template {
  const { fn, args } = call;
  const [a, b, c] = [0, 1, 2].map((i) => w.readObject(args[i] ?? VOID_REGISTER)) as [string, string, string];
  if (option.write === undefined) {
    const run = w.unit.caseRunner(fn, fn.native!.fastPath!.cases.indexOf(option));
    return { when: [`(t=${run}(${["m", a, b, c].slice(0, 1 + args.length)}))!==undefined`], effect: "", value: "t" };
  }
  const operands: Operands = {
    a,
    b,
    c,
    get text() {
      return w.unit.propertyName(literalOf(w, call)!);
    },
    mayBe: (index, types) => (w.fact(args[index]!).types & types) !== 0,
    constant: (index) => w.fact(args[index]!).constant,
    isWhole: (index) => w.fact(args[index]!).whole,
    helper: (name) => w.unit.pluginHelper(fn, name),
  };
  return option.write(operands);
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
  const { when = [], bytes, effect, value } = templateOf(w, call, option);
  if (when.length > 0) w.guard(`!(${when.join("&&")})`);
  if (bytes !== undefined) w.allocate(bytes);
  if (effect !== undefined) w.emit(effect);
  const fact = value === "true" || value === "false" ? ofConstant(value === "true") : factOf(option.gives);
  const copied = args.find((register) => w.readObject(register) === value);
  w.write(d, value, copied === undefined || option.gives !== undefined ? fact : w.fact(copied));
}

/** Tries the cases in turn. The last resort is the body, or else the interpreter. */
function writeChoice(w: BlockWriter, call: DirectCall, cases: readonly FastCase[], callsBody: boolean): void {
  for (const register of call.args) w.build(register);
  w.endSegment();
  const branches: string[] = [];
  let result: Fact | undefined;
  let isCertain = false;
  for (const option of cases) {
    const { when = [], bytes, effect = "", value } = templateOf(w, call, option);
    const mismatches = option.takes.flatMap((expected, i) => mismatch(w, call.args[i]!, expected) ?? []);
    const tests = [...mismatches.map((test) => `!(${test})`), ...when];
    if (bytes !== undefined) tests.push(`(m.room-=${bytes})>=0`);
    isCertain = tests.length === 0;
    branches.push(
      `${isCertain ? "" : `if(${tests.join("&&")})`}{${effect}${w.isLiveAfter(call.d) && value !== "t" ? `t=${value};` : ""}}`,
    );
    result = join(result ?? factOf(option.gives), factOf(option.gives), false);
    if (isCertain) break;
  }
  if (!isCertain && callsBody) {
    keepErrorRegister(w, call);
    branches.push(`{${bodyCall(w, call)}f+=${w.state.unpaid + 1};}`);
    w.state.lookup = undefined;
    result = UNKNOWN;
  } else if (!isCertain) branches.push(w.guardExit());
  w.emit(branches.join("else "));
  w.write(call.d, "t", result!);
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
  const statement = `t=${self}.native.direct(${["m", `d+${w.scope.callers.length + 1}`, ...args]});`;
  return w.storeFuel() + statement + afterCall(w, d, e, `stopDirect(m,${self},[${args}]);`);
}
