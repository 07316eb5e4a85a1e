/** Turns a JavaScript expression, such as `players[i].hp < 10 && !done`, into a function that evaluates it. */
import { type AnyNode, type CallExpression, type MemberExpression, type Options, parse } from "acorn";
import { LONGEST_TEXT, oneLine } from "../../candle/debug/describe.js";
import type { Expression, LookUp } from "../../candle/debug/language.js";
import { UsageError } from "../../candle/runtime/errors.js";
import type { Value } from "../../candle/runtime/values/values.js";
import { isNullish, isTruthy } from "../runtime/values.js";
import { builtInConstant, callBuiltIn, callMethod } from "./calls.js";
import { globalNamed, keyOf, memberOf, primitiveOf, privateMember, runsCode } from "./members.js";
import { BINARY, UNARY } from "./operators.js";
import { fromHost, type Primitive } from "./primitives.js";

/** In characters. Parsing and evaluating recurse, so this also bounds the stack that they use. */
const LONGEST_EXPRESSION = 1000;
const OPTIONS: Options = { ecmaVersion: 2025, sourceType: "module", checkPrivateFields: false };
const CONSTANTS = new Map<string, Primitive>([
  ["undefined", undefined],
  ["NaN", Number.NaN],
  ["Infinity", Number.POSITIVE_INFINITY],
]);

/** A link of an optional chain. It gives `undefined`, which is no value of a script's, once the chain is cut short. */
type Link = (...context: Parameters<Expression>) => Value | undefined;

export function parseExpression(text: string): Expression {
  if (text.length > LONGEST_EXPRESSION) {
    throw new UsageError(`An expression can have at most ${LONGEST_EXPRESSION} characters`);
  }
  let body: AnyNode[];
  try {
    // The brackets make a statement of any expression, and of nothing else.
    ({ body } = parse(`(${text.replace(/;\s*$/, "")}\n)`, OPTIONS));
  } catch (error) {
    const { message, pos = 0 } = error as Error & { pos?: number };
    const reason = pos > text.length ? "The expression ends too soon" : message.replace(/ \(\d+:\d+\)$/, "");
    throw new UsageError(pos > text.length ? reason : `${oneLine(reason, LONGEST_TEXT)}, at character ${pos}`);
  }
  const [statement] = body;
  if (body.length > 1 || statement?.type !== "ExpressionStatement") throw new UsageError("Expected one expression");
  const expression = translate(statement.expression);
  return (...context) => {
    try {
      return expression(...context);
    } catch (error) {
      // The host refuses to make a string that is too long.
      throw error instanceof RangeError ? new UsageError(error.message) : error;
    }
  };
}

function translate(node: AnyNode): Expression {
  switch (node.type) {
    case "Literal": {
      if (node.regex || node.bigint) break;
      const value = fromHost(node.value as Primitive);
      return () => value;
    }
    case "TemplateLiteral": {
      const parts = node.expressions.map(translate);
      const raw = node.quasis.map(({ value }) => value.cooked!);
      return (lookUp, program) =>
        fromHost(String.raw({ raw }, ...parts.map((part) => primitiveOf(part(lookUp, program), program))));
    }
    case "Identifier":
      return variable(node.name);
    case "ThisExpression":
      return variable("this");
    case "ChainExpression":
    case "MemberExpression":
    case "CallExpression": {
      const chain = link(node.type === "ChainExpression" ? node.expression : node);
      return (...context) => chain(...context) ?? null;
    }
    case "UnaryExpression": {
      const [operate, operand] = [UNARY[node.operator], translate(node.argument)];
      if (!operate) throw changesProgram();
      return (lookUp, program) => operate(operand(lookUp, program), program);
    }
    case "BinaryExpression": {
      const [operate, left, right] = [BINARY[node.operator]!, translate(node.left), translate(node.right)];
      return (lookUp, program) => operate(left(lookUp, program), right(lookUp, program), program);
    }
    case "LogicalExpression": {
      const [left, right] = [translate(node.left), translate(node.right)];
      const goesOn = { "&&": isTruthy, "||": (value: Value) => !isTruthy(value), "??": isNullish }[node.operator];
      return (...context) => {
        const value = left(...context);
        return goesOn(value) ? right(...context) : value;
      };
    }
    case "ConditionalExpression": {
      const [test, yes, no] = [translate(node.test), translate(node.consequent), translate(node.alternate)];
      return (...context) => (isTruthy(test(...context)) ? yes : no)(...context);
    }
    case "AssignmentExpression":
    case "UpdateExpression":
      throw changesProgram(node.operator === "=" ? "; compare with '==='" : "");
  }
  const kind = node.type === "Literal" ? "literal" : node.type.replace(/\B[A-Z]/g, " $&").toLowerCase();
  throw new UsageError(`The debugger only reads values, so it does not evaluate this ${kind}`);
}

function changesProgram(hint = ""): UsageError {
  return new UsageError(`The debugger cannot change a value${hint}`);
}

function variable(name: string): Expression {
  return (lookUp, program) => {
    let value = lookUp(name);
    if (value === undefined) value = CONSTANTS.has(name) ? fromHost(CONSTANTS.get(name)) : globalNamed(name, program);
    if (value !== undefined) return value;
    throw new UsageError(`'${oneLine(name, LONGEST_TEXT)}' is not available here`);
  };
}

/** The two names of `a.b`, if `a` is no variable: it may be a built-in, or a module that was imported whole. */
function freeNames({ object, property, computed }: MemberExpression, lookUp: LookUp): [string, string] | undefined {
  if (computed || object.type !== "Identifier" || property.type !== "Identifier") return undefined;
  return lookUp(object.name) === undefined ? [object.name, property.name] : undefined;
}

function link(node: AnyNode): Link {
  if (node.type === "CallExpression") return call(node);
  if (node.type !== "MemberExpression") return translate(node);
  const { property, computed, optional } = node;
  const object = link(node.object);
  const name = "name" in property && !computed ? property.name : "";
  const key = computed ? translate(property) : undefined;
  return (lookUp, program) => {
    const free = freeNames(node, lookUp);
    const whole = free && (builtInConstant(...free) ?? lookUp(free.join(".")));
    if (whole !== undefined) return whole;
    const base = object(lookUp, program);
    if (base === undefined || (optional && isNullish(base))) return undefined;
    if (property.type === "PrivateIdentifier") return privateMember(base, name, program);
    return memberOf(base, key ? keyOf(key(lookUp, program), program) : name, program);
  };
}

function call({ callee, arguments: given }: CallExpression): Link {
  if (callee.type !== "MemberExpression" || callee.computed || callee.property.type !== "Identifier") {
    throw runsCode("A call");
  }
  const { name } = callee.property;
  const object = link(callee.object);
  const operands = given.map(translate);
  return (lookUp, program) => {
    const args = (): Value[] => operands.map((operand) => operand(lookUp, program));
    const free = freeNames(callee, lookUp);
    const result = free && callBuiltIn(...free, args(), program);
    if (result !== undefined) return result;
    const self = object(lookUp, program);
    if (self === undefined || (callee.optional && isNullish(self))) return undefined;
    return isNullish(self) ? memberOf(self, name, program) : callMethod(self, name, args(), program);
  };
}
