import { type NativeFunction, native, type PluginContext } from "../vm/index.js";
import { invalid } from "./costs.js";

function noResult(vm: PluginContext, name: string, ...args: number[]): never {
  throw invalid(vm, `${name}(${args.join(", ")}) has no finite result`);
}

function unary(name: string, compute: (x: number) => number): NativeFunction {
  return native(["number"], (vm, x) => {
    const result = compute(x);
    return Number.isFinite(result) ? result : noResult(vm, name, x);
  });
}

function binary(name: string, compute: (x: number, y: number) => number): NativeFunction {
  return native(["number", "number"], (vm, x, y) => {
    const result = compute(x, y);
    return Number.isFinite(result) ? result : noResult(vm, name, x, y);
  });
}

function floorMod(x: number, y: number): number {
  const rest = x % y;
  return rest !== 0 && rest < 0 !== y < 0 ? rest + y : rest;
}

/** With fractions, `x / y` can round up to a whole number, which would disagree with `floorMod`. */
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
  pi: native([], () => Math.PI),
  sin: unary("sin", Math.sin),
  cos: unary("cos", Math.cos),
  tan: unary("tan", Math.tan),
  asin: unary("asin", Math.asin),
  acos: unary("acos", Math.acos),
  atan: unary("atan", Math.atan),
  atan2: binary("atan2", Math.atan2),
};
