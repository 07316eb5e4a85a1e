/** Checks a block of inline assembly, and leaves its instructions for the generator. */
import { didYouMean } from "../../../source/suggest.js";
import { Opcode, type OpcodeName } from "../../format/opcodes.js";
import type { Context } from "../check/context.js";
import type { AssemblyBlock, Variable } from "../syntax/tree.js";
import { direct } from "./direct.js";
import { checkFlow } from "./flow.js";
import type { Action, Instruction } from "./instructions.js";
import { Operands, Refused } from "./operands.js";
import { isSend, SYMBOLIC_FORMS, send, symbolic } from "./symbolic.js";

/** Frames, staging and the making of records are the compiler's to get right. */
const RESERVED = /^(?:RegisterLocals|Return.*|Stage.*|CreateRecordValue)$/;

export function checkAssembly(c: Context, block: AssemblyBlock): void {
  const before = c.faults.count;
  const instructions: Instruction[] = [];
  c.scoped(() => {
    const writable = declareRegisters(c, block);
    const labels = labelsIn(c, block);
    for (const line of c.faults.count === before ? block.lines : []) {
      const operands = new Operands(c, line, writable, labels);
      try {
        const action = actionOf(operands);
        operands.end();
        const { reads, writes, makes, jumpsTo } = operands;
        instructions.push({ line, action, reads, writes: [...writes], makes, jumpsTo });
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
      }
    }
  });
  if (c.faults.count === before) checkFlow(c, block, instructions);
  c.blocks.set(block, instructions);
}

export function registersOf({ output, exports, temporaries }: AssemblyBlock): Variable[] {
  return [...(output ? [output] : []), ...exports, ...temporaries];
}

function declareRegisters(c: Context, block: AssemblyBlock): Set<Variable> {
  const registers = registersOf(block);
  for (const register of registers) {
    const symbol = register.text;
    if (!c.lookUp(symbol)) c.declare(register);
    else c.fault("compile.invalidAssembly", `The register '${symbol}' has the name of another`, register, { symbol });
  }
  return new Set(registers);
}

function labelsIn(c: Context, { lines }: AssemblyBlock): Set<string> {
  const labels = new Set<string>();
  for (const line of lines.filter(({ isLabel }) => isLabel)) {
    const symbol = line.name;
    if (labels.has(symbol)) c.fault("compile.invalidAssembly", `The label '${symbol}' is used twice`, line, { symbol });
    labels.add(symbol);
  }
  return labels;
}

function actionOf(o: Operands): Action {
  const { name, isLabel } = o.line;
  if (isLabel) return { kind: "label" };
  if (isSend(name)) return send(o);
  if (SYMBOLIC_FORMS.has(name)) return symbolic(o);
  if (!Object.hasOwn(Opcode, name)) {
    o.refuse(`There is no instruction ${name}`, o.line, () => didYouMean(name, Object.keys(Opcode)));
  }
  if (RESERVED.test(name)) o.refuse(`Only the compiler may write ${name}`);
  return direct(o, name as OpcodeName);
}
