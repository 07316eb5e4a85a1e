/** Functions of one Char. */
import { isScalar } from "../format/types.js";
import { direct } from "../runtime/host/direct.js";
import { Char } from "../runtime/values/values.js";
import type { NativeFunction } from "../vm/index.js";
import { asCodePoint, asReal } from "./arguments.js";

type CharTest = (codePoint: number) => boolean;

const enum Answer {
  Unknown,
  No,
  Yes,
}

/** The Basic Multilingual Plane. */
const REMEMBERED_CODE_POINTS = 0x10000;

/** A test by a pattern, which remembers its answers. */
function testOf(pattern: RegExp): CharTest {
  let answers: Uint8Array | undefined;
  return (codePoint) => {
    if (codePoint >= REMEMBERED_CODE_POINTS) return pattern.test(String.fromCodePoint(codePoint));
    answers ??= new Uint8Array(REMEMBERED_CODE_POINTS);
    answers[codePoint] ||= pattern.test(String.fromCharCode(codePoint)) ? Answer.Yes : Answer.No;
    return answers[codePoint] === Answer.Yes;
  };
}

export const isSpace = testOf(/\s/);

function asFunction(test: CharTest): NativeFunction {
  return direct(1, (m, _depth, char) => test(asCodePoint(m, char)));
}

export const CHARACTERS = {
  char: direct(1, (m, _depth, code) => {
    const codePoint = asReal(m, code);
    if (Number.isInteger(codePoint) && isScalar(codePoint)) return Char.of(codePoint);
    return m.fail("InvalidChar", `${codePoint} is not a Unicode scalar value`);
  }),
  code_point: direct(1, (m, _depth, char) => asCodePoint(m, char)),
  is_letter: asFunction(testOf(/[\p{L}\p{M}]/u)),
  is_digit: asFunction(testOf(/[0-9]/)),
  is_space: asFunction(isSpace),
};
