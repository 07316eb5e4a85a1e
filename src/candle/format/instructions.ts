import { ByteReader } from "../../bytes/reader.js";
import { decodeUtf8, hex } from "../../bytes/text.js";
import type { ByteWriter } from "../../bytes/writer.js";
import { MAX_ARITY } from "./limits.js";
import { OPCODES, type Opcode, type OperandKind } from "./opcodes.js";
import { isScalar, VALUE_TYPES } from "./types.js";

/** A Char's value is its code point. */
export type Constant =
  | { readonly type: "Null"; readonly value: null }
  | { readonly type: "Bool"; readonly value: boolean }
  | { readonly type: "Byte" | "Number" | "Char"; readonly value: number };

/** A register or an offset is a number, and a list is an array of registers. */
export type OperandValue = number | string | Constant | readonly number[];

/** Why bytes are not an instruction. The VM raises this if it reaches them. */
export class DecodeFault {
  constructor(
    readonly type: string,
    readonly message: string,
  ) {}
}

export interface Instruction {
  readonly address: number;
  /** The address after the last byte decoded. */
  readonly next: number;
  /** Missing only when the fault is in the opcode byte. */
  readonly opcode: Opcode | undefined;
  /** In encoding order. With a fault, those that came before it. */
  readonly operands: readonly OperandValue[];
  readonly fault: DecodeFault | undefined;
}

const CUT_SHORT = new DecodeFault("UnexpectedBytecodeEnd", "Reached end of bytecode while reading");
export const INVALID_STRING = new DecodeFault("InvalidString", "Invalid UTF-8 string");
export const INVALID_NUMBER = new DecodeFault("InvalidNumber", "Invalid Number");

/** A decoder forgets all the instructions that it has kept when there are this many. */
const MOST_KEPT = 64;

/** Decodes at any address, since a jump may land anywhere. */
export class InstructionDecoder {
  private readonly reader: ByteReader;
  private readonly kept = new Map<number, Instruction>();

  constructor(code: Uint8Array) {
    this.reader = new ByteReader(code, () => CUT_SHORT);
  }

  at(address: number): Instruction {
    const { reader } = this;
    const operands: OperandValue[] = [];
    let opcode: Opcode | undefined;
    let fault: DecodeFault | undefined;
    reader.offset = address;
    try {
      const byte = reader.u8();
      opcode = OPCODES[byte];
      if (!opcode) throw new DecodeFault("InvalidOpcode", `Invalid opcode found (0x${hex(byte, 2)})`);
      for (let i = 0; i < opcode.operands.length; i++) operands.push(this.operand(opcode, opcode.operands[i]!.kind));
    } catch (thrown) {
      if (!(thrown instanceof DecodeFault)) throw thrown;
      fault = thrown;
    }
    return { address, next: reader.offset, opcode, operands, fault };
  }

  /** Like `at`, for an instruction that is likely to be asked for again and again. */
  remembered(address: number): Instruction {
    let instruction = this.kept.get(address);
    if (instruction === undefined) {
      if (this.kept.size === MOST_KEPT) this.kept.clear();
      instruction = this.at(address);
      this.kept.set(address, instruction);
    }
    return instruction;
  }

  private operand(opcode: Opcode, kind: OperandKind): OperandValue {
    const { reader } = this;
    switch (kind) {
      case "offset":
        return reader.i32();
      case "constant":
        return this.constant();
      case "string": {
        const text = decodeUtf8(reader.bytes(reader.u32()));
        if (text === undefined) throw INVALID_STRING;
        return text;
      }
      case "list": {
        const count = reader.u8();
        if (count > MAX_ARITY) {
          const what = opcode.name === "NewClosure" ? "Closure capture" : "Call parameter";
          throw new DecodeFault("InvalidInput", `${what} count exceeds maximum of 8`);
        }
        const registers: number[] = [];
        while (registers.length < count) registers.push(reader.u8());
        return registers;
      }
      default:
        return reader.u8();
    }
  }

  private constant(): Constant {
    const { reader } = this;
    const tag = reader.u8();
    const type = VALUE_TYPES[tag];
    switch (type) {
      case "Null":
        return { type, value: null };
      case "Byte":
        return { type, value: reader.u8() };
      case "Bool":
        return { type, value: reader.u8() !== 0 };
      case "Number": {
        const value = reader.f64();
        if (!Number.isFinite(value)) throw INVALID_NUMBER;
        return { type, value };
      }
      case "Char": {
        const value = reader.u32();
        if (!isScalar(value)) throw new DecodeFault("InvalidChar", "Invalid UTF-8 character");
        return { type, value };
      }
      case undefined:
        throw new DecodeFault("InvalidValueType", `Invalid value type found (0x${hex(tag, 2)})`);
      default:
        throw new DecodeFault("ValueNotSerializable", `${type} values cannot be serialized`);
    }
  }
}

/** The address that a well-formed jump or branch goes to. It may lie outside the code. */
export function jumpTarget(instruction: Instruction): number {
  return instruction.next + (instruction.operands[0] as number);
}

/** Appends one instruction. `operands` are in encoding order, and the caller has checked their ranges. */
export function encodeInstruction(writer: ByteWriter, opcode: Opcode, operands: readonly OperandValue[]): void {
  writer.u8(opcode.byte);
  for (let i = 0; i < opcode.operands.length; i++) {
    const value = operands[i];
    switch (opcode.operands[i]!.kind) {
      case "offset":
        writer.u32(value as number);
        break;
      case "constant":
        encodeConstant(writer, value as Constant);
        break;
      case "string":
        writer.string(value as string);
        break;
      case "list":
        writer.u8((value as number[]).length);
        for (const register of value as number[]) writer.u8(register);
        break;
      default:
        writer.u8(value as number);
    }
  }
}

function encodeConstant(writer: ByteWriter, { type, value }: Constant): void {
  writer.u8(VALUE_TYPES.indexOf(type));
  if (type === "Number") writer.f64(value);
  else if (type === "Char") writer.u32(value);
  else if (type !== "Null") writer.u8(Number(value));
}
