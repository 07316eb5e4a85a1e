// biome-ignore-all lint/suspicious/noApproximativeNumericConstant: these are the constants that the rule points to
import { setTag } from "../core/symbol.js";

const randomState = js.newRandom();

function extremeOf(values, isGreatest) {
  let best = isGreatest ? -Infinity : Infinity;
  for (let i = 0; i < values.length; i++) best = isGreatest ? js.max(best, values[i]) : js.min(best, values[i]);
  return best;
}

export const Math = {
  E: 2.718281828459045,
  LN2: 0.6931471805599453,
  LN10: 2.302585092994046,
  LOG2E: 1.4426950408889634,
  LOG10E: 0.4342944819032518,
  PI: 3.141592653589793,
  SQRT1_2: 0.7071067811865476,
  SQRT2: 1.4142135623730951,
  abs: (x) => js.abs(x),
  ceil: (x) => js.ceil(x),
  floor: (x) => js.floor(x),
  round: (x) => js.round(x),
  trunc: (x) => js.trunc(x),
  sign: (x) => js.sign(x),
  sqrt: (x) => js.sqrt(x),
  cbrt: (x) => js.cbrt(x),
  clz32: (x) => js.clz32(x),
  fround: (x) => js.fround(x),
  exp: (x) => js.exp(x),
  expm1: (x) => js.expm1(x),
  log: (x) => js.log(x),
  log1p: (x) => js.log1p(x),
  log2: (x) => js.log2(x),
  log10: (x) => js.log10(x),
  sin: (x) => js.sin(x),
  cos: (x) => js.cos(x),
  tan: (x) => js.tan(x),
  asin: (x) => js.asin(x),
  acos: (x) => js.acos(x),
  atan: (x) => js.atan(x),
  sinh: (x) => js.sinh(x),
  cosh: (x) => js.cosh(x),
  tanh: (x) => js.tanh(x),
  asinh: (x) => js.asinh(x),
  acosh: (x) => js.acosh(x),
  atanh: (x) => js.atanh(x),
  atan2: (y, x) => js.atan2(y, x),
  imul: (a, b) => js.imul(a, b),
  pow: (base, exponent) => base ** exponent,
  random: () => js.random(randomState),

  max(a, b, c) {
    if (js.count() === 2) return js.max(a, b);
    return js.count() === 3 ? js.max(js.max(a, b), c) : extremeOf(js.arguments(), true);
  },

  min(a, b, c) {
    if (js.count() === 2) return js.min(a, b);
    return js.count() === 3 ? js.min(js.min(a, b), c) : extremeOf(js.arguments(), false);
  },

  hypot(x, y) {
    if (js.count() === 2) return js.hypot2(x, y);
    const sides = js.arguments();
    for (let i = 0; i < sides.length; i++) sides[i] = +sides[i];
    return js.hypot(sides);
  },
};
setTag(Math, "Math");
