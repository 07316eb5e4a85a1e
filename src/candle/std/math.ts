import { direct } from "../runtime/host/direct.js";
import type { Machine } from "../runtime/machine.js";
import { remainder } from "../runtime/values/numbers.js";
import type { NativeFunction } from "../vm/index.js";
import { asReal, refuse } from "./arguments.js";

function noResult(m: Machine, name: string, ...args: number[]): null {
  return refuse(m, `${name}(${args.join(", ")}) has no finite result`);
}

function unary(name: string, compute: (x: number) => number): NativeFunction {
  return direct(1, (m, _depth, a) => {
    const x = asReal(m, a);
    const result = compute(x);
    return Number.isFinite(result) ? result : noResult(m, name, x);
  });
}

function binary(name: string, compute: (x: number, y: number) => number): NativeFunction {
  return direct(2, (m, _depth, a, b) => {
    const x = asReal(m, a);
    const y = asReal(m, b);
    const result = compute(x, y);
    return Number.isFinite(result) ? result : noResult(m, name, x, y);
  });
}

function floorMod(x: number, y: number): number {
  const rest = remainder(x, y);
  return rest !== 0 && rest < 0 !== y < 0 ? rest + y : rest;
}

/** Division rounded down. With fractions, `x / y` can round up to a whole number, which would disagree with `floorMod`. */
function floorDiv(x: number, y: number): number {
  return Number.isSafeInteger(x) && Number.isInteger(y) ? Math.floor(x / y) : Math.round((x - floorMod(x, y)) / y);
}

export const MATH = {
  abs: unary("abs", Math.abs),
  sign: unary("sign", Math.sign),
  floor: unary("floor", Math.floor),
  ceil: unary("ceil", Math.ceil),
  trunc: unary("trunc", Math.trunc),
  round: unary("round", (x) => (x < 0 ? 0 - Math.round(-x) : Math.round(x))),
  min: binary("min", Math.min),
  max: binary("max", Math.max),
  floor_div: binary("floor_div", floorDiv),
  floor_mod: binary("floor_mod", floorMod),
  sqrt: unary("sqrt", Math.sqrt),
  cbrt: unary("cbrt", Math.cbrt),
  pow: binary("pow", Math.pow),
  hypot: binary("hypot", Math.hypot),
  exp: unary("exp", Math.exp),
  log: unary("log", Math.log),
  log2: unary("log2", Math.log2),
  log10: unary("log10", Math.log10),
  pi: direct(0, () => Math.PI),
  sin: unary("sin", Math.sin),
  cos: unary("cos", Math.cos),
  tan: unary("tan", Math.tan),
  asin: unary("asin", Math.asin),
  acos: unary("acos", Math.acos),
  atan: unary("atan", Math.atan),
  atan2: binary("atan2", Math.atan2),
};
