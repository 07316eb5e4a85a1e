/** The code for the commonest operands of each opcode. Any others go to the operation that the interpreter calls. */
import type { Instruction } from "../format/model.js";
import { FLAG_BITS, IteratorMode, type OpcodeName, TypeKind } from "../format/opcodes.js";
import type { Action } from "../interpreter/routine.js";
import type { MemberSite } from "../runtime/access.js";
import { Cursor, iterate } from "../runtime/cursors.js";
import { meter } from "../runtime/limits.js";
import { SAFE_BOUND } from "../runtime/numbers.js";
import { isShortText } from "../runtime/text.js";
import { MapValue, Range, Tag, type Value } from "../runtime/values.js";
import type { Fact } from "./analysis.js";

/** An operand. Its code has no effects, so it may be repeated. */
export interface Term {
  readonly code: string;
  readonly fact: Fact;
}

/** The result is `value` if all the tests hold. Both may use the variable `t`. */
export interface Shortcut {
  readonly tests: readonly string[];
  readonly value: string;
}

export interface Context {
  readonly action: Action;
  /** The name under which generated code sees something. Nothing but numbers is ever written into it. */
  name(value: unknown): string;
  /** Must wrap any expression that can throw. */
  blame(expression: string): string;
}

type Writer = (context: Context, a: Term, b: Term, c: Term) => Shortcut | undefined;

export function literalOf({ fact }: Term): Value | undefined {
  return typeof fact === "object" ? fact.value : undefined;
}

/** A test that is known to hold is "true", and one known to fail "false". */
function isType(type: "number" | "string" | "boolean", term: Term): string {
  return typeof term.fact === "object" ? `${typeof term.fact.value === type}` : `typeof ${term.code}==="${type}"`;
}

function numbers(...terms: Term[]): string[] {
  return terms.map((term) => isType("number", term));
}

function int32s(...terms: Term[]): string[] {
  return terms.flatMap((term) => {
    const literal = literalOf(term);
    if (literal !== undefined) return `${typeof literal === "number" && (literal | 0) === literal}`;
    return [isType("number", term), `(${term.code}|0)===${term.code}`];
  });
}

/** A result on doubles needs no further care while it is a safe number. Adding zero turns -0 into 0. */
function safely(tests: readonly string[], expression: string, mayBeMinusZero = true): Shortcut {
  return {
    tests: [...tests, `(t=${expression})<${SAFE_BOUND}`, `t>-${SAFE_BOUND}`],
    value: mayBeMinusZero ? "t+0" : "t",
  };
}

const arithmetic =
  (operator: string): Writer =>
  (_, a, b) =>
    safely(numbers(a, b), a.code + operator + b.code, operator === "*" || operator === "/");

const comparison =
  (operator: string): Writer =>
  (_, a, b) => ({ tests: numbers(a, b), value: a.code + operator + b.code });

const mathFunction =
  (name: keyof Math & string): Writer =>
  (_, a) =>
    safely(numbers(a), `Math.${name}(${a.code})`);

const logic =
  (operator: string): Writer =>
  (_, a, b) => ({ tests: [isType("boolean", a), isType("boolean", b)], value: a.code + operator + b.code });

/** The engine's remainder is quick only for 32 bits, so larger integers divide as `naturalRemainder` does. */
const remainder: Writer = (_, { code: a }, b) => ({
  tests: [`Number.isSafeInteger(${a})`, ...int32s(b), `${a}>=0`, `${b.code}>0`],
  value: `((${a}|0)===${a}?(${a}|0)%(${b.code}|0):${a}-Math.floor(${a}/${b.code})*${b.code})|0`,
});

function equality(operator: string): Writer {
  return ({ name }, a, b) => {
    const [known, other] = literalOf(a) === undefined ? [b, a] : [a, b];
    const literal = literalOf(known);
    if (literal instanceof Tag && isShortText(literal.name)) {
      return {
        tests: [`${other.code} instanceof ${name(Tag)}`],
        value: `${other.code}.name${operator}${name(literal.name)}`,
      };
    }
    const isText = typeof literal === "string" && isShortText(literal);
    return { tests: isText ? [isType("string", other)] : int32s(a, b), value: a.code + operator + b.code };
  };
}

const ofList = (list: Term, value: string, ...tests: string[]): Shortcut => ({
  tests: [`Array.isArray(${list.code})`, ...tests],
  value,
});

const itemAt = (list: Term, position: string, ...tests: string[]): Shortcut =>
  ofList(list, `${list.code}[${position}-1]`, ...tests, `${position}>0`, `${position}<=${list.code}.length`);

const addKeyed: Writer = ({ blame }, builder, key, value) => ({
  tests: [`${builder.fact === "keyedBuilder"}`],
  value: blame(`${builder.code}.add(${key.code},${value.code})`),
});

const iteration: Writer = (context, source) => {
  if ((instructionOf(context).unitAndFlags & FLAG_BITS) !== IteratorMode.Normal) return undefined;
  const cursor = (fields: string): string => `new ${context.name(Cursor)}(${fields})`;
  const literal = literalOf(source);
  if (!(literal instanceof Range)) return ofList(source, cursor(`${source.code}.length,${source.code},0,0,null,true`));
  const { end, from, step, feed } = iterate(literal)!;
  return feed ? undefined : { tests: [], value: cursor(`${end},null,${from},${step},null,false`) };
};

const instructionOf = ({ action }: Context): Instruction => action.detail as Instruction;

export const SHORTCUTS: Partial<Record<OpcodeName, Writer>> = {
  Move: (_, a) => ({ tests: [], value: a.code }),
  CastNumeric: (_, a) => ({ tests: numbers(a), value: a.code }),
  Cast: (context, a) =>
    instructionOf(context).w2 === TypeKind.Text ? { tests: [isType("string", a)], value: a.code } : undefined,
  CheckType: (context, a) =>
    instructionOf(context).w2 === TypeKind.List ? { tests: [], value: `Array.isArray(${a.code})` } : undefined,

  Add(context, a, b) {
    if (typeof literalOf(a) !== "string" && typeof literalOf(b) !== "string") return arithmetic("+")(context, a, b, b);
    const fits = `${a.code}.length+${b.code}.length<=${Math.min(meter.limits.maxTextLength, SAFE_BOUND)}`;
    return { tests: [isType("string", a), isType("string", b), fits], value: `${a.code}+${b.code}` };
  },
  Subtract: arithmetic("-"),
  Multiply: arithmetic("*"),
  Divide: arithmetic("/"),
  IntegerDivide: (_, a, b) => safely(numbers(a, b), `Math.floor(${a.code}/${b.code})`),
  Modulo: remainder,
  Remainder: remainder,
  Power(_, a, b) {
    if (literalOf(b) === 0.5) return safely(numbers(a), `Math.sqrt(${a.code})`);
    return literalOf(b) === 2 ? safely(numbers(a), `${a.code}*${a.code}`) : undefined;
  },
  Negate: (_, a) => safely(numbers(a), `0-${a.code}`, false),
  Min: (_, a, b) => ({ tests: numbers(a, b), value: `${a.code}>${b.code}?${b.code}:${a.code}` }),
  Max: (_, a, b) => ({ tests: numbers(a, b), value: `${a.code}<${b.code}?${b.code}:${a.code}` }),
  Clamp: (_, x, low, high) => ({
    tests: [...numbers(x, low, high), `${low.code}<=${high.code}`],
    value: `${x.code}<${low.code}?${low.code}:${x.code}>${high.code}?${high.code}:${x.code}`,
  }),
  Abs: mathFunction("abs"),
  Floor: mathFunction("floor"),
  Ceil: mathFunction("ceil"),
  Truncate: mathFunction("trunc"),
  Sin: mathFunction("sin"),
  Cos: mathFunction("cos"),
  Exp: mathFunction("exp"),
  LogN: mathFunction("log"),

  Less: comparison("<"),
  Greater: comparison(">"),
  LessOrEqual: comparison("<="),
  GreaterOrEqual: comparison(">="),
  Equal: equality("==="),
  NotEqual: equality("!=="),
  And: logic("&&"),
  Or: logic("||"),
  Not: (_, a) => ({ tests: [isType("boolean", a)], value: `!${a.code}` }),

  CreateList: (_, items) => ({ tests: [], value: items.code }),
  CreateMap: ({ action, name }, values) => ({
    tests: [],
    value: `new ${name(MapValue)}(${name(action.detail)},${values.code},undefined)`,
  }),
  CreateRecordValue: ({ action, name }, map) => ({
    tests: [`${map.fact === "map"}`],
    value: `new ${name(MapValue)}(${map.code}.shape,${map.code}.values,${name(action.detail)})`,
  }),
  /** Only a map has a `shape`. The one that the interpreter saw here last is most likely to come again. */
  MemberAccess({ action, name }, object) {
    const site = action.detail as MemberSite;
    const [shape, position] = site.shape
      ? [name(site.shape), site.position]
      : [`${name(site)}.shape`, `${name(site)}.position`];
    return {
      tests: [`${object.code}!==null`, `${object.code}.shape===${shape}`],
      value: `${object.code}.values[${position}]`,
    };
  },
  IndexAccess: (context, list) => itemAt(list, `${instructionOf(context).w1}`),
  PropertyAccess: (_, position, list) => itemAt(list, position.code, ...int32s(position)),
  First: (_, list) => itemAt(list, "1"),
  Count: (_, list) => ofList(list, `${list.code}.length`),
  IteratorCreate: iteration,
  IteratorCreateOrJump: iteration,
  MapBuilderAdd: addKeyed,
  GroupBuilderAdd: addKeyed,
  DistinctBuilderAdd: addKeyed,
  OrderBuilderAdd: addKeyed,
  ListBuilderAdd: (_, builder, item) => ({
    tests: [`${builder.fact === "listBuilder"}`, `(t=${builder.code}.items).length<${builder.code}.room`],
    value: `t.push(${item.code})`,
  }),
};
