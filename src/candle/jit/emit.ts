import type { OpcodeName } from "../format/opcodes.js";
import { CALL_EMITTERS } from "./emit-calls.js";
import { OBJECT_EMITTERS } from "./emit-objects.js";
import { VALUE_EMITTERS } from "./emit-values.js";
import { BOOL, BYTE, type Fact, ofTypes, Types } from "./facts.js";
import type { BlockWriter } from "./writer.js";

const STRING = ofTypes(Types.String);

/** What is known about the results of the operations that have no emitter. */
const RESULTS: Partial<Record<OpcodeName, Fact>> = {
  ObjectType: BYTE,
  ObjectEq: BOOL,
  ObjectNe: BOOL,
  ArrayContains: BOOL,
  StringFromChars: STRING,
  StringToChars: ofTypes(Types.Array),
  StringFromBytes: STRING,
  StringToBytes: ofTypes(Types.Buffer),
  StringOf: STRING,
  StringLowercase: STRING,
  StringUppercase: STRING,
  StringToNumber: ofTypes(Types.Number),
  NewError: ofTypes(Types.Error),
  ErrorType: STRING,
  ErrorMessage: STRING,
  NewBuffer: ofTypes(Types.Buffer),
};

/** Writes the code for the present instruction, which is well-formed and is neither a jump nor a return. */
export function emitInstruction(w: BlockWriter): void {
  const { opcode, operands } = w.instruction;
  const { name, operands: kinds, flow } = opcode!;
  const emitter = VALUE_EMITTERS[name] ?? OBJECT_EMITTERS[name] ?? CALL_EMITTERS[name];
  if (emitter) {
    emitter(w, ...(operands as never[]));
    return;
  }
  const registers = operands as number[];
  const writes = kinds[0]?.kind === "write";
  w.perform(`${name}(${["m", ...registers.slice(writes ? 1 : 0).map((register) => w.read(register))]})`);
  if (writes) w.write(registers[0]!, "t", RESULTS[name] ?? ofTypes(Types.Any));
  // Throw and Exit always set a signal, so the exit above is always taken.
  w.ended = flow === "stop";
}
