import { decodeUtf8 } from "../../bytes/text.js";
import type { PluginContext } from "../vm/index.js";
import { invalid, pay, reserveText } from "./costs.js";

/** Where some bytes came from. */
export interface Origin {
  readonly name: string;
  /** The line that they start on. */
  readonly line: number;
  /** Whether a byte order mark may come first. */
  readonly atStart: boolean;
}

export const NEWLINE = 10;
export const RETURN = 13;

/** Text as a program sees it: without a byte order mark, and with LF for CRLF. */
export function decodeText(vm: PluginContext, bytes: Uint8Array, origin: Origin): string {
  reserveText(vm, bytes.length);
  pay(vm, bytes.length);
  const text = decodeUtf8(withPlainEndings(bytes));
  if (text === undefined) throw invalid(vm, whyNotText(bytes, origin));
  return origin.atStart && text.startsWith("\ufeff") ? text.slice(1) : text;
}

/** Turns CRLF into LF. It works on bytes, since `String.replace` would need tens of bytes for each line. */
function withPlainEndings(bytes: Uint8Array): Uint8Array {
  if (!bytes.includes(RETURN)) return bytes;
  const plain = new Uint8Array(bytes.length);
  let length = 0;
  for (let i = 0; i < bytes.length; i++)
    if (bytes[i] !== RETURN || bytes[i + 1] !== NEWLINE) plain[length++] = bytes[i]!;
  return plain.subarray(0, length);
}

export function countLines(bytes: Uint8Array): number {
  let count = 0;
  for (let i = 0; i < bytes.length; i++) if (bytes[i] === NEWLINE) count++;
  return count;
}

/** A byte order mark in UTF-16, in each order. */
const UTF_16_MARKS = [0xfffe, 0xfeff];

function whyNotText(bytes: Uint8Array, { name, line, atStart }: Origin): string {
  const mark = (bytes[0]! << 8) | bytes[1]!;
  if (atStart && UTF_16_MARKS.includes(mark)) return `Cannot read ${name} as text: it is UTF-16, not UTF-8`;
  // Halve the range that holds the first bad line, cutting only after a newline.
  let start = 0;
  for (let end = bytes.length; ; ) {
    const range = bytes.subarray(start, end - 1);
    const cut =
      start + 1 + Math.max(range.indexOf(NEWLINE, range.length >> 1), range.lastIndexOf(NEWLINE, range.length >> 1));
    if (cut === start) break;
    if (decodeUtf8(bytes.subarray(start, cut)) === undefined) end = cut;
    else start = cut;
  }
  return `Cannot read ${name} as text: line ${line + countLines(bytes.subarray(0, start))} is not valid UTF-8`;
}
