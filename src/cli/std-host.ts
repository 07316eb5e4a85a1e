import { fileAccess } from "../node/file-access.js";
import { FileError } from "../node/files.js";
import { readInput, writeError } from "../node/stdio.js";
import { std } from "../std/index.js";
import { type Plugin, RuntimeError } from "../vm/index.js";
import type { StdOptions } from "./plugins.js";

const INPUT_PIECE_BYTES = 1 << 16;

function standardInput(): () => Uint8Array | null {
  const piece = new Uint8Array(INPUT_PIECE_BYTES);
  return () => {
    try {
      const length = readInput(piece);
      return length === 0 ? null : piece.subarray(0, length);
    } catch (error) {
      throw error instanceof FileError ? new RuntimeError("Os", error.message) : error;
    }
  };
}

/** `std` as `wick run` offers it: the process's streams and clocks, and files only where they were allowed. */
export function stdForCommand({ args, allowRead, allowWrite, write }: StdOptions): Plugin {
  return std({
    stdout: write,
    stderr: writeError,
    stdin: standardInput(),
    args,
    seed: Math.random(),
    time: Date.now,
    clock: () => performance.now(),
    sleep: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
    files: fileAccess({ read: allowRead, write: allowWrite }),
  });
}
