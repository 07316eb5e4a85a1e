/** Calls that the compiler knows by their form, because the built-in that they name could not give Node's answer. */
import type { AnyNode, acorn } from "../ast.js";
import type { Emitter, Register } from "./emitter.js";
import { effect } from "./expressions.js";
import { constantOf, globalName, memberName } from "./names.js";

/** `Object.is(x, -0)`. No value is a negative zero, so this must be false even for 0. */
function asksForNegativeZero(e: Emitter, { callee, arguments: args }: acorn.CallExpression): boolean {
  if (callee.type !== "MemberExpression" || globalName(e, callee.object) !== "Object") return false;
  const isNegativeZero = (node: AnyNode): boolean =>
    node.type === "UnaryExpression" && node.operator === "-" && constantOf(e, node.argument)?.value === 0;
  const isPair = args.length === 2 && args.every(({ type }) => type !== "SpreadElement");
  return memberName(callee) === "is" && isPair && args.filter(isNegativeZero).length === 1;
}

/** `Function("return this")()`, which is how older libraries spell `globalThis`. */
function asksForGlobalObject(e: Emitter, { callee, arguments: args }: acorn.CallExpression): boolean {
  if (callee.type !== "CallExpression" && callee.type !== "NewExpression") return false;
  if (args.length > 0 || callee.arguments.length !== 1 || globalName(e, callee.callee) !== "Function") return false;
  return /^return this;?$/.test(`${constantOf(e, callee.arguments[0]!)?.value}`);
}

/** Writes a call that is one of these forms, and gives false for any other. */
export function writeIdiom(e: Emitter, node: acorn.CallExpression, d: Register): boolean {
  if (asksForGlobalObject(e, node)) e.operation(d, "globalThis");
  else if (asksForNegativeZero(e, node)) {
    for (const argument of node.arguments) effect(e, argument);
    e.load(d, false);
  } else return false;
  return true;
}

export function refuseCodeFromText(e: Emitter, node: acorn.CallExpression | acorn.NewExpression): void {
  if (globalName(e, node.callee) !== "Function") return;
  e.refuse("Making a function from text", node, "write it as a function");
}
