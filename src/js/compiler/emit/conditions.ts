/** Comparisons and logic: as a Bool in a register, or as a jump. */
import type { OperationName } from "../../runtime/operations/index.js";
import type { AnyNode, acorn } from "../ast.js";
import { type Emitter, type Label, literalOf, type Operand, type Register, VOID } from "./emitter.js";
import { into, operand, typeofOperand, value } from "./expressions.js";
import { type Constant, constantOf } from "./names.js";

const RELATIONS: Readonly<Record<string, OperationName>> = {
  "<": "lt",
  "<=": "le",
  ">": "gt",
  ">=": "ge",
  instanceof: "instanceOf",
};
const EQUALITIES = new Set(["===", "!==", "==", "!="]);

const TYPE_TESTS: ReadonlyMap<unknown, OperationName> = new Map([
  ["number", "isNumber"],
  ["string", "isString"],
  ["function", "isFunction"],
  ["object", "isTypeofObject"],
]);

export function isComparison({ operator }: acorn.BinaryExpression): boolean {
  return operator === "in" || operator in RELATIONS || EQUALITIES.has(operator);
}

/** Whether an expression is sure to give `true` or `false`. By convention, so do the plugin's `isX` and `hasX`. */
function isBoolean(node: AnyNode): boolean {
  if (node.type === "BinaryExpression") return isComparison(node);
  if (node.type === "UnaryExpression") return node.operator === "!";
  if (node.type === "Literal") return typeof node.value === "boolean";
  if (node.type === "LogicalExpression") return isBoolean(node.right) && isBoolean(node.left);
  return node.type === "Intrinsic" && /^(is|has)([A-Z]|$)/.test(node.name);
}

/** A Bool in a register. If `isNegated`, it is the opposite of the answer. */
type Test = readonly [register: Register, isNegated: boolean];

/** Whether a value is identical to a constant that is not text. Candle's own equality says so, but for NaN. */
export function identical(
  e: Emitter,
  d: Register,
  register: Register,
  constant: Exclude<Constant["value"], string>,
): void {
  if (Number.isNaN(constant)) e.load(d, false);
  else e.code.eq(d, register, constant === undefined ? VOID : e.load(e.scratch, constant));
}

function equality(e: Emitter, node: acorn.BinaryExpression, d: Register): void {
  const isSwapped = constantOf(e, node.left) !== undefined;
  const [subject, other] = isSwapped ? [node.right, node.left] : [node.left, node.right];
  const constant = constantOf(e, other);
  const isStrict = node.operator.length === 3;
  if (subject.type === "UnaryExpression" && subject.operator === "typeof" && constant) {
    const register = typeofOperand(e, subject.argument);
    const test = TYPE_TESTS.get(constant.value);
    if (test) e.operation(d, test, register);
    else if (constant.value === "undefined") identical(e, d, register, undefined);
    else e.operation(d, "eq", e.operation(e.temporary(), "typeOf", register), operand(e, other));
    return;
  }
  const left = value(e, subject);
  if (constant && !isStrict && constant.value == null) e.operation(d, "isNullish", left);
  else if (constant && isStrict && typeof constant.value !== "string") identical(e, d, left, constant.value);
  else {
    const right = operand(e, other);
    e.at(node);
    e.operation(d, isStrict ? "eq" : "looseEq", left, right);
  }
}

/** Finds whether an expression is truthy. `d` is a register that may be used for the answer. */
function test(e: Emitter, node: AnyNode, d: Register): Test {
  if (node.type === "UnaryExpression" && node.operator === "!") {
    const [register, isNegated] = test(e, node.argument, d);
    return [register, !isNegated];
  }
  if (node.type !== "BinaryExpression" || !isComparison(node)) {
    return [isBoolean(node) ? value(e, node) : e.operation(d, "truthy", value(e, node)), false];
  }
  if (EQUALITIES.has(node.operator)) {
    equality(e, node, d);
    return [d, node.operator[0] === "!"];
  }
  const operands: Operand[] = [operand(e, node.left), operand(e, node.right)];
  e.at(node);
  if (node.operator === "in") return [e.operation(d, "in", operands[1]!, operands[0]!), false];
  return [e.operation(d, RELATIONS[node.operator]!, ...operands), false];
}

/** A comparison or a `!`, as a value. */
export function comparison(e: Emitter, node: AnyNode, d: Register): void {
  const [register, isNegated] = test(e, node, d === VOID ? e.temporary() : d);
  if (isNegated) e.code.not(d, register);
  else e.move(d, register);
}

/** Jumps to `target` if the truth of an expression is `when`. */
export function branch(e: Emitter, node: AnyNode, when: boolean, target: Label): void {
  const { top } = e;
  const constant = constantOf(e, node);
  if (constant) {
    if (Boolean(constant.value) === when) e.code.jmp(target);
  } else if (node.type === "UnaryExpression" && node.operator === "!") branch(e, node.argument, !when, target);
  else if (node.type === "LogicalExpression" && node.operator !== "??") {
    const decides = node.operator === "||";
    const past = e.code.label();
    branch(e, node.left, decides, decides === when ? target : past);
    branch(e, node.right, when, target);
    e.code.place(past);
  } else {
    const [register, isNegated] = test(e, node, e.temporary());
    e.jumpOn(register, when !== isNegated, target);
  }
  e.top = top;
}

/** Jumps to `target` if the value in `register` is already the result of `&&`, `||` or `??`. */
export function skipIfDecided(e: Emitter, operator: string, register: Register, target: Label, left?: AnyNode): void {
  const { top } = e;
  if (operator === "??") e.jumpOn(e.operation(e.temporary(), "isNullish", register), false, target);
  else
    e.jumpOn(
      left && isBoolean(left) ? register : e.operation(e.temporary(), "truthy", register),
      operator === "||",
      target,
    );
  e.top = top;
}

export function logical(e: Emitter, node: acorn.LogicalExpression, d: Register): void {
  const end = e.code.label();
  skipIfDecided(e, node.operator, into(e, node.left, d), end, node.left);
  into(e, node.right, d);
  e.code.place(end);
}

/** Ends an optional chain if `register` holds `undefined` or `null`. */
export function cutChain(e: Emitter, register: Register): void {
  e.jumpIfIs(register, null, e.shortCircuit!);
  e.jumpIfIs(register, literalOf(null), e.shortCircuit!);
}
