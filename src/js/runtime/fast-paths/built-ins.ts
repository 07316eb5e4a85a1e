/** Fast paths for the natives behind Math and Array. */
import type { FastCase, Result } from "../../../candle/runtime/host/fast-path.js";
import { Types } from "../../../candle/runtime/values/type-sets.js";
import { attachmentOf } from "../../../candle/runtime/values/values.js";
import { HOLE } from "../values.js";
import { cases, hasField, INT32, ifFinite, isBelow, LENGTH, type Paths, WHOLE, wholeTest } from "./common.js";
import { isBareArray } from "./elements.js";

type MathName = { [Name in keyof Math]: Math[Name] extends (a: number) => number ? Name : never }[keyof Math];

/** Without `gives`, the result may not be finite. */
function math(name: Exclude<MathName, symbol> | "imul" | "pow", operands: 1 | 2, gives?: Result): FastCase {
  const apply: (a: number, b: number) => number = Math[name];
  return {
    takes: new Array(operands).fill(Types.Number),
    gives: gives ?? Types.Number,
    run(_, a, b) {
      if (typeof a !== "number" || (operands === 2 && typeof b !== "number")) return undefined;
      return ifFinite(apply(a, b as number) + 0);
    },
    write({ a, b }) {
      const value = `Math.${name}(${operands === 1 ? a : [a, b]})`;
      return gives ? { value } : { when: [`(t=${value})-t===0`], value: "t" };
    },
  };
}

const UNARY: Partial<Record<Exclude<MathName, symbol>, Result | undefined>> = {
  ...{ ceil: WHOLE, floor: WHOLE, round: WHOLE, trunc: WHOLE, clz32: INT32, sign: INT32 },
  ...{ abs: Types.Number, sin: Types.Number, cos: Types.Number, atan: Types.Number },
  ...{ sqrt: undefined, exp: undefined, log: undefined, log2: undefined, tan: undefined, fround: undefined },
};

export const BUILT_IN_PATHS: Paths = {
  ...Object.fromEntries(Object.entries(UNARY).map(([name, gives]) => [name, cases(math(name as "abs", 1, gives))])),
  imul: cases(math("imul", 2, INT32)),
  max: cases(math("max", 2, Types.Number)),
  min: cases(math("min", 2, Types.Number)),
  pow: cases(math("pow", 2)),
  toInteger: cases(math("trunc", 1, WHOLE)),
  toPosition: cases(
    {
      takes: [Types.Number, Types.Number, Types.Number],
      gives: LENGTH,
      run: (_, a, b, c) => (typeof c === "number" && isBelow(b, LENGTH[1]) && isBelow(a, b + 1) ? a : undefined),
      write: (operands) => {
        const { a, b } = operands;
        return { when: [`(${a}|0)===${a}`, ...wholeTest(operands, 1), `${a}>=0`, `${a}<=${b}`], value: a };
      },
    },
    {
      takes: [Types.Null, Types.Number, Types.Number],
      gives: INT32,
      run: (_, a, b, c) => (a === null && typeof b === "number" && isBelow(c, LENGTH[1]) ? c : undefined),
      write: ({ c }) => ({ when: [`(${c}|0)===${c}`], value: c }),
    },
  ),
  isPlainArray: cases(
    {
      takes: [Types.Array],
      gives: Types.Bool,
      run: (_, a) => (isBareArray(a) ? true : undefined),
      write: ({ a }) => ({ when: [`${a}.attached===undefined`], value: "true" }),
    },
    {
      takes: [],
      gives: Types.Bool,
      run: (_, a) => Array.isArray(a) && attachmentOf(a) === null,
      write: (operands) => ({ value: `${hasField(operands, 0, "length")}&&${operands.a}.attached==null` }),
    },
  ),
  arrayPop: cases({
    takes: [Types.Array],
    run(_, array) {
      if (!isBareArray(array)) return undefined;
      const last = array.pop() ?? null;
      return last === HOLE ? null : last;
    },
    write: ({ a, helper }) => ({
      when: [`${a}.attached===undefined`],
      effect: `t=${a}.pop();`,
      value: `t===undefined||t===${helper("HOLE")}?null:t`,
    }),
  }),
};
