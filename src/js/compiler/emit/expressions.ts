/** Expressions, by what is wanted of them: their value in some register, in a given one, or only their effects. */
import type { OperationName } from "../../runtime/operations/index.js";
import type { AnyNode, acorn, Do, Expression } from "../ast.js";
import { assignment, bindThis, update } from "./assignments.js";
import { call, construct, invoke, taggedTemplate } from "./calls.js";
import { branch, comparison, isComparison, logical } from "./conditions.js";
import { type Emitter, type Operand, type Register, VOID } from "./emitter.js";
import { functionExpression, gather } from "./functions.js";
import { arrayLiteral, objectLiteral, regExpLiteral, templateLiteral } from "./literals.js";
import { constantOf, globalName, isHostGlobal, readGlobal, readReference, referenceOf } from "./names.js";
import { deletePlace, placeOf, readPlace } from "./places.js";
import { statements } from "./statements.js";
import { awaitValue, yieldValue } from "./suspend.js";
import { inScope, registerOf } from "./variables.js";

export const ARITHMETIC: Readonly<Record<string, OperationName>> = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "div",
  "%": "mod",
  "**": "pow",
  "&": "and",
  "|": "or",
  "^": "xor",
  "<<": "shl",
  ">>": "shr",
  ">>>": "ushr",
};

const UNARY: Readonly<Record<string, OperationName>> = { "-": "neg", "+": "toNumber", "~": "not" };

/** The register that an expression's value is already in, and will stay in for the rest of the expression around it. */
function presentIn(e: Emitter, node: AnyNode): Register | undefined {
  const reference = node.type === "Identifier" ? e.notes.references.get(node) : undefined;
  if (reference === undefined || reference.needsCheck || reference.isOverwritten) return undefined;
  if (reference.binding !== undefined) return registerOf(e, reference.binding);
  return reference.node.name === "undefined" ? VOID : undefined;
}

/** Evaluates an expression into any register. If that is a new one, the caller frees it. It must not be written to. */
export function value(e: Emitter, node: AnyNode): Register {
  return presentIn(e, node) ?? into(e, node, e.temporary());
}

/** Like `value`, but a constant text is left for the call to load. */
export function operand(e: Emitter, node: AnyNode): Operand {
  const text = constantOf(e, node)?.value;
  return typeof text === "string" ? text : value(e, node);
}

/** Like `value`, using `d`, a temporary, in place of a new register. A long chain then needs only one. */
export function valueUsing(e: Emitter, node: AnyNode, d: Register): Register {
  return e.variables.has(d) || d === VOID || d === e.scratch
    ? value(e, node)
    : (presentIn(e, node) ?? into(e, node, d));
}

export function effect(e: Emitter, node: AnyNode): void {
  const { top } = e;
  if (node.type === "SequenceExpression") for (const item of node.expressions) effect(e, item);
  else if (node.type === "AssignmentExpression") assignment(e, node, undefined);
  else if (node.type === "UpdateExpression") update(e, node, undefined);
  else if (presentIn(e, node) === undefined) into(e, node, WRITES_ONCE.has(node.type) ? VOID : e.temporary());
  e.top = top;
}

/** The expressions that write their destination only with their last instruction, and never read it. */
const WRITES_ONCE = new Set<string>([
  "BinaryExpression",
  "CallExpression",
  "Identifier",
  "Intrinsic",
  "Invoke",
  "Literal",
  "MemberExpression",
]);

/** Evaluates an expression into `d`, which may be a variable that the expression itself reads. */
export function into(e: Emitter, node: AnyNode, d: Register): Register {
  const { top } = e;
  const constant = constantOf(e, node);
  if (constant) e.load(d, constant.value);
  else if (e.variables.has(d) && !WRITES_ONCE.has(node.type)) e.move(d, into(e, node, e.temporary()));
  else evaluate(e, node as Expression, d);
  e.top = top;
  return d;
}

function evaluate(e: Emitter, node: Expression, d: Register): unknown {
  switch (node.type) {
    case "Identifier":
      return readReference(e, d, e.notes.references.get(node)!);
    case "Literal":
      return regExpLiteral(e, node, d);
    case "Hole":
      return e.loadHole(d);
    case "TemplateLiteral":
      return templateLiteral(e, node, d);
    case "ArrayExpression":
      return arrayLiteral(e, node.elements, d);
    case "ObjectExpression":
      return objectLiteral(e, node, d);
    case "FunctionExpression":
    case "ArrowFunctionExpression":
      return functionExpression(e, node, d);
    case "MemberExpression":
    case "PrivateMember":
    case "SuperMember":
      return member(e, node, d);
    case "ChainExpression":
      return chain(e, d, undefined, () => into(e, node.expression, d));
    case "UnaryExpression":
      return unary(e, node, d);
    case "BinaryExpression":
      return isComparison(node) ? comparison(e, node, d) : arithmetic(e, node, d);
    case "LogicalExpression":
      return logical(e, node, d);
    case "ConditionalExpression":
      return conditional(e, node, d);
    case "SequenceExpression":
      for (const item of node.expressions.slice(0, -1)) effect(e, item);
      return into(e, node.expressions.at(-1)!, d);
    case "AssignmentExpression":
      return assignment(e, node, d);
    case "UpdateExpression":
      return update(e, node, d);
    case "BindThis":
      return bindThis(e, node, d);
    case "CallExpression":
      return call(e, node, d);
    case "NewExpression":
      return construct(e, node, d);
    case "Invoke":
      return invoke(e, node, d);
    case "TaggedTemplateExpression":
      return taggedTemplate(e, node, d);
    case "Intrinsic":
      return node.name === "arguments" ? gather(e, d) : intrinsicCall(e, node.name, node.arguments, node, d);
    case "Do":
      return doExpression(e, node, d);
    case "AwaitExpression":
      return awaitValue(e, d, value(e, node.argument));
    case "YieldExpression":
      return yieldValue(e, node, d);
    default:
      return e.refuse(`This kind of expression (${node.type})`, node);
  }
}

function member(e: Emitter, node: Expression, d: Register): Register {
  const reference = referenceOf(e, node);
  if (reference) return readReference(e, d, reference);
  const name = globalName(e, node);
  return name === undefined ? readPlace(e, placeOf(e, node, d), d) : readGlobal(e, d, name, node);
}

function intrinsicCall(e: Emitter, name: string, args: Expression[], node: acorn.Node, d: Register): void {
  // `js.raw(f, ...)` calls a function of the plugin that is given as a value.
  const operands = args.map((argument) => (name === "raw" ? value(e, argument) : operand(e, argument)));
  e.at(node);
  if (name === "raw") e.call(d, operands[0] as Register, operands.slice(1) as Register[]);
  else e.operation(d, name as OperationName, ...operands);
}

/** Writes an optional chain, which gives `otherwise` if it is cut short. */
export function chain(e: Emitter, d: Register, otherwise: true | undefined, write: () => void): void {
  const outer = e.shortCircuit;
  const [cut, end] = [e.code.label(), e.code.label()];
  e.shortCircuit = cut;
  write();
  e.shortCircuit = outer;
  e.code.jmp(end).place(cut);
  e.load(d, otherwise);
  e.code.place(end);
}

/** Evaluates the operand of `typeof`, for which a name that nothing declares is no error. */
export function typeofOperand(e: Emitter, node: AnyNode): Register {
  const name = globalName(e, node);
  if (name === undefined || !isHostGlobal(e, name)) return value(e, node);
  return e.operation(e.temporary(), "globalOrUndefined", name);
}

function unary(e: Emitter, node: acorn.UnaryExpression, d: Register): unknown {
  const { operator, argument } = node;
  switch (operator) {
    case "!":
      return comparison(e, node, d);
    case "void":
      effect(e, argument);
      return e.load(d, undefined);
    case "typeof":
      return e.operation(d, "typeOf", typeofOperand(e, argument));
    case "delete":
      return remove(e, argument, d);
    default: {
      const register = valueUsing(e, argument, d);
      e.at(node);
      return e.operation(d, UNARY[operator]!, register);
    }
  }
}

function remove(e: Emitter, node: Expression, d: Register): void {
  if (node.type === "ChainExpression") chain(e, d, true, () => remove(e, node.expression, d));
  else if (node.type === "MemberExpression" || node.type === "SuperMember") deletePlace(e, placeOf(e, node, d), d);
  else {
    effect(e, node);
    e.load(d, true);
  }
}

function arithmetic(e: Emitter, node: acorn.BinaryExpression, d: Register): void {
  const left = valueUsing(e, node.left, d);
  const right = operand(e, node.right);
  e.at(node);
  e.operation(d, ARITHMETIC[node.operator]!, left, right);
}

function conditional(e: Emitter, node: acorn.ConditionalExpression, d: Register): void {
  const [otherwise, end] = [e.code.label(), e.code.label()];
  branch(e, node.test, false, otherwise);
  into(e, node.consequent, d);
  e.code.jmp(end).place(otherwise);
  into(e, node.alternate, d);
  e.code.place(end);
}

function doExpression(e: Emitter, node: Do, d: Register): void {
  inScope(e, node, () => {
    statements(e, node.body, true);
    into(e, node.result, d);
  });
}
