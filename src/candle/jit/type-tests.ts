/**
 * Code for `type` and `obj_type`, and what a branch on their result shows. A compiler for a dynamic language tests a
 * value's type and then uses it, and with this the test takes the place of the guard.
 */
import { Types } from "../runtime/values/type-sets.js";
import { BOOL, type Fact, narrow, ofConstant, ofRange } from "./facts.js";
import type { BlockWriter, Emitters } from "./writer.js";

/** The types that give each result of `obj_type`, and each result of `type`. */
const BY_KIND = [Types.Array, Types.Map, Types.String, Types.Error, Types.Buffer, Types.Closure, Types.Native];
const OBJECTS = BY_KIND.reduce((all, kind) => all | kind, 0);
const BY_TYPE = [
  Types.Null,
  Types.Number,
  Types.Number | Types.ApiVersion,
  Types.Bool,
  Types.Char,
  Types.Module,
  Types.Function,
  OBJECTS,
];

/** `register` holds a tag or a Bool that depends on the type of `subject`. */
export interface TypeTest {
  readonly register: number;
  readonly subject: number;
  /** For each value of the register, the types that the subject can then have. False counts as 0, and true as 1. */
  readonly outcomes: readonly number[];
}

function note(w: BlockWriter, register: number, subject: number, outcomes: readonly number[]): void {
  const isKept = register !== subject && !w.scope.fn.dropsWritesTo(register) && !w.scope.fn.dropsWritesTo(subject);
  if (isKept) w.state.tests = [...(w.state.tests ?? []).slice(-MAX_TESTS), { register, subject, outcomes }];
}

/** About this many type tests are remembered, and older ones are forgotten. */
const MAX_TESTS = 8;

function writeTag(w: BlockWriter, d: number, a: number, code: string, outcomes: readonly number[]): void {
  const possible = [...outcomes.keys()].filter((tag) => outcomes[tag]! & w.fact(a).types);
  w.write(d, code, possible.length === 1 ? ofConstant(possible[0]!) : ofRange(0, outcomes.length - 1, true));
  note(w, d, a, outcomes);
}

/** Writes a comparison. `holds` is the same comparison, for when one operand is a tag and the other a constant. */
export function writeComparison(
  w: BlockWriter,
  d: number,
  a: number,
  b: number,
  code: string,
  holds: (a: number, b: number) => boolean,
): void {
  const [variable, constant] = w.fact(a).constant === undefined ? [a, w.fact(b).constant] : [b, w.fact(a).constant];
  const tag = w.is(variable, Types.Number) && w.state.tests?.find(({ register }) => register === variable);
  if (!tag || typeof constant !== "number") {
    w.write(d, code, BOOL);
    return;
  }
  const outcomes = [0, 0];
  for (const [value, types] of tag.outcomes.entries()) {
    outcomes[Number(variable === a ? holds(value, constant) : holds(constant, value))]! |= types;
  }
  w.write(d, code, BOOL);
  note(w, d, tag.subject, outcomes);
}

/** Follows a Not of a test's result. */
export function negateTest(w: BlockWriter, d: number, { subject, outcomes }: TypeTest): void {
  note(w, d, subject, outcomes.toReversed());
}

/** Narrows the subject, of which `before` was known, for the edge on which the test's result is `flag`. */
export function learnFromTest(w: BlockWriter, { subject, outcomes }: TypeTest, before: Fact, flag: boolean): void {
  const types = outcomes[Number(flag)]! & (w.unit.context.mayHoldApiVersion ? Types.Any : ~Types.ApiVersion);
  // An edge that the subject's known types rule out is never taken, so anything holds on it.
  w.learn(subject, before.types & types ? narrow(before, types) : before);
}

export const TYPE_EMITTERS: Emitters = {
  Type(w, d: number, a: number) {
    const x = w.read(a);
    const ofNumber = `(${x}&255)===${x}?1:2`;
    const code = w.fact(a).types & Types.Number ? `typeof ${x}==="number"?${ofNumber}:typeTag(${x})` : `typeTag(${x})`;
    writeTag(w, d, a, w.is(a, Types.Number) ? ofNumber : code, BY_TYPE);
  },
  ObjectType(w, d: number, a: number) {
    w.guard(`(t=kindTag(${w.read(a)}))<0`);
    w.narrow(a, OBJECTS);
    writeTag(w, d, a, "t", BY_KIND);
  },
};
