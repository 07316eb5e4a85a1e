/** Generates the logic of three values: true, false, and nothing for unknown. */
import { Effect } from "../check/effects.js";
import type { Expression, Of } from "../syntax/tree.js";
import { type Register, Target } from "./code.js";
import { into, value } from "./expressions.js";
import type { Generator } from "./generator.js";

/** The operands of a chain of one operator, such as `a and b and c`. */
function chain(node: Expression, opcode: "And" | "Or"): Expression[] {
  if (node.kind !== "operation" || node.opcode !== opcode || node.folded) return [node];
  return node.operands.flatMap((operand) => chain(operand, opcode));
}

function branch(g: Generator, name: "JumpIfTrue" | "JumpIfFalse" | "JumpIfNotTrue", node: Expression, to: Target) {
  const register = value(g, node);
  const outer = g.code.place;
  g.code.place = node;
  g.code.emit(name, [register, to]);
  g.code.place = outer;
  return register;
}

/** Goes on if a condition is true, and jumps if it is false or unknown. */
export function jumpUnlessTrue(g: Generator, condition: Expression, target: Target): void {
  if (condition.folded?.kind === "True") return;
  const alternatives = chain(condition, "Or");
  if (alternatives.length > 1) {
    const passed = new Target();
    const last = alternatives.pop()!;
    for (const alternative of alternatives) branch(g, "JumpIfTrue", alternative, passed);
    jumpUnlessTrue(g, last, target);
    g.code.mark(passed);
    return;
  }
  const parts = chain(condition, "And");
  if (parts.length === 1) {
    branch(g, "JumpIfNotTrue", condition, target);
    return;
  }
  // Only false cuts `and` short. An unknown part may do so too, unless that would skip an effect.
  const lastEffect = parts.findLastIndex((part, index) => index > 0 && g.unit.effects.of(part) !== Effect.None);
  const undecided: Register[] = [];
  for (const [index, part] of parts.entries()) {
    if (index < lastEffect) undecided.push(branch(g, "JumpIfFalse", part, target));
    else jumpUnlessTrue(g, part, target);
  }
  for (const register of undecided) g.code.emit("JumpIfNotTrue", [register, target]);
}

/** `and`, `or` and `->` as values. */
export function logic(g: Generator, { opcode, operands }: Of<"operation">, to: Register): void {
  const { code } = g;
  const [left, right] = operands as [Expression, Expression];
  const first = value(g, left);
  const end = new Target();
  if (opcode === "Implies" || !(right.folded || right.kind === "name")) {
    code.emit(opcode === "And" ? "LoadFalse" : "LoadTrue", [to]);
    code.emit(opcode === "Or" ? "JumpIfTrue" : "JumpIfFalse", [first, end]);
  }
  code.emit(opcode, [to, first, value(g, right)]);
  code.mark(end);
}

export function between(g: Generator, node: Of<"between">, to: Register): void {
  const { code } = g;
  const tested = value(g, node.value);
  const end = new Target();
  code.emit("GreaterOrEqual", [to, tested, value(g, node.low)]);
  code.emit("JumpIfFalse", [to, end]);
  code.emit("And", [to, to, code.compute("LessOrEqual", [tested, value(g, node.high)])]);
  code.mark(end);
}

export function choice(g: Generator, { branches, otherwise }: Of<"choice">, to: Register): void {
  const { code } = g;
  const end = new Target();
  for (const { condition, value: result } of branches) {
    const next = new Target();
    jumpUnlessTrue(g, condition, next);
    into(g, result, to);
    code.emit("Jump", [end]);
    code.mark(next);
  }
  into(g, otherwise, to);
  code.mark(end);
}
