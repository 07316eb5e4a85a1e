import { type Bytes, viewOf } from "../../bytes/view.js";

/** The first four bytes of a `.gesb` file: ASCII `GESB`. */
export const MAGIC: readonly number[] = [0x47, 0x45, 0x53, 0x42];

/** Whether the bytes start as a `.gesb` file does. This says nothing about the rest of them. */
export function isGesb(input: Bytes): boolean {
  const bytes = viewOf(input, "isGesb takes the bytes of a file");
  return MAGIC.every((byte, index) => bytes[index] === byte);
}
