import type { Instruction } from "./model.js";
import { type Operand, type OperandKind, signed16 } from "./opcodes.js";
import { payloadWords } from "./payload.js";

/** A place in the code, which instructions can refer to before it is placed. */
export class Label {
  /** Set by `ProgramBuilder.place`. */
  address: number | undefined;
}

/**
 * An operand as a builder takes it: a number for a register, id, kind or small integer; a string for a text, tag or
 * type; an array of registers or of names for a list; a `Label` or number for an address. An `i64` is a bigint or a safe
 * integer. An `f64` is a number, or its exact bits as a bigint.
 */
export type OperandValue = number | bigint | string | Label | readonly number[] | readonly string[];

export interface Pools {
  string(text: string): number;
  list(elements: readonly number[]): number;
}

function isWord(value: unknown): value is number {
  return typeof value === "number" && (value & 0xffff) === value;
}

function isString(value: unknown): value is string {
  return typeof value === "string";
}

export type MutableInstruction = { -readonly [Key in keyof Instruction]: number };

/** Stores an operand in its words. If the value does not suit it, the result is a description of what would. */
export function storeOperand(
  instruction: MutableInstruction,
  { kind, word }: Operand,
  value: unknown,
  pools: Pools,
): string | undefined {
  const encoded = kind === "i64" || kind === "f64" ? encodePayload(kind, value) : encodeWord(kind, value, pools);
  if (typeof encoded === "string") return encoded;
  if (typeof encoded === "object") Object.assign(instruction, encoded);
  else if (word === "w0") instruction.w0 = encoded;
  else if (word === "w1") instruction.w1 = encoded;
  else instruction[word] = encoded;
  return undefined;
}

function encodeWord(kind: OperandKind, value: unknown, pools: Pools): number | string {
  switch (kind) {
    case "str":
    case "tag":
    case "type":
      return isString(value) ? pools.string(value) : "a string";
    case "dsts":
    case "regs":
    case "srcs":
      return Array.isArray(value) && value.every(isWord) ? pools.list(value) : "an array of registers";
    case "keys":
    case "labels":
    case "shape":
      if (!Array.isArray(value) || !value.every(isString)) return "an array of strings";
      return pools.list(value.map((text) => pools.string(text)));
    case "i16":
      return typeof value === "number" && signed16(value) === value
        ? value & 0xffff
        : "an integer from -32768 to 32767";
    default:
      return isWord(value) ? value : `${kind === "addr" ? "a Label or " : ""}an integer from 0 to 65535`;
  }
}

function encodePayload(kind: "i64" | "f64", value: unknown): Partial<Instruction> | string {
  if (kind === "f64") {
    return typeof value === "number" || (typeof value === "bigint" && BigInt.asUintN(64, value) === value)
      ? payloadWords(value)
      : "a number, or its 64 bits as a bigint";
  }
  const integer = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  return typeof integer === "bigint" && BigInt.asIntN(64, integer) === integer
    ? payloadWords(integer)
    : "a safe integer, or a bigint from -(2^63) to 2^63 - 1";
}
