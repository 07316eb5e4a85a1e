/** Generates a checked block of inline assembly, instruction for instruction. */
import { labelsOf } from "../check/definitions.js";
import { type Operand as CodeOperand, Register, Target } from "../generate/code.js";
import { firstAxisOf, spatial } from "../generate/constructors.js";
import { into, value, values } from "../generate/expressions.js";
import type { Generator } from "../generate/generator.js";
import { sendExpression, sendStatement } from "../generate/sends.js";
import type { AssemblyBlock } from "../syntax/tree.js";
import { registersOf } from "./check.js";
import type { Instruction, Operand } from "./instructions.js";

/** `to` receives the value of a block that has one. */
export function generateAssembly(g: Generator, block: AssemblyBlock, to: Register | undefined): void {
  const { code } = g;
  const outer = code.place;
  const targets = new Map(block.lines.filter(({ isLabel }) => isLabel).map(({ name }) => [name, new Target()]));
  const registers = registersOf(block).map((variable) =>
    g.bind(variable, variable === block.output ? to! : new Register()),
  );
  code.isVerbatim = true;
  // A jump may go anywhere in the block, so it counts as a loop that all of its registers live through.
  for (const register of registers) code.use(register);
  code.loop(() => {
    for (const register of registers) code.use(register);
    for (const instruction of g.unit.blocks.get(block)!) {
      code.place = instruction.line;
      generateLine(g, instruction, targets);
    }
  });
  code.place = outer;
}

function generateLine(g: Generator, { action, line }: Instruction, targets: ReadonlyMap<string, Target>): void {
  const { code } = g;
  switch (action.kind) {
    case "label":
      code.mark(targets.get(line.name));
      break;
    case "direct": {
      const operands = action.operands.map((operand) => encode(g, operand, targets));
      if (action.opcode === "SplitText" && operands[2] === 0) code.readsFirstRegister = true;
      code.emit(action.opcode, operands, action.unitAndFlags);
      break;
    }
    case "symbolic": {
      const { value: node, result } = action;
      const isSpatial = node.kind === "construct" && (line.name === "CreateVector" || line.name === "CreatePoint");
      const firstAxis = isSpatial ? firstAxisOf(labelsOf(node.args)) : undefined;
      if (isSpatial && firstAxis !== undefined) spatial(g, node, firstAxis, g.registerOf(result));
      else into(g, node, g.registerOf(result));
      break;
    }
    case "send":
      if (action.result) sendExpression(g, action.send, g.registerOf(action.result));
      else sendStatement(g, action.send);
      break;
  }
}

function encode(g: Generator, operand: Operand, targets: ReadonlyMap<string, Target>): CodeOperand {
  if ("written" in operand) return g.registerOf(operand.written);
  if ("writtenList" in operand) return operand.writtenList.map((variable) => g.registerOf(variable));
  if ("read" in operand) return value(g, operand.read);
  if ("readList" in operand) return values(g, operand.readList);
  return "label" in operand ? targets.get(operand.label)! : operand.immediate;
}
