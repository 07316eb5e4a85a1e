/** Parses the ways to write a list, map, message, handler or value of a named type. */
import { UNLABELED } from "../../format/names.js";
import { integerScalar, TRUE, textScalar } from "../scalars.js";
import type { Cursor } from "./cursor.js";
import { argumentList, range, unlabeled } from "./operands.js";
import { expression } from "./operators.js";
import { positiveInteger, selectorChain, startsSelector } from "./selectors.js";
import type { Argument, Expression, Parameter, TypeName } from "./tree.js";
import { parameter, parameterList, typeName } from "./types.js";
import { KEYWORDS } from "./words.js";

export function bracketLiteral(p: Cursor): Expression {
  const { start } = p.token;
  if (startsSelector(p, 1)) return selectorChain(p, start, undefined);
  if (p.is(":", 1) || p.is(":", 2)) {
    const args = p.bracketed("[", () => (p.accept(":") ? [] : p.separated(() => mapEntry(p))));
    return p.node(start, { kind: "map", args });
  }
  const items = p.bracketed("[", () => (p.is("]") ? [] : p.separated(() => expression(p))));
  return p.node(start, { kind: "list", items });
}

function mapEntry(p: Cursor): Argument {
  const { text, start } = p.name("a key");
  p.expect(":");
  const value = p.is(",") || p.is("]") ? p.literal(start, TRUE) : expression(p);
  return { label: text, value, start, end: p.previous.end };
}

/** After `emit`, a capitalised name is always a message, and needs no parentheses. */
export function messageToSend(p: Cursor): Expression {
  const { text: name, start } = p.next();
  return p.node(start, { kind: "message", name, args: p.continuesWith("(") ? argumentList(p) : [] });
}

/** `Hit(amount: 3)` is a message, and `Hit(amount)` a handler. */
export function messageOrHandler(p: Cursor): Expression {
  const { text: name, start } = p.token;
  if (!p.is("(", 1)) {
    const lower = name[0]!.toLowerCase() + name.slice(1);
    const isKeyword = KEYWORDS.includes(lower);
    p.expected("a value", isKeyword ? `did you mean '${lower}'?` : "only messages and handlers start with a capital");
  }
  p.next();
  if (listsParameters(p)) return p.node(start, { kind: "handler", name, parameters: parameterList(p) });
  const args = argumentList(p);
  if (args.every(({ label }) => label === UNLABELED)) {
    p.fail(
      "This is neither a message nor a handler",
      p.since(start),
      `label an argument, or write :Message(${name}(...))`,
    );
  }
  return p.node(start, { kind: "message", name, args });
}

/** Whether the parentheses at hand hold only `name` and `_ name`. */
function listsParameters(p: Cursor): boolean {
  let ahead = 1;
  while (p.is("<name>", ahead) || p.is("_", ahead) || p.is(",", ahead)) ahead++;
  return p.is(")", ahead);
}

/** Whatever starts with a type, such as `:Text(x)`, `:Dice[1, 2]` and `:List[:select ...]`. */
export function typedValue(p: Cursor): Expression {
  const type = typeName(p);
  if (type.text === "List" && p.is("[")) return generatedList(p, type.start);
  const args = type.text === "Dice" && p.is("[") ? [unlabeled(diceFaces(p))] : constructorArguments(p, type);
  return p.node(type.start, { kind: "construct", type, args });
}

function constructorArguments(p: Cursor, type: TypeName): Argument[] {
  if (!p.is("(")) p.expected(`'(' after the type :${type.text}`);
  if (type.text === "Handler" && p.is("<Name>", 1)) return p.bracketed("(", () => [unlabeled(signature(p))]);
  if (type.text === "Message" && p.is("<Name>", 1)) return p.bracketed("(", () => taggedMessage(p));
  const args = argumentList(p);
  return type.text === "Series" ? args.map((argument, index) => withSeriesName(p, argument, index)) : args;
}

/** The kind of a series may be written without quotes. */
function withSeriesName(p: Cursor, argument: Argument, index: number): Argument {
  const { label, value } = argument;
  const isKind = label === "kind" || (label === UNLABELED && index === 0);
  if (!isKind || value.kind !== "name" || (value.name !== "fibonacci" && value.name !== "factorial")) return argument;
  return { ...argument, value: { ...p.literal(value.start, textScalar("Text", value.name)), end: value.end } };
}

/** In `:Handler(Done(value, _))`, an argument without a label needs no name. */
function signature(p: Cursor): Expression {
  const { text: name, start } = p.next();
  const label = (): Parameter => (p.is("_") && !p.is("<name>", 1) ? { ...p.next(), label: UNLABELED } : parameter(p));
  return p.node(start, { kind: "handler", name, parameters: parameterList(p, label) });
}

function taggedMessage(p: Cursor): Argument[] {
  const message = unlabeled(messageToSend(p));
  const { start } = p.token;
  if (!p.accept("with")) return [message];
  const tags = p.node(start, { kind: "list", items: p.separated(() => expression(p)) });
  return [message, { ...unlabeled(tags), label: "tags" }];
}

function diceFaces(p: Cursor): Expression {
  const { start } = p.token;
  const face = (): Expression => p.literal(p.token.start, integerScalar(BigInt(positiveInteger(p, "face of a die"))));
  return p.node(start, { kind: "list", items: p.bracketed("[", () => (p.is("]") ? [] : p.separated(face))) });
}

/** `in collection` or `from low to high`. */
export function iterationSource(p: Cursor): Expression {
  if (p.isWord("from")) return range(p, "CreateRangeIterator");
  p.expect("in", "'in' or 'from'");
  if (p.isWord("from")) p.fail("A range cannot stand directly after 'in'", p.previous, "leave out 'in'");
  return expression(p);
}

function generatedList(p: Cursor, start: number): Expression {
  const parts = p.bracketed("[", () => {
    if (!p.is("<:name>") || p.token.text !== "select") p.expected("':select'", "a plain list is written [1, 2, 3]");
    p.next();
    const names = [p.variable()];
    const source = iterationSource(p);
    const where = p.acceptWord("where") ? expression(p) : undefined;
    p.expect("=>");
    return { source, where, each: { names, body: expression(p) } };
  });
  return p.node(start, { kind: "generate", ...parts });
}
