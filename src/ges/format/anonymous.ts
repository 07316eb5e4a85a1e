import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { encodeUtf8 } from "../../bytes/text.js";
import type { Program } from "./model.js";
import { WORDS, wordOf } from "./opcodes.js";

const INSTRUCTION_BYTES = 16;
const NAME_DIGITS = 16;

/** A module name for a program that was given none. It depends on what the program does, not on how it was written. */
export function anonymousName({ code, ...tables }: Pick<Program, "strings" | "lists" | "bindings" | "code">): string {
  const bytes = new DataView(new ArrayBuffer(code.length * INSTRUCTION_BYTES));
  let at = 0;
  for (const instruction of code) {
    bytes.setUint8(at++, instruction.opcode);
    bytes.setUint8(at++, instruction.unitAndFlags);
    for (const word of WORDS) {
      bytes.setUint16(at, wordOf(instruction, word));
      at += 2;
    }
  }
  const hash = sha256
    .create()
    .update(encodeUtf8(JSON.stringify(tables)))
    .update(new Uint8Array(bytes.buffer));
  return `anonymous.m${bytesToHex(hash.digest()).slice(0, NAME_DIGITS)}`;
}
