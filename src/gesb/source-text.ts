import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

const LF = 0x0a;
const CR = 0x0d;

export const BOM = "\ufeff";

export function hashOf(text: Uint8Array): string {
  return bytesToHex(sha256(text));
}

/** Whether an offset is inside the UTF-8 of a character. The end of the text is not. */
export function splitsCharacter(text: Uint8Array, offset: number): boolean {
  return offset < text.length && (text[offset]! & 0xc0) === 0x80;
}

/** The offset after the first LF, CRLF or lone CR from `offset` on, or -1 on the last line. */
export function nextLineStart(text: Uint8Array, offset: number): number {
  for (let at = offset; at < text.length; at++) {
    const byte = text[at]!;
    if (byte > CR) continue;
    if (byte === LF) return at + 1;
    if (byte === CR) return text[at + 1] === LF ? at + 2 : at + 1;
  }
  return -1;
}

export function lineStartsOf(text: Uint8Array): number[] {
  const starts: number[] = [];
  for (let start = 0; start >= 0; start = nextLineStart(text, start)) starts.push(start);
  return starts;
}
