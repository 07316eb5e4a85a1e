/** Finds where a stopped frame belongs in another program, if its function's code is the same there. */
import { type Instruction, jumpTarget } from "../format/instructions.js";
import type { Image } from "../runtime/image.js";
import type { FunctionRef } from "../runtime/values/functions.js";

/**
 * Walks two functions in step. If they run the same instructions, wherever those lie, it gives the address in `to` of
 * each instruction of `from`.
 */
export function matchCode(
  fromImage: Image,
  from: FunctionRef,
  toImage: Image,
  to: FunctionRef,
): Map<number, number> | undefined {
  if (from.parameters !== to.parameters || from.captures !== to.captures) return undefined;
  const addresses = new Map([[from.entry, to.entry]]);
  // Iterating a Map also visits the entries that are added on the way.
  for (const [fromAddress, toAddress] of addresses) {
    const a = instructionAt(fromImage, fromAddress);
    const b = instructionAt(toImage, toAddress);
    if (meaningOf(a) !== meaningOf(b)) return undefined;
    const twins = successorsOf(b);
    for (const [i, next] of successorsOf(a).entries()) {
      if ((addresses.get(next) ?? twins[i]) !== twins[i]) return undefined;
      addresses.set(next, twins[i]!);
    }
  }
  return addresses;
}

/** Undefined for an address that holds no instruction, where the function can only end or fail. */
function instructionAt({ code, decoder }: Image, address: number): Instruction | undefined {
  const instruction = address >= 0 && address < code.length ? decoder.at(address) : undefined;
  return instruction?.fault ? undefined : instruction;
}

/** All of an instruction but how far it jumps. */
function meaningOf(instruction: Instruction | undefined): string | undefined {
  if (instruction === undefined) return undefined;
  const { opcode, operands } = instruction;
  return JSON.stringify([opcode!.byte, operands.filter((_, i) => opcode!.operands[i]!.kind !== "offset")]);
}

function successorsOf(instruction: Instruction | undefined): number[] {
  if (instruction === undefined) return [];
  switch (instruction.opcode!.flow) {
    case "next":
      return [instruction.next];
    case "jump":
      return [jumpTarget(instruction)];
    case "branch":
      return [jumpTarget(instruction), instruction.next];
    case "stop":
      return [];
  }
}
