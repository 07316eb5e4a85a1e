import { LoadError } from "wickvm";
import { readExecutable } from "wickvm/casm";
import { excerpt, LONGEST_MESSAGE } from "../../text.js";
import type { Report } from "../report.js";

const MAGIC_BYTES = 4;

/** Gives nothing for an executable that can be read. */
export function reportOnDamage(bytes: Uint8Array, content: Blob): Report | undefined {
  try {
    readExecutable(bytes);
    return undefined;
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    const { type, offset } = error;
    const message = excerpt(error.message, LONGEST_MESSAGE) + (offset === undefined ? "" : ` (byte offset ${offset})`);
    const range = offset === undefined ? undefined : { offset, size: type === "InvalidMagic" ? MAGIC_BYTES : 1 };
    const fault = { title: type, message, range };
    return { kind: "report", format: "CandleVM executable", content, regions: [], facts: [], fault };
  }
}
