/** Fast paths of JavaScript's operators. */
import type { OpcodeName } from "../../../candle/format/opcodes.js";
import type { CaseRunner, FastCase, Operands, Result, Shortcut } from "../../../candle/runtime/host/fast-path.js";
import { remainder } from "../../../candle/runtime/values/numbers.js";
import { Types } from "../../../candle/runtime/values/type-sets.js";
import { Closure, StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { JsObject } from "../objects.js";
import { JsSymbol } from "../symbols.js";
import { fromNumber, isNullish, isNumber, isObjectValue, isTruthy, NAN, toNumber, typeName } from "../values.js";
import { cases, hasField, INT32, ifFinite, lacksField, OBJECT, type Paths, readingText, SHORT_TEXT } from "./common.js";
import { CONCATENATIONS } from "./texts.js";

const NUMBERS = [Types.Number, Types.Number];
/** What only hand-written bytecode can pass. */
const OTHERS = Types.Module | Types.Function | Types.Map | Types.Error | Types.Buffer | Types.ApiVersion;
const STRINGS = [Types.String, Types.String];

/*
 * Each runner is a function of its own, not one made from a shared template, as the engine would then see all kinds of
 * number at one place.
 */

function arithmetic(like: OpcodeName, code: (a: string, b: string) => string, run: CaseRunner): FastCase {
  const write = ({ a, b }: Operands) => ({ when: [`(t=${code(a, b)})-t===0`], value: "t" });
  return { like, takes: NUMBERS, gives: Types.Number, run, write };
}

function infix(operator: string, gives: Result, run: CaseRunner, like?: OpcodeName): FastCase {
  return {
    ...(like && { like }),
    takes: NUMBERS,
    gives,
    folds: true,
    run,
    write: ({ a, b }) => ({ value: `${a}${operator}${b}` }),
  };
}

function ofNumber(code: (a: string) => string, gives: Result, run: CaseRunner, like?: OpcodeName): FastCase {
  return {
    ...(like && { like }),
    takes: [Types.Number],
    gives,
    folds: true,
    run,
    write: ({ a }) => ({ value: code(a) }),
  };
}

/** An operator on bits that is given a Bool or `undefined`, as from past the end of an array. The host takes both as a script does. */
function bitsOfOthers(operator: string, apply: (a: number, b: number) => number): FastCase {
  const fits = (value: Value): boolean => value === null || typeof value !== "object";
  return {
    takes: [],
    gives: INT32,
    isRare: true,
    run: (_, a, b) => (fits(a) && fits(b) ? apply(a as number, b as number) : undefined),
    write: ({ a, b }) => ({
      when: [a, b].map((code) => `(${code}===null||typeof ${code}!=="object")`),
      value: `${a}${operator}${b}`,
    }),
  };
}

const DIVISION_BY_ZERO: FastCase = {
  takes: NUMBERS,
  isRare: true,
  run: (_, a, b) => (typeof a === "number" && b === 0 ? fromNumber(a / 0) : undefined),
};

function order(
  operator: string,
  like: OpcodeName,
  numbers: CaseRunner,
  holds: <T extends string | number>(a: T, b: T) => boolean,
) {
  return readingText(
    infix(operator, Types.Bool, numbers, like),
    {
      takes: STRINGS,
      gives: Types.Bool,
      run(_, a, b) {
        if (!(a instanceof StringObject && b instanceof StringObject)) return undefined;
        return a.text.length < SHORT_TEXT && b.text.length < SHORT_TEXT ? holds(a.text, b.text) : undefined;
      },
      write(operands) {
        const { a, b, constant } = operands;
        const literal = constant(1);
        const value = `${a}.text${operator}${textOfSecond(operands)}`;
        if (!(literal instanceof StringObject && literal.text.length === 1)) {
          return { when: [`${a}.text.length<${SHORT_TEXT}`, `${b}.text.length<${SHORT_TEXT}`], value };
        }
        // The engine orders even single characters through a call.
        const byCode = `${a}.text.charCodeAt(0)${operator}${literal.text.charCodeAt(0)}`;
        return { when: [`(t=${a}.text.length)<${SHORT_TEXT}`], value: `t===1?${byCode}:${value}` };
      },
    },
    {
      // An infinity is the usual start of a search for the least or the greatest.
      takes: [],
      isRare: true,
      gives: Types.Bool,
      run: (m, a, b) => (isNumber(a) && isNumber(b) ? holds(toNumber(m, a), toNumber(m, b)) : undefined),
    },
  );
}

const EQUAL_NUMBERS = infix(
  "===",
  Types.Bool,
  (_, a, b) => (typeof a === "number" && typeof b === "number" ? a === b : undefined),
  "Eq",
);

const EQUAL_STRINGS: FastCase = {
  takes: STRINGS,
  gives: Types.Bool,
  run(_, a, b) {
    if (!(a instanceof StringObject && b instanceof StringObject)) return undefined;
    return b.text.length < SHORT_TEXT || a.text.length !== b.text.length ? a.text === b.text : undefined;
  },
  write(operands) {
    const { a, b, constant } = operands;
    const literal = constant(1);
    const isShort = literal instanceof StringObject && literal.text.length < SHORT_TEXT;
    const when = isShort ? [] : [`((t=${b}.text.length)<${SHORT_TEXT}||t!==${a}.text.length)`];
    return { when, value: `${a}.text===${textOfSecond(operands)}` };
  },
};

/** Whether an argument is known to equal only what is identical to it. */
function isOnlyItself({ mayBe, constant, hasMark }: Operands, index: number): boolean {
  if (hasMark(index, OBJECT)) return true;
  if (mayBe(index, Types.String | Types.Native)) return false;
  return !mayBe(index, Types.Char) || (constant(index) ?? NAN) !== NAN;
}

const SAME_OBJECT: FastCase = {
  takes: [OBJECT],
  gives: Types.Bool,
  run: (_, a, b) => (a instanceof JsObject ? a === b : undefined),
  write: ({ a, b }) => ({ value: `${a}===${b}` }),
};

/** All but strings, symbols and NaN are equal when they are identical. */
const IDENTICAL: FastCase = {
  takes: [],
  gives: Types.Bool,
  run: (_, a, b) => (a instanceof StringObject || a instanceof JsSymbol || a === NAN ? undefined : a === b),
  write(operands) {
    const { a, b, helper } = operands;
    const value = `${a}===${b}`;
    if (isOnlyItself(operands, 0) || isOnlyItself(operands, 1)) return { value };
    const fields = ["scalars", "key"].map((field) => lacksField(operands, 0, field));
    return { when: [...fields, `${a}!==${helper("NAN")}`], value };
  },
};

const STRING_AND_OTHER: FastCase = {
  takes: [Types.String],
  gives: Types.Bool,
  run: (_, a, b) => (a instanceof StringObject && !(b instanceof StringObject) ? false : undefined),
  write: (operands) => ({ when: [lacksField(operands, 1, "scalars")], value: "false" }),
};

/** No test is needed where one side can equal only what is identical to it. */
function knownEquality(operands: Operands): Shortcut | undefined {
  const { a, b, constant, mayBe } = operands;
  // Numbers are left to their own case, which shows the code after it that both are numbers.
  const isExact = (index: number): boolean => !mayBe(index, Types.Number) && isOnlyItself(operands, index);
  if (!isExact(0) && !isExact(1)) return undefined;
  const isKnown = constant(0) !== undefined && constant(1) !== undefined;
  return { value: isKnown ? `${constant(0) === constant(1)}` : `${a}===${b}`, gives: Types.Bool };
}

/** `value.text`. For a literal, that is a constant of its own. */
function textOfSecond({ b, constant, text }: Operands): string {
  return constant(1) instanceof StringObject ? text() : `${b}.text`;
}

const TRUTH: FastCase[] = [
  {
    takes: [Types.Bool],
    run: (_, a) => (typeof a === "boolean" ? a : undefined),
    // The engine would not know the value itself to be a Bool, and would test it for every kind of falsehood.
    write: ({ a }) => ({ value: `${a}===true` }),
    gives: Types.Bool,
  },
  {
    takes: [],
    gives: Types.Bool,
    isRare: true,
    run: (_, a) => (a instanceof JsObject ? true : isNullish(a) ? false : undefined),
    write({ a, helper }) {
      const isNothing = `${a}===null||${a}===${helper("NULL")}`;
      return { when: [`(${isNothing}||${a}.${OBJECT}!==undefined)`], value: `!(${isNothing})` };
    },
  },
  {
    takes: [],
    gives: Types.Bool,
    run: (_, a) => (typeof a === "object" && !(a instanceof StringObject) ? isTruthy(a) : undefined),
    write(operands) {
      const { a, helper } = operands;
      const when = [`typeof ${a}==="object"`, lacksField(operands, 0, "scalars")];
      return { when, value: `${a}!==null&&${a}!==${helper("NULL")}&&${a}!==${helper("NAN")}` };
    },
  },
  ofNumber(
    (a) => `${a}!==0`,
    Types.Bool,
    (_, a) => (typeof a === "number" ? a !== 0 : undefined),
  ),
  {
    takes: [Types.String],
    gives: Types.Bool,
    run: (_, a) => (a instanceof StringObject ? a.text !== "" : undefined),
    write: ({ a }) => ({ value: `${a}.scalars!==0` }),
  },
];

function knownTruth({ a, mayBe, hasMark }: Operands): Shortcut | undefined {
  if (hasMark(0, OBJECT) || !mayBe(0, ~(Types.Array | Types.Closure))) return { value: "true", gives: Types.Bool };
  return mayBe(0, ~Types.Bool) ? undefined : { value: a, gives: Types.Bool };
}

/** A test that always applies. It is true of all of `types`, and can be true only of those and of `also`. */
function typeTest(types: number, also: number, run: (a: Value) => boolean, code: (operands: Operands) => string) {
  return cases({
    takes: [],
    gives: Types.Bool,
    run: (_, a) => run(a),
    write(operands) {
      const { mayBe } = operands;
      return { value: !mayBe(0, types | also) ? "false" : mayBe(0, ~types) ? code(operands) : "true" };
    },
  });
}

const has = (field: string) => (operands: Operands) => hasField(operands, 0, field);

// biome-ignore format: one operator to a line
export const OPERATOR_PATHS: Paths = {
  add: readingText(arithmetic("Add", (a, b) => `${a}+${b}`, (_, a, b) => typeof a === "number" && typeof b === "number" ? ifFinite(a + b) : undefined), ...CONCATENATIONS),
  sub: cases(arithmetic("Sub", (a, b) => `${a}-${b}`, (_, a, b) => typeof a === "number" && typeof b === "number" ? ifFinite(a - b) : undefined)),
  mul: cases(arithmetic("Mul", (a, b) => `${a}*${b}`, (_, a, b) => typeof a === "number" && typeof b === "number" ? ifFinite(a * b) : undefined)),
  div: cases(arithmetic("Div", (a, b) => `${a}/${b}`, (_, a, b) => typeof a === "number" && typeof b === "number" ? ifFinite(a / b) : undefined), DIVISION_BY_ZERO),
  mod: cases(arithmetic("Mod", (a, b) => `remainder(${a},${b})`, (_, a, b) => typeof a === "number" && typeof b === "number" ? ifFinite(remainder(a, b)) : undefined)),
  and: cases(infix("&", INT32, (_, a, b) => typeof a === "number" && typeof b === "number" ? a & b : undefined), bitsOfOthers("&", (a, b) => a & b)),
  or: cases(infix("|", INT32, (_, a, b) => typeof a === "number" && typeof b === "number" ? a | b : undefined), bitsOfOthers("|", (a, b) => a | b)),
  xor: cases(infix("^", INT32, (_, a, b) => typeof a === "number" && typeof b === "number" ? a ^ b : undefined)),
  shl: cases(infix("<<", INT32, (_, a, b) => typeof a === "number" && typeof b === "number" ? a << b : undefined), bitsOfOthers("<<", (a, b) => a << b)),
  shr: cases(infix(">>", INT32, (_, a, b) => typeof a === "number" && typeof b === "number" ? a >> b : undefined)),
  ushr: cases(infix(">>>", [0, 2 ** 32 - 1], (_, a, b) => typeof a === "number" && typeof b === "number" ? a >>> b : undefined)),
  neg: cases(ofNumber((a) => `0-${a}`, Types.Number, (_, a) => typeof a === "number" ? 0 - a : undefined)),
  not: cases(ofNumber((a) => `~${a}`, INT32, (_, a) => typeof a === "number" ? ~a : undefined)),
  inc: cases(ofNumber((a) => `${a}+1`, Types.Number, (_, a) => typeof a === "number" ? a + 1 : undefined, "Inc")),
  dec: cases(ofNumber((a) => `${a}-1`, Types.Number, (_, a) => typeof a === "number" ? a - 1 : undefined, "Dec")),
  toNumber: cases({ takes: [Types.Number], run: (_, a) => typeof a === "number" ? a : undefined, write: ({ a }) => ({ value: a }) }),
  toKey: cases({ takes: [Types.String], run: (_, a) => a instanceof StringObject ? a : undefined, write: ({ a }) => ({ value: a }) }),
  lt: order("<", "Lt", (_, a, b) => typeof a === "number" && typeof b === "number" ? a < b : undefined, (a, b) => a < b),
  le: order("<=", "Lte", (_, a, b) => typeof a === "number" && typeof b === "number" ? a <= b : undefined, (a, b) => a <= b),
  gt: order(">", "Gt", (_, a, b) => typeof a === "number" && typeof b === "number" ? a > b : undefined, (a, b) => a > b),
  ge: order(">=", "Gte", (_, a, b) => typeof a === "number" && typeof b === "number" ? a >= b : undefined, (a, b) => a >= b),
  eq: { ...readingText(EQUAL_NUMBERS, EQUAL_STRINGS, SAME_OBJECT, IDENTICAL, STRING_AND_OTHER), shortcut: knownEquality },
  looseEq: readingText(EQUAL_NUMBERS, EQUAL_STRINGS),
  truthy: { cases: TRUTH, shortcut: knownTruth },
  isNullish: typeTest(Types.Null, Types.Char, isNullish, ({ a, helper }) => `${a}===null||${a}===${helper("NULL")}`),
  isNumber: typeTest(Types.Number, Types.Char, isNumber, ({ a, helper }) => `typeof ${a}==="number"||${helper("isNumber")}(${a})`),
  isFinite: typeTest(Types.Number, 0, (a) => typeof a === "number", ({ a }) => `typeof ${a}==="number"`),
  isString: typeTest(Types.String, 0, (a) => a instanceof StringObject, has("scalars")),
  isFunction: typeTest(Types.Closure, 0, (a) => a instanceof Closure, has("isClosure")),
  isArray: typeTest(Types.Array, 0, Array.isArray, has("length")),
  isObject: typeTest(Types.Array | Types.Closure, Types.Native, isObjectValue, (operands) => `${has(OBJECT)(operands)}||${has("length")(operands)}||${has("isClosure")(operands)}`),
  isTypeofObject: typeTest(Types.Array, Types.Native | Types.Char | OTHERS, (a) => typeName(a) === "object", ({ a, helper }) => `${helper("typeName")}(${a})==="object"`),
};
