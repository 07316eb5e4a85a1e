/** Fast paths for making and reading short strings, which cost no more fuel than the call. */
import type { FastCase, Operands } from "../../../candle/runtime/host/fast-path.js";
import type { Machine } from "../../../candle/runtime/machine.js";
import { stringSize } from "../../../candle/runtime/memory/sizes.js";
import { ROPE_LENGTH } from "../../../candle/runtime/values/rope.js";
import { Types } from "../../../candle/runtime/values/type-sets.js";
import { StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { cases, isBelow, type Paths, readingText, SHORT_TEXT, takesRoom, wholeTest } from "./common.js";

const SHORT_SIZE = stringSize(SHORT_TEXT);
/** The text of a number has at most this many characters. */
const NUMBER_LENGTH = 25;
const LAST_CODE_UNIT = 0xffff;

function made(m: Machine, text: string, bytes: number): StringObject | undefined {
  return takesRoom(m, bytes) ? new StringObject(text, text.length, false) : undefined;
}

function join(m: Machine, a: string, b: string, scalars: number, bytes: number): StringObject | undefined {
  const isFree = (a.length < SHORT_TEXT || b.length < SHORT_TEXT) && a.length + b.length < ROPE_LENGTH;
  return isFree && takesRoom(m, bytes) ? new StringObject(a + b, scalars, true) : undefined;
}

/**
 * The conditions of `join`. They leave the two texts in `t` and `u`. Adding "" tells the engine that each is a string,
 * whose length it would otherwise look up by a call, once it has met several of its ways of storing text.
 */
function joinTests(a: string, b: string): string[] {
  const isFree = `(t=""+${a},u=""+${b},u.length<${SHORT_TEXT}||t.length<${SHORT_TEXT})`;
  return [isFree, `t.length+u.length<${ROPE_LENGTH}`];
}

const NUMBER_JOIN_SIZE = SHORT_SIZE + stringSize(NUMBER_LENGTH) - stringSize(0);

/** A string and a number, in either order. */
function withNumber(numberFirst: boolean): FastCase {
  return {
    takes: numberFirst ? [Types.Number, Types.String] : [Types.String, Types.Number],
    gives: Types.String,
    isRare: true,
    run(m, a, b) {
      const [number, string] = numberFirst ? [a, b] : [b, a];
      if (typeof number !== "number" || !(string instanceof StringObject)) return undefined;
      const digits = `${number}`;
      const scalars = string.scalars + digits.length;
      return join(m, numberFirst ? digits : string.text, numberFirst ? string.text : digits, scalars, NUMBER_JOIN_SIZE);
    },
    write({ a, b }) {
      const scalars = numberFirst ? `t.length+${b}.scalars` : `${a}.scalars+u.length`;
      return {
        when: numberFirst ? joinTests(a, `${b}.text`) : joinTests(`${a}.text`, b),
        bytes: NUMBER_JOIN_SIZE,
        value: `new StringObject(t+u,${scalars},true)`,
      };
    },
  };
}

export const CONCATENATIONS: FastCase[] = [
  {
    takes: [Types.String, Types.String],
    gives: Types.String,
    run(m, a, b) {
      if (!(a instanceof StringObject && b instanceof StringObject)) return undefined;
      return join(m, a.text, b.text, a.scalars + b.scalars, SHORT_SIZE);
    },
    write: ({ a, b }) => ({
      when: joinTests(`${a}.text`, `${b}.text`),
      bytes: SHORT_SIZE,
      value: `new StringObject(t+u,${a}.scalars+${b}.scalars,true)`,
    }),
  },
  withNumber(false),
  withNumber(true),
];

/** A String that has been read before, so that reading it again is free. */
function isFlat(value: Value): value is StringObject {
  return value instanceof StringObject && !value.joined;
}

function indexTests(operands: Operands): string[] {
  const { a, b } = operands;
  return [`${a}.joined===false`, ...wholeTest(operands, 1), `${b}>=0`, `${b}<${a}.text.length`];
}

export const CHARACTER: FastCase = {
  takes: [Types.String, Types.Number],
  gives: Types.String,
  run: (m, a, b) => (isFlat(a) && isBelow(b, a.text.length) ? made(m, a.text[b]!, stringSize(1)) : undefined),
  write: ({ a, b }) => ({
    when: [`${a}.joined===false`, `(t=${a}.text[${b}])!==undefined`],
    bytes: stringSize(1),
    value: "new StringObject(t,1,false)",
  }),
};

/** `slice` and `substring` agree where the positions are in order and within the text. */
const SHORT_PART: FastCase = {
  takes: [Types.String, Types.Number, Types.Number],
  gives: Types.String,
  run(m, a, start, end) {
    if (!isFlat(a) || !isBelow(end, a.text.length + 1) || !isBelow(start, end + 1)) return undefined;
    return end - start < SHORT_TEXT ? made(m, a.text.slice(start, end), SHORT_SIZE) : undefined;
  },
  write(operands) {
    const { a, b, c } = operands;
    const inOrder = [`${b}>=0`, `${c}<=${a}.text.length`, `(t=${c}-${b})>=0`, `t<${SHORT_TEXT}`];
    return {
      when: [`${a}.joined===false`, ...wholeTest(operands, 1), ...wholeTest(operands, 2), ...inOrder],
      bytes: SHORT_SIZE,
      value: `new StringObject(t===1?${a}.text[${b}]:${a}.text.slice(${b},${c}),t,false)`,
    };
  },
};

export const TEXT_PATHS: Paths = {
  concat: readingText(...CONCATENATIONS),
  toText: cases(
    {
      takes: [Types.String],
      run: (_, a) => (a instanceof StringObject ? a : undefined),
      write: ({ a }) => ({ value: a }),
    },
    {
      takes: [Types.Number],
      gives: Types.String,
      run: (m, a) => (typeof a === "number" ? made(m, `${a}`, stringSize(NUMBER_LENGTH)) : undefined),
      write: ({ a }) => ({ bytes: stringSize(NUMBER_LENGTH), value: `new StringObject(t=""+${a},t.length,false)` }),
    },
  ),
  charAt: cases(CHARACTER),
  charCodeAt: cases({
    takes: [Types.String, Types.Number],
    gives: [0, LAST_CODE_UNIT],
    run: (_, a, b) => (isFlat(a) && isBelow(b, a.text.length) ? a.text.charCodeAt(b) : undefined),
    write: (operands) => ({ when: indexTests(operands), value: `${operands.a}.text.charCodeAt(${operands.b})` }),
  }),
  stringSlice: cases(SHORT_PART),
  substring: cases(SHORT_PART),
};
