import type { OpcodeName } from "../format/opcodes.js";
import { shapeOf } from "../runtime/operations/shape.js";
import { Types } from "../runtime/values/type-sets.js";
import { CALL_EMITTERS } from "./emit-calls.js";
import { OBJECT_EMITTERS } from "./emit-objects.js";
import { VALUE_EMITTERS } from "./emit-values.js";
import { BOOL, type Fact, ofTypes } from "./facts.js";
import { TYPE_EMITTERS } from "./type-tests.js";
import type { BlockWriter } from "./writer.js";

const STRING = ofTypes(Types.String);

/** What is known about the results of the operations that have no emitter. */
const RESULTS: Partial<Record<OpcodeName, Fact>> = {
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
  const { name, flow } = opcode!;
  const emitter = VALUE_EMITTERS[name] ?? OBJECT_EMITTERS[name] ?? CALL_EMITTERS[name] ?? TYPE_EMITTERS[name];
  if (emitter) {
    emitter(w, ...(operands as never[]));
    return;
  }
  const { destination, inputs } = shapeOf(w.instruction);
  w.perform(`${name}(${["m", ...inputs.map((register) => w.read(register))]})`);
  if (destination !== undefined) w.write(destination, "t", RESULTS[name] ?? ofTypes(Types.Any));
  // Throw and Exit always set a signal, so the exit above is always taken.
  w.ended = flow === "stop";
}
