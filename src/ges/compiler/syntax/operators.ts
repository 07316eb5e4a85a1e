/** Parses expressions down to their operands: choices, infix operators, `is` and `as`, prefixes and powers. */
import type { OpcodeName } from "../../format/opcodes.js";
import { floatScalar, integerScalar } from "../scalars.js";
import type { Cursor } from "./cursor.js";
import type { Token } from "./lexer.js";
import { extensionName, operand, parenthesized, startsOperand, suffixes, unlabeled } from "./operands.js";
import { opensSuffix } from "./selectors.js";
import type { Expression, TypeName } from "./tree.js";
import { typeName } from "./types.js";
import { FUNCTION_WORDS, MATH_CONSTANTS, PREFIX_FUNCTIONS } from "./words.js";

/** How tightly operators bind, loosest first. */
export const enum Level {
  Implication,
  Default,
  Union,
  Intersection,
  Zip,
  Or,
  Xor,
  And,
  Equality,
  Membership,
  Type,
  Relation,
  Sum,
  Product,
}

/** An operator without an opcode has a phrase of its own, which `phrase` parses. */
const INFIX = new Map<string, readonly [Level, OpcodeName?]>([
  ["->", [Level.Implication]],
  ["default", [Level.Default, "Default"]],
  ["|", [Level.Union, "Union"]],
  ["&", [Level.Intersection, "Intersect"]],
  ["zip", [Level.Zip, "Zip"]],
  ["or", [Level.Or, "Or"]],
  ["xor", [Level.Xor, "Xor"]],
  ["and", [Level.And, "And"]],
  ["=", [Level.Equality, "Equal"]],
  ["<>", [Level.Equality, "NotEqual"]],
  ...["in", "∉", "has", "starts", "ends"].map((word) => [word, [Level.Membership]] as const),
  ["is", [Level.Type]],
  ["as", [Level.Type]],
  ["<", [Level.Relation, "Less"]],
  [">", [Level.Relation, "Greater"]],
  ["<=", [Level.Relation, "LessOrEqual"]],
  [">=", [Level.Relation, "GreaterOrEqual"]],
  ["+", [Level.Sum, "Add"]],
  ["-", [Level.Sum, "Subtract"]],
  ["*", [Level.Product, "Multiply"]],
  ["/", [Level.Product, "Divide"]],
  ["div", [Level.Product, "IntegerDivide"]],
  ["mod", [Level.Product, "Modulo"]],
  ["rem", [Level.Product, "Remainder"]],
]);

const PREFIX = new Map<string, OpcodeName>([
  ["-", "Negate"],
  ["not", "Not"],
  ["empty", "IsEmpty"],
  ["parse", "ParseLiteral"],
]);

const ROOT_SIGNS = new Map([
  ["√", "sqrt"],
  ["∛", "cbrt"],
]);
const ROOT_EXPONENTS = new Map([
  ["sqrt", 1 / 2],
  ["cbrt", 1 / 3],
]);
const SUPERSCRIPTS = new Map([
  ["²", 2n],
  ["³", 3n],
]);
const NUMBER_TESTS = new Map<string, OpcodeName>([
  ["numeric", "CheckNumeric"],
  ["integer", "CheckInteger"],
  ["fractional", "CheckFractional"],
]);

export function expression(p: Cursor): Expression {
  const { start } = p.token;
  const conditionFirst = p.is("when");
  let value = conditionFirst ? undefined : binary(p);
  if (value && (!p.is("when") || p.mayStartStatement())) return value;
  const branches = [];
  do {
    if (!conditionFirst) value ??= binary(p);
    p.expect("when");
    const condition = p.within({ inCondition: conditionFirst }, () => binary(p));
    if (conditionFirst) p.expectWord("then");
    branches.push({ condition, value: value ?? p.within({}, () => binary(p)) });
    value = undefined;
  } while (anotherBranch(p));
  p.expect("otherwise", "',' and another branch, or 'otherwise',");
  return p.node(start, { kind: "choice", branches, otherwise: binary(p) });
}

function anotherBranch(p: Cursor): boolean {
  if (!p.accept(",") || p.is("otherwise")) return false;
  p.accept("or");
  return true;
}

/** An expression whose operators all bind at least as tightly as `floor`. */
export function binary(p: Cursor, floor = Level.Implication): Expression {
  const { start } = p.token;
  let left = unary(p);
  if (multipliesImplicitly(p, left)) left = p.operation(start, "Multiply", [left, unary(p)]);
  // After `x as :Number` or `x has value`, a tighter operator has nothing to bind to.
  let ceiling = Level.Product;
  for (let found = INFIX.get(p.token.kind); found && !endsHere(p); found = INFIX.get(p.token.kind)) {
    const [level, opcode] = found;
    if (level < floor || level > ceiling) break;
    const { kind } = p.next();
    left = opcode ? p.operation(start, opcode, [left, binary(p, level + 1)]) : phrase(p, kind, start, left);
    ceiling = level;
  }
  return left;
}

/** Whether the operator at hand belongs to what follows the expression. */
function endsHere(p: Cursor): boolean {
  const { kind } = p.token;
  return kind === "-" || kind === "is" ? p.mayStartStatement() : kind === "and" && endsLoopSource(p);
}

export function endsLoopSource(p: Cursor): boolean {
  return p.surroundings.inLoopSource === true && startsLoopClause(p);
}

/** Whether `and`, names, and `in` or `from` come next. */
export function startsLoopClause(p: Cursor): boolean {
  if (!p.is("and")) return false;
  let ahead = 1;
  while (p.is("<name>", ahead) && p.is(",", ahead + 1)) ahead += 2;
  return p.is("<name>", ahead) && (p.is("in", ahead + 1) || p.isWord("from", ahead + 1));
}

/** Such as `2x` and `-2pi`. */
function multipliesImplicitly({ previous, token }: Cursor, left: Expression): boolean {
  if (previous.kind !== "<number>" || previous.end !== token.start || !/[0-9]$/.test(previous.text)) return false;
  const number = left.kind === "operation" && left.opcode === "Negate" ? left.operands[0]! : left;
  return number.kind === "literal" && (token.kind === "<name>" || MATH_CONSTANTS.has(token.kind));
}

function phrase(p: Cursor, word: string, start: number, left: Expression): Expression {
  const infix = (opcode: OpcodeName): Expression => p.operation(start, opcode, [left, binary(p, Level.Type)]);
  switch (word) {
    case "->":
      return p.operation(start, "Implies", [left, p.nested(binary)]);
    case "as":
      return p.node(start, { kind: "cast", value: left, type: typeOrNothing(p) });
    case "is":
      return p.accept("not") ? p.operation(start, "Not", [test(p, start, left)]) : test(p, start, left);
    case "has":
      p.expectWord("value");
      return p.operation(start, "HasValue", [left]);
    case "∉":
      return p.operation(start, "Not", [infix("Contains")]);
    case "in":
      return infix(p.is("of", 1) && p.acceptWord("values") && p.accept("of") ? "ContainsValue" : "Contains");
    default:
      p.expect("with");
      return infix(word === "starts" ? "StartsWith" : "EndsWith");
  }
}

function typeOrNothing(p: Cursor): TypeName {
  if (!p.is("nothing")) return typeName(p);
  const { start, end } = p.next();
  return { text: "Nothing", unit: undefined, start, end };
}

/** What follows `is` or `is not`. */
function test(p: Cursor, start: number, value: Expression): Expression {
  const compare = (opcode: OpcodeName): Expression => p.operation(start, opcode, [value, binary(p, Level.Sum)]);
  const { kind, text } = p.token;
  if (kind === "<:Name>" || kind === "nothing") return p.node(start, { kind: "is", value, type: typeOrNothing(p) });
  if (kind === "<:name>" && p.is(".", 1)) {
    return p.node(start, { kind: "extension", name: extensionName(p), args: [unlabeled(value)], sugar: true });
  }
  if (p.accept("empty")) return p.operation(start, "IsEmpty", [value]);
  if (kind === "<name>" ? startsBound(p) : kind !== "numeric") {
    const bound = binary(p, Level.Sum);
    const inclusive = (p.isWord("less", 1) || p.isWord("more", 1)) && p.accept("or");
    const opcode = !inclusive ? "Equal" : p.next().text === "less" ? "LessOrEqual" : "GreaterOrEqual";
    return p.operation(start, opcode, [value, bound]);
  }
  const name = p.next();
  if (NUMBER_TESTS.has(text)) return p.operation(start, NUMBER_TESTS.get(text)!, [value]);
  if (text === "at") return compare(p.expectWord("least", "most") === "least" ? "GreaterOrEqual" : "LessOrEqual");
  if (text === "less" || text === "more") {
    p.expectWord("than");
    return compare(text === "less" ? "Less" : "Greater");
  }
  if (text !== "between") return p.node(start, { kind: "call", name, args: [unlabeled(value)], sugar: true });
  const low = binary(p, Level.Sum);
  p.expect("and");
  return p.node(start, { kind: "between", value, low, high: binary(p, Level.Sum) });
}

/** Whether the name after `is` starts a value, as in `hp is floor x or less`, and so names no predicate. */
function startsBound(p: Cursor): boolean {
  const { text } = p.token;
  const next = p.peek();
  if (next.kind === ".") return true;
  return FUNCTION_WORDS.has(text) && !next.startsLine && (next.kind === "of" || startsArgument(p, text, next));
}

export function unary(p: Cursor): Expression {
  return p.nested(prefixed);
}

function prefixed(p: Cursor): Expression {
  const { kind, start } = p.token;
  const opcode = PREFIX.get(kind);
  if (opcode) {
    p.next();
    return p.operation(start, opcode, [unary(p)]);
  }
  const name = prefixFunction(p);
  if (name === undefined) return power(p, start, operand(p));
  const argument = p.is("(") ? parenthesizedArgument(p, name) : unary(p);
  const exponent = ROOT_EXPONENTS.get(name);
  const operands = exponent ? [argument, p.literal(start, floatScalar(exponent))] : [argument];
  return p.operation(start, PREFIX_FUNCTIONS.get(name)!, operands);
}

/** Takes the words of a prefix function, if one comes next. */
function prefixFunction(p: Cursor): string | undefined {
  const { kind, text } = p.token;
  if (ROOT_SIGNS.has(kind)) return ROOT_SIGNS.get(p.next().kind);
  if (kind !== "<name>") return undefined;
  if ((text === "round" && p.isWord("half", 1)) || (text === "wrap" && p.isWord("degree", 1))) {
    const words = `${p.next().text} ${p.next().text}`;
    return text === "wrap" ? words : `${words} ${p.expectWord("even", "up", "down")}`;
  }
  return PREFIX_FUNCTIONS.has(text) && startsArgument(p, text, p.peek()) ? p.next().text : undefined;
}

/** Where `floor` is also a variable, `floor - 1` and `floor[1]` mean the variable. */
function startsArgument(p: Cursor, name: string, token: Token): boolean {
  if (!p.reusedWords.has(name)) return startsOperand(token);
  return token.kind === "(" || token.kind === "<number>";
}

/** The parentheses of `abs(x)` belong to the call, and those of `abs (x).y` to the operand. */
function parenthesizedArgument(p: Cursor, name: string): Expression {
  const { start } = p.token;
  const inner = p.bracketed("(", () => expression(p));
  if (p.is("^") || SUPERSCRIPTS.has(p.token.kind)) {
    p.fail("It is unclear what this power applies to", p.token, `write (${name}(x)) ^ 2 or ${name}(x ^ 2)`);
  }
  return p.is(".") || opensSuffix(p) ? suffixes(p, start, parenthesized(p, inner)) : inner;
}

function power(p: Cursor, start: number, base: Expression): Expression {
  if (p.accept("^")) return p.operation(start, "Power", [base, unary(p)]);
  const exponent = SUPERSCRIPTS.get(p.token.kind);
  if (exponent === undefined) return base;
  return p.operation(start, "Power", [base, p.literal(p.next().start, integerScalar(exponent))]);
}
