/** How both tiers call an operation: which of an instruction's registers it is given, and which gets its result. */
import type { Instruction } from "../../format/instructions.js";

/** The most values that an `Operation` takes. */
export const MAX_INPUTS = 3;

export interface Shape {
  /** The register that is written or updated, if any. */
  readonly destination: number | undefined;
  /** The registers that are read or updated, in the order of their encoding. */
  readonly inputs: readonly number[];
}

/** Throws for an opcode that an operation cannot express. Such a one needs a step and an emitter of its own. */
export function shapeOf({ opcode, operands }: Instruction): Shape {
  let destination: number | undefined;
  const inputs: number[] = [];
  for (let i = 0; i < operands.length; i++) {
    const { kind } = opcode!.operands[i]!;
    const writes = kind === "write" || kind === "update";
    const reads = kind === "read" || kind === "update";
    if (!(writes || reads) || (writes && destination !== undefined) || (reads && inputs.length === MAX_INPUTS)) {
      throw new Error(`${opcode!.name} has operands that no operation can take`);
    }
    if (writes) destination = operands[i] as number;
    if (reads) inputs.push(operands[i] as number);
  }
  return { destination, inputs };
}
