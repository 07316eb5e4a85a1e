import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

const LF = 0x0a;
const CR = 0x0d;

export const BOM = "\ufeff";

export const LINE_BREAK = /\r\n?|\n/g;

export function hashOf(text: Uint8Array): string {
  return bytesToHex(sha256(text));
}

/** Whether an offset is inside the UTF-8 of a character. The end of the text is not. */
export function splitsCharacter(text: Uint8Array, offset: number): boolean {
  return offset < text.length && (text[offset]! & 0xc0) === 0x80;
}

/** Whether a line starts at an offset above 0, which it does after an LF, a CRLF or a lone CR. */
export function followsLineBreak(text: Uint8Array, offset: number): boolean {
  return text[offset - 1] === LF || (text[offset - 1] === CR && text[offset] !== LF);
}

export function lineStartsOf(text: Uint8Array): number[] {
  const starts = [0];
  for (let offset = 1; offset <= text.length; offset++) if (followsLineBreak(text, offset)) starts.push(offset);
  return starts;
}

/** This searches the string, which engines do many times faster than a loop over its bytes. */
export function countLines(text: string): number {
  let lines = 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  for (let at = text.indexOf("\r"); at >= 0; at = text.indexOf("\r", at + 1)) if (text[at + 1] !== "\n") lines++;
  return lines;
}
