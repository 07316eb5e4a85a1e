/** Works out constant expressions with the runtime's own operations, so that the result cannot differ. */
import type { OpcodeName } from "../../format/opcodes.js";
import { add, divide, integerDivide, modulo, multiply, negate, remainder, subtract } from "../../runtime/arithmetic.js";
import { equal, notEqual } from "../../runtime/equality.js";
import { metered } from "../../runtime/limits.js";
import { and, greater, greaterOrEqual, less, lessOrEqual, not, or } from "../../runtime/logic.js";
import type { Value } from "../../runtime/values.js";
import { runtimeValue, type Scalar, scalarOf } from "../scalars.js";
import type { Expression } from "../syntax/tree.js";

/**
 * Only instructions whose result is the same to the last bit on every machine. Powers, logarithms and trigonometry are
 * left to the runtime, so that the same source gives the same bytes wherever it is compiled.
 */
const EXACT: Partial<Record<OpcodeName, (a: Value, b: Value) => Value>> = {
  Add: add,
  Subtract: subtract,
  Multiply: multiply,
  Divide: divide,
  IntegerDivide: integerDivide,
  Modulo: modulo,
  Remainder: remainder,
  Negate: negate,
  Not: not,
  And: and,
  Or: or,
  Equal: equal,
  NotEqual: notEqual,
  Less: less,
  Greater: greater,
  LessOrEqual: lessOrEqual,
  GreaterOrEqual: greaterOrEqual,
};

/** Longer texts are not joined, since a long constant that is named many times would multiply the program's size. */
const MAX_FOLDED_TEXT = 200;

/** The value of an expression whose parts have been folded, if it has one that an instruction can load. */
export function fold(node: Expression): Scalar | undefined {
  if (node.kind === "literal") return node.value;
  if (node.kind === "constant") return node.resolved && foldLiteral(node.resolved);
  if (node.kind !== "operation" || !node.operands.every(isSmall)) return undefined;
  const operate = EXACT[node.opcode];
  const [a = null, b = null] = node.operands.map(({ folded }) => runtimeValue(folded!));
  return operate && scalarOf(metered(() => operate(a, b)));
}

/** A literal, or a number with a minus sign. */
export function foldLiteral(node: Expression): Scalar | undefined {
  if (node.kind === "operation") foldLiteral(node.operands[0]!);
  node.folded ??= fold(node);
  return node.folded;
}

function isSmall({ folded }: Expression): boolean {
  return folded !== undefined && !(typeof folded.value === "string" && folded.value.length > MAX_FOLDED_TEXT);
}
