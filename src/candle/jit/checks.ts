/** Tests of a register's type. */
import type { Expected } from "../runtime/host/fast-path.js";
import { Types } from "../runtime/values/type-sets.js";
import { narrow, ofMark } from "./facts.js";
import type { BlockWriter } from "./writer.js";

/** The field that only one kind of object has. */
const MARKS: Record<number, string> = {
  [Types.Array]: "length",
  [Types.Map]: "size",
  [Types.String]: "scalars",
  [Types.Error]: "errorType",
  [Types.Buffer]: "bytes",
  [Types.Char]: "codePoint",
  [Types.Closure]: "isClosure",
  [Types.Function]: "captures",
  [Types.Function | Types.Closure]: "fn",
};

export function typesOfExpected(expected: Expected): number {
  return typeof expected === "string" ? Types.Native : expected;
}

/** A condition that holds unless the register is as expected, or undefined if it is known to be. */
export function mismatch(w: BlockWriter, register: number, expected: Expected): string | undefined {
  const fact = w.fact(register);
  if (typeof expected === "string" ? fact.mark === expected : w.is(register, expected)) return undefined;
  const code = w.readObject(register);
  if (expected === Types.Number) return `typeof ${code}!=="number"`;
  if (expected === Types.Bool) return `${code}!==true&&${code}!==false`;
  if (expected === Types.Null) return `${code}!==null`;
  const mark = typeof expected === "string" ? expected : MARKS[expected];
  return `${fact.types & Types.Null ? `${code}===null||` : ""}${code}.${mark}===undefined`;
}

/** Leaves for the interpreter unless the register is as expected. Gives its code, fit to be followed by a dot. */
export function expect(w: BlockWriter, register: number, expected: Expected): string {
  const test = mismatch(w, register, expected);
  const code = w.readObject(register);
  if (test === undefined) return code;
  // The code that follows is likely to want the field that it has just looked for.
  const field = `${code}.${expected}`;
  w.guard(typeof expected === "string" ? test.replace(field, `(${w.unpackInto(register)}=${field})`) : test);
  w.learn(register, typeof expected === "string" ? ofMark(expected) : narrow(w.fact(register), expected));
  return code;
}
