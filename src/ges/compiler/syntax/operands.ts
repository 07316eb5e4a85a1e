/** Parses what operators apply to: literals, names, calls, and the phrases that start with a word of their own. */
import { UNLABELED } from "../../format/names.js";
import { SeriesKind } from "../../format/opcodes.js";
import { FALSE, floatScalar, NOTHING, numberScalar, type Scalar, TRUE, textScalar } from "../scalars.js";
import { bracketLiteral, messageOrHandler, messageToSend, typedValue } from "./constructors.js";
import { type Cursor, MAX_NESTING } from "./cursor.js";
import type { Token } from "./lexer.js";
import { binary, endsLoopSource, expression, Level, unary } from "./operators.js";
import { opensSuffix, selectorChain, smallCount, startsSelector } from "./selectors.js";
import type { Argument, Expression, Send } from "./tree.js";
import { GEOMETRY_FUNCTIONS, KEYWORDS, MATH_CONSTANTS, SELECTORS } from "./words.js";

const WORD_LITERALS = new Map<string, Scalar>([
  ["true", TRUE],
  ["false", FALSE],
  ["nothing", NOTHING],
  ...Array.from(MATH_CONSTANTS, ([name, value]) => [name, floatScalar(value)] as const),
]);

const OPERAND_STARTS = new Set([
  ..."<name> <Name> <:name> <:Name> <#> <$> <number> <text> ( [ - √ ∛ not empty parse random clamp".split(" "),
  ...WORD_LITERALS.keys(),
]);

/** The keywords that may be labels of arguments. */
const LABEL_KINDS = new Set(["<name>", "to", "nothing", ...MATH_CONSTANTS.keys()]);

/** These namespaces once held what are now functions of the language. */
const RETIRED_NAMESPACES = new Set(["integer", "degree"]);

export function startsOperand({ kind }: Token): boolean {
  return OPERAND_STARTS.has(kind);
}

export function operand(p: Cursor): Expression {
  const { kind, start } = p.token;
  if (kind === "<:name>") return extensionCall(p);
  if (kind === "clamp") return clamp(p);
  return (kind === "<name>" ? builtInPhrase(p) : undefined) ?? suffixes(p, start, primary(p));
}

/** Members, lookups and selectors. */
export function suffixes(p: Cursor, start: number, target: Expression): Expression {
  let result = target;
  for (;;) {
    if (p.accept(".")) {
      const member = KEYWORDS.includes(p.token.kind) ? p.next() : p.name("the name of a member");
      result = p.operation(start, "MemberAccess", [result], [member.text]);
    } else if (opensSuffix(p)) result = selectorChain(p, start, result);
    else return result;
  }
}

/** Counts a pair of parentheses as a level of the expression in them. */
export function parenthesized(p: Cursor, inner: Expression): Expression {
  if (++inner.depth > MAX_NESTING) p.tooDeep("expression", inner);
  return inner;
}

function primary(p: Cursor): Expression {
  const { token } = p;
  const { kind, start } = token;
  switch (kind) {
    case "<name>":
      return named(p);
    case "<number>":
      return p.literal(p.next().start, numberScalar(token.text), token.text.includes("."));
    case "<text>":
    case "<#>":
      return p.literal(p.next().start, textScalar(kind === "<#>" ? "Tag" : "Text", token.text));
    case "<$>":
      return p.node(start, { kind: "constant", name: p.next().text }, 0);
    case "<Name>":
      return messageOrHandler(p);
    case "<:Name>":
      return typedValue(p);
    case "(":
      return parenthesized(
        p,
        p.bracketed("(", () => expression(p)),
      );
    case "[":
      return bracketLiteral(p);
    case "is":
      return nullaryTest(p);
    case "random":
      return random(p);
    case "emit":
    case "publish":
      return p.node(start, { kind: "send", send: send(p, unary) });
    default:
      return WORD_LITERALS.has(kind) ? p.literal(p.next().start, WORD_LITERALS.get(kind)!) : p.expected("a value");
  }
}

function named(p: Cursor): Expression {
  const { start } = p.token;
  if (p.isWord("from") && startsOperand(p.peek())) return range(p, "CreateRange");
  if (p.isWord("roll") && p.isWord("dice", 1)) return diceRoll(p);
  const name = p.next();
  if (!p.continuesWith("(")) return p.node(start, { kind: "name", name: name.text }, 0);
  return p.node(start, { kind: "call", name, args: argumentList(p), sugar: false });
}

/** A geometry function, `min of`, `max of` or `series`, if one comes next. */
function builtInPhrase(p: Cursor): Expression | undefined {
  const { text, start } = p.token;
  const second = p.peek();
  if (second.kind === "(") return GEOMETRY_FUNCTIONS.has(text) && !second.startsLine ? geometry(p, text) : undefined;
  if (second.kind === "of" && (text === "min" || text === "max")) {
    p.next();
    return p.node(start, { kind: "extreme", opcode: text === "min" ? "Min" : "Max", operands: ofList(p) });
  }
  if (second.kind !== "<name>") return undefined;
  if (text === "series" && (second.text === "fibonacci" || second.text === "factorial")) {
    p.next();
    const series = p.next().text === "fibonacci" ? SeriesKind.Fibonacci : SeriesKind.Factorial;
    return suffixes(p, start, p.operation(start, "CreateSeries", [], [series]));
  }
  const words = p.is("(", 2) ? `${text} ${second.text}` : "";
  return GEOMETRY_FUNCTIONS.has(words) ? geometry(p, words) : undefined;
}

function geometry(p: Cursor, name: string): Expression {
  const { start } = p.token;
  while (!p.is("(")) p.next();
  const operands = p.bracketed("(", () => (p.is(")") ? [] : p.separated(() => expression(p))));
  const byArity = GEOMETRY_FUNCTIONS.get(name)!;
  const opcode = byArity[operands.length];
  if (opcode) return suffixes(p, start, p.operation(start, opcode, operands));
  const message = `'${name}' takes ${Object.keys(byArity).join(" or ")} arguments, not ${operands.length}`;
  p.faults.add("compile.invalidArity", message, p.document, p.since(start), { symbol: name });
  return p.node(start, { kind: "list", items: operands });
}

/** `of a and b and c`. */
function ofList(p: Cursor): Expression[] {
  p.expect("of");
  const operands = [binary(p, Level.Equality)];
  while (!endsLoopSource(p) && p.accept("and")) operands.push(binary(p, Level.Equality));
  return operands;
}

/** `between low and high`. */
export function bounds(p: Cursor): [low: Expression, high: Expression] {
  p.expectWord("between");
  const low = binary(p, Level.Equality);
  p.expect("and");
  return [low, binary(p, Level.Equality)];
}

function clamp(p: Cursor): Expression {
  const { start } = p.next();
  return p.operation(start, "Clamp", [unary(p), ...bounds(p)]);
}

/** `low to high`. */
function ends(p: Cursor, high = (): Expression => binary(p, Level.Sum)): Expression[] {
  const low = binary(p, Level.Sum);
  p.expect("to");
  return [low, high()];
}

/** `from low to high step size`, as a value or as the source of a loop. */
export function range(p: Cursor, opcode: "CreateRange" | "CreateRangeIterator"): Expression {
  const { start } = p.next();
  // A selector makes no sense on a number, so in `from 1 to 32[:shuffle]` it is left for the range.
  const endsInSelector = (): boolean =>
    opcode === "CreateRange" && p.is("<number>") && p.is("[", 1) && startsSelector(p, 2);
  const operands = ends(p, () => (endsInSelector() ? primary(p) : binary(p, Level.Sum)));
  if (p.mayStartStatement() || !p.acceptWord("step")) return p.operation(start, opcode, operands);
  return p.operation(start, `${opcode}WithStep`, [...operands, endsInSelector() ? primary(p) : expression(p)]);
}

function random(p: Cursor): Expression {
  const { start } = p.next();
  if (p.accept("with")) {
    const seed = p.within({ linesMatter: true }, () => expression(p));
    return p.node(start, { kind: "seeded", seed, body: expression(p) });
  }
  p.acceptWord("from");
  return p.operation(start, "RandomTake", ends(p));
}

function diceRoll(p: Cursor): Expression {
  const { start } = p.next();
  p.next();
  const count = smallCount(p, "number of dice");
  // The lexer reads the `d6` of `2d6` as one name.
  const joined = p.is("<name>") && /^d[0-9]+$/.test(p.token.text);
  if (!joined && !p.acceptWord("d")) p.expected("'d' and the number of sides, as in 2d6,");
  const written = joined ? { ...p.token, kind: "<number>", text: p.token.text.slice(1) } : p.token;
  const sides = smallCount(p, "number of sides", written);
  return p.operation(start, "CreateDice", [], [count, sides]);
}

function nullaryTest(p: Cursor): Expression {
  const { start } = p.next();
  const negated = p.accept("not");
  const call = p.node(start, { kind: "call", name: p.name("the name of a predicate"), args: [], sugar: true });
  return negated ? p.operation(start, "Not", [call]) : call;
}

/** `emit` or `publish` and what follows. `part` parses each tag, and a message that is not written out. */
export function send(p: Cursor, part: (p: Cursor) => Expression): Send {
  const verb = p.next().kind === "emit" ? "Emit" : "Publish";
  const delay = p.acceptWord("after") ? expression(p) : undefined;
  const each = delay ? unary : part;
  const message = p.is("<Name>") ? messageToSend(p) : each(p);
  return { verb, delay, message, tags: p.accept("with") ? p.separated(() => each(p)) : [] };
}

export function unlabeled(value: Expression): Argument {
  return { label: UNLABELED, value, start: value.start, end: value.end };
}

function startsLabel(p: Cursor): boolean {
  return p.is(":", 1) && LABEL_KINDS.has(p.token.kind);
}

function argument(p: Cursor): Argument {
  if (!startsLabel(p)) {
    if (p.is(":", 1) && KEYWORDS.includes(p.token.kind)) p.name("a label");
    return unlabeled(expression(p));
  }
  const { text, start } = p.next();
  p.next();
  return { label: text, value: expression(p), start, end: p.previous.end };
}

/** One or more arguments. The comma may be left out before a label. */
function argumentsInside(p: Cursor): Argument[] {
  const args = [argument(p)];
  while (p.accept(",") || startsLabel(p)) args.push(argument(p));
  return args;
}

export function argumentList(p: Cursor): Argument[] {
  return p.bracketed("(", () => (p.is(")") ? [] : argumentsInside(p)));
}

/** Takes `:namespace.name`, and gives it without the colon. */
export function extensionName(p: Cursor): string {
  const [space, dot, name] = [p.token, p.peek(1), p.peek(2)];
  if (dot.kind !== ".") {
    const hint = SELECTORS.includes(space.text)
      ? `a selector stands in square brackets, as in items[:${space.text}]`
      : `a tag is written #${space.text}, and an extension :${space.text}.name`;
    p.expected("a value", hint);
  }
  p.next();
  p.next();
  p.name("the name of an extension function");
  if (space.end !== dot.start || dot.end !== name.start || name.text.includes("_")) {
    p.fail("An extension is written :namespace.name, without spaces or '_'", p.since(space.start));
  }
  if (RETIRED_NAMESPACES.has(space.text)) {
    p.fail(`The namespace :${space.text} is reserved`, space, "functions such as floor are written without one");
  }
  return `${space.text}.${name.text}`;
}

function extensionCall(p: Cursor): Expression {
  const { start } = p.token;
  const name = extensionName(p);
  const call = (args: Argument[]): Expression => p.node(start, { kind: "extension", name, args, sugar: false });
  if (p.is("(")) return suffixes(p, start, call(argumentList(p)));
  if (p.is("of")) return call(ofList(p).map(unlabeled));
  const args: Argument[] = [];
  while (startsLabel(p) && !p.mayStartStatement()) args.push(argument(p));
  if (args.length === 0 && startsBareArgument(p)) args.push(unlabeled(unary(p)));
  return call(args);
}

function startsBareArgument(p: Cursor): boolean {
  if (p.mayStartStatement() || (p.surroundings.inCondition && p.isWord("then"))) return false;
  return p.is("<:name>") ? p.is(".", 1) : startsOperand(p.token);
}
