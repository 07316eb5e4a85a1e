/** Code for constants, names, arithmetic, comparisons and logic. */
import type { Constant } from "../format/instructions.js";
import { CONSTANT_GLOBALS, isReadOnlyGlobal, VM_VERSION } from "../runtime/image.js";
import { ModuleRef } from "../runtime/values/functions.js";
import { Types } from "../runtime/values/type-sets.js";
import { constantValue, equal, type Value } from "../runtime/values/values.js";
import { BOOL, type Fact, isInt32, ofConstant, ofRange, ofTypes, UNKNOWN } from "./facts.js";
import { negateTest, writeComparison } from "./type-tests.js";
import type { BlockWriter, Emitters } from "./writer.js";

function writeConstant(w: BlockWriter, d: number, value: Value): void {
  w.write(d, "", ofConstant(value));
}

/** Checks for overflow only if the range of the result allows it. `inputs` pass on any overflow of their own. */
function writeNumber(w: BlockWriter, d: number, code: string, bounds: number[], whole: boolean, inputs: Fact[]): void {
  const min = Math.min(...bounds);
  const max = Math.max(...bounds);
  const bounded = Number.isFinite(min) && Number.isFinite(max);
  if (bounded && min === max) writeConstant(w, d, min + 0);
  else if (inputs.filter((input) => w.takesOverCheck(input)).length > 0 || !bounded) {
    w.writeUnchecked(d, code, ofRange(min, max, whole));
  } else w.write(d, code, ofRange(min, max, whole));
}

function corners(x: Fact, y: Fact, apply: (a: number, b: number) => number): number[] {
  return [apply(x.min, y.min), apply(x.min, y.max), apply(x.max, y.min), apply(x.max, y.max)];
}

function arithmetic(operator: string, apply: (a: number, b: number) => number) {
  return (w: BlockWriter, d: number, a: number, b: number): void => {
    const code = `${w.number(a)}${operator}${w.number(b)}`;
    const x = w.fact(a);
    const y = w.fact(b);
    writeNumber(w, d, code, corners(x, y, apply), x.whole && y.whole, [x, y]);
  };
}

function mayBeZero({ min, max }: Fact): boolean {
  return min <= 0 && max >= 0;
}

function divide(w: BlockWriter, d: number, a: number, b: number): void {
  const code = `${w.number(a)}/${w.number(b)}`;
  const x = w.fact(a);
  const y = w.fact(b);
  // Division by zero is not finite either, and the interpreter tells which error it is.
  const bounds = mayBeZero(y) ? [Number.NaN] : corners(x, y, (p, q) => p / q);
  writeNumber(w, d, code, bounds, false, [x]);
}

function step(operator: string, by: number) {
  return (w: BlockWriter, d: number, a = d): void => {
    const code = `${w.number(a)}${operator}1`;
    const x = w.fact(a);
    writeNumber(w, d, code, [x.min + by, x.max + by], x.whole, [x]);
  };
}

function modulo(w: BlockWriter, d: number, a: number, b: number): void {
  const x = w.number(a);
  const y = w.number(b);
  const dividend = w.fact(a);
  const divisor = w.fact(b);
  if (mayBeZero(divisor)) w.guard(`${y}===0`);
  const whole = dividend.whole && divisor.whole;
  const limit = Math.max(Math.max(-divisor.min, divisor.max) - (whole ? 1 : 0), 0);
  const fact = ofRange(dividend.min < 0 ? -limit : 0, limit, whole);
  const tests = [isInt32(dividend) ? "" : `(${x}|0)===${x}`, isInt32(divisor) ? "" : `(${y}|0)===${y}`].filter(Boolean);
  const fast = `(${x}|0)%(${y}|0)|0`;
  const slow = `remainder(${x},${y})${isInt32(fact) ? "|0" : ""}`;
  w.write(d, tests.length === 0 ? fast : `${tests.join("&&")}?${fast}:${slow}`, fact);
}

function mayBeApiVersion(w: BlockWriter, fact: Fact): boolean {
  return w.unit.context.mayHoldApiVersion && (fact.types & Types.ApiVersion) !== 0;
}

function equality(negate: boolean) {
  return (w: BlockWriter, d: number, a: number, b: number): void => {
    const x = w.fact(a);
    const y = w.fact(b);
    if (x.constant !== undefined && y.constant !== undefined) {
      writeConstant(w, d, equal(x.constant, y.constant) !== negate);
      return;
    }
    if ((x.types & y.types) === 0 && ((x.types | y.types) & Types.ApiVersion) === 0) {
      writeConstant(w, d, negate);
      return;
    }
    const left = w.read(a);
    const right = w.read(b);
    const mayBeOne = ({ types, min, max }: Fact): boolean => (types & Types.Number) !== 0 && min <= 1 && max >= 1;
    let code = `${left}===${right}`;
    if ((mayBeApiVersion(w, x) && mayBeOne(y)) || (mayBeApiVersion(w, y) && mayBeOne(x))) {
      code = `(typeof ${left}==="number"&&typeof ${right}==="number"?${code}:equal(${left},${right}))`;
    } else if (x.types & y.types & (Types.Module | Types.Function)) code += `&&equalsItself(${left})`;
    writeComparison(w, d, a, b, negate ? `!(${code})` : code, (p, q) => (p === q) !== negate);
  };
}

function order(operator: string, holds: (a: number, b: number) => boolean) {
  return (w: BlockWriter, d: number, a: number, b: number): void => {
    // With nothing known, expect numbers. The few programs that order anything else go on in the interpreter.
    for (const register of [a, b]) if (w.fact(register).types === Types.Any) w.number(register);
    const left = w.read(a);
    const right = w.read(b);
    const doubtful = [a, b].filter((register) => !w.is(register, Types.Number));
    const outcomes = corners(w.fact(a), w.fact(b), (p, q) => Number(holds(p, q)));
    if (doubtful.length === 0 && outcomes.every((outcome) => outcome === outcomes[0])) {
      writeConstant(w, d, outcomes[0] === 1);
      return;
    }
    const tests = doubtful.map((register) => `typeof ${w.read(register)}==="number"&&`).join("");
    // A number has no order with anything else.
    const onlyNumbers = doubtful.length < 2 && !doubtful.some((register) => mayBeApiVersion(w, w.fact(register)));
    const fast = `${left}${operator}${right}`;
    const code = onlyNumbers ? tests + fast : `${tests}true?${fast}:compare(${left},${right})${operator}0`;
    writeComparison(w, d, a, b, code, holds);
  };
}

function logic(operator: string) {
  return (w: BlockWriter, d: number, a: number, b: number): void => {
    w.write(d, `${w.bool(a)}${operator}${w.bool(b)}`, BOOL);
  };
}

export const VALUE_EMITTERS: Emitters = {
  Nop() {},
  LoadConst: (w, d: number, constant: Constant) => writeConstant(w, d, constantValue(constant)),
  Mov: (w, d: number, a: number) => w.write(d, w.read(a), w.fact(a)),
  LoadModule(w, d: number, name: string) {
    const module = w.unit.context.image.modules.get(name);
    if (module) return writeConstant(w, d, module);
    w.perform(`loadModule(m,${w.unit.text(name)})`);
    w.write(d, "t", ofTypes(Types.Module));
  },
  LoadFunction(w, d: number, from: number, name: string) {
    const module = w.fact(from).constant;
    const fn = module instanceof ModuleRef ? module.functions.get(name) : undefined;
    if (fn) return writeConstant(w, d, fn);
    w.perform(`loadFunction(m,${w.read(from)},${w.unit.text(name)})`);
    w.write(d, "t", ofTypes(Types.Function));
  },
  LoadGlobal(w, d: number, name: string) {
    const constant = CONSTANT_GLOBALS.get(name);
    if (constant === VM_VERSION) w.write(d, "VM_VERSION", ofTypes(Types.String));
    else if (constant !== undefined) writeConstant(w, d, constant);
    else w.write(d, `${w.unit.variable("g")}[${w.unit.globalSlot(name)}]`, UNKNOWN);
  },
  StoreGlobal(w, name: string, a: number) {
    if (isReadOnlyGlobal(name)) w.giveUp();
    else w.emit(`${w.unit.variable("g")}[${w.unit.globalSlot(name)}]=${w.read(a)};`);
  },
  Add: arithmetic("+", (a, b) => a + b),
  Sub: arithmetic("-", (a, b) => a - b),
  Mul: arithmetic("*", (a, b) => a * b),
  Div: divide,
  Mod: modulo,
  Inc: step("+", 1),
  Dec: step("-", -1),
  Eq: equality(false),
  Ne: equality(true),
  Lt: order("<", (a, b) => a < b),
  Lte: order("<=", (a, b) => a <= b),
  Gt: order(">", (a, b) => a > b),
  Gte: order(">=", (a, b) => a >= b),
  And: logic("&&"),
  Or: logic("||"),
  Xor: logic("!=="),
  Not(w, d: number, a: number) {
    const code = w.bool(a);
    const { constant } = w.fact(a);
    const test = w.state.tests?.find(({ register }) => register === a);
    w.write(d, `!${code}`, constant === undefined ? BOOL : ofConstant(!constant));
    if (test) negateTest(w, d, test);
  },
};
