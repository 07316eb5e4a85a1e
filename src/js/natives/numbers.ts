/** The natives behind Number and Math. */
import { DirectObject, type DirectType } from "../../candle/runtime/host/direct.js";
import type { Machine } from "../../candle/runtime/machine.js";
import { BUFFER_SIZE } from "../../candle/runtime/memory/sizes.js";
import type { Value } from "../../candle/runtime/values/values.js";
import { Random } from "../../candle/std/shared/generator.js";
import { ITEM_STEPS } from "../../candle/std/shared/results.js";
import { misuse, refuse } from "../runtime/errors.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { fromNumber, toNumber, toText } from "../runtime/values.js";
import { type Coerced, coercing, tryHost } from "./coercion.js";
import { settingsOf } from "./settings.js";
import { madeString } from "./texts.js";

const UNARY = [
  ...["abs", "ceil", "clz32", "floor", "fround", "round", "sign", "sqrt", "trunc", "cbrt"],
  ...["exp", "expm1", "log", "log1p", "log2", "log10"],
  ...["sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh"],
] as const;
const BINARY = ["atan2", "imul", "max", "min"] as const;

/** Writing the exact digits of a number takes long arithmetic. */
const DIGIT_STEPS = 4 * ITEM_STEPS;
/** The engine's `hypot` takes its numbers as arguments, and a sum in parts would round differently. */
const MOST_SIDES = 1000;

function unary(apply: (x: number) => number): Coerced {
  return ["n", (m, x) => fromNumber(apply(toNumber(m, x)))];
}

function binary(apply: (x: number, y: number) => number): Coerced {
  return ["nn", (m, x, y) => fromNumber(apply(toNumber(m, x), toNumber(m, y)))];
}

/** A method that writes a number, with a radix or a count of digits that may be undefined. */
function writing(write: (this: number, option?: number) => string): Coerced {
  return [
    "nn",
    (m, value, given) => {
      const [number, option] = [toNumber(m, value), given === null ? undefined : toNumber(m, given)];
      const text = tryHost(m, () => write.call(number, option));
      return madeString(m, text, (text?.length ?? 0) * DIGIT_STEPS);
    },
  ];
}

function textToParse(m: Machine, value: Value): string {
  const text = toText(m, value);
  m.work(text.length);
  return text;
}

export const RANDOM_TYPE: DirectType = { name: "js.Random", create: () => new RandomObject(0) };

/** The state of `Math.random`. */
class RandomObject extends DirectObject {
  readonly generator: Random;

  constructor(seed: number) {
    super(RANDOM_TYPE, null);
    this.generator = new Random(seed);
  }

  ownSize(): number {
    return BUFFER_SIZE;
  }

  contents(): Value[] {
    return [];
  }

  save(): Value[] {
    return [...this.generator.state];
  }

  restore(saved: readonly Value[]): void {
    const words = saved.filter((word) => typeof word === "number");
    if (words.length !== this.generator.state.length) throw new Error("The state of Math.random is damaged");
    this.generator.state.set(words);
  }
}

export const NUMBERS = {
  ...coercing({
    ...Object.fromEntries(UNARY.map((name) => [name, unary(Math[name])])),
    ...Object.fromEntries(BINARY.map((name) => [name, binary(Math[name])])),
    hypot2: binary(Math.hypot),
    toRadix: writing(Number.prototype.toString),
    toFixed: writing(Number.prototype.toFixed),
    toExponential: writing(Number.prototype.toExponential),
    toPrecision: writing(Number.prototype.toPrecision),
    parseFloat: ["s", (m, text) => fromNumber(Number.parseFloat(textToParse(m, text)))],
    parseInt: ["sn", (m, text, radix) => fromNumber(Number.parseInt(textToParse(m, text), toNumber(m, radix)))],
  }),
  /** Takes an array of numbers. */
  hypot(m, _, sides) {
    if (!Array.isArray(sides)) return misuse(m);
    if (sides.length > MOST_SIDES) return refuse(m, `Math.hypot of over ${MOST_SIDES} numbers`);
    m.work(sides.length * ITEM_STEPS);
    return fromNumber(Math.hypot(...sides.map((side) => toNumber(m, side))));
  },
  newRandom(m, _) {
    return m.allocate(BUFFER_SIZE) ? new RandomObject(settingsOf(m).seed ?? Math.random()) : null;
  },
  random: (m, _, state) => (state instanceof RandomObject ? state.generator.fraction() : misuse(m)),
} satisfies Bodies;
