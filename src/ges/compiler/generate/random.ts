import { Unit } from "../../format/opcodes.js";
import type { Expression } from "../syntax/tree.js";
import { value } from "./expressions.js";
import type { Generator } from "./generator.js";

export function seeded(g: Generator, seed: Expression, body: () => void): void {
  const { folded } = seed;
  if (folded?.kind === "Integer" && folded.unit === Unit.None) g.code.emit("RandomPushConstant", [folded.value]);
  else g.code.emit("RandomPush", [value(g, seed)]);
  body();
  g.code.emit("RandomPop");
}

/** Whether a bound of `random` asks for a fraction, as `1.0` does although its value is whole. */
export function isDecimal(bound: Expression): boolean {
  if (bound.folded?.kind === "Float") return true;
  if (bound.kind === "constant") return isDecimal(bound.resolved!);
  if (bound.kind === "operation") return bound.opcode === "Negate" && isDecimal(bound.operands[0]!);
  return bound.kind === "literal" && bound.decimal && bound.value.kind === "Integer";
}
