import { fstatSync } from "node:fs";
import { std } from "../../candle/std/index.js";
import { type Plugin, RuntimeError } from "../../candle/vm/index.js";
import { fileAccess } from "../../node/file-access.js";
import { FileError } from "../../node/files.js";
import { readInput, stdout, writeError } from "../../node/stdio.js";

export interface StdSettings {
  readonly args: string[];
  readonly allowRead: string[];
  readonly allowWrite: string[];
  /** The run has a timeout, which must be able to end a wait for input. */
  readonly timed?: boolean;
  /** Ends a `sleep` early. */
  readonly wake?: AbortSignal | undefined;
  write(text: string): void;
}

const INPUT_PIECE_BYTES = 1 << 16;

function asOsError(error: unknown): unknown {
  return error instanceof FileError ? new RuntimeError("Os", error.message) : error;
}

function blockingInput(): () => Uint8Array | null {
  const piece = new Uint8Array(INPUT_PIECE_BYTES);
  return () => {
    try {
      const length = readInput(piece);
      return length === 0 ? null : piece.subarray(0, length);
    } catch (error) {
      throw asOsError(error);
    }
  };
}

/** Waits in the event loop, where a timeout can end the wait. A file never keeps a program waiting. */
function interruptibleInput(): () => Promise<Uint8Array | null> | Uint8Array | null {
  const blocking = blockingInput();
  let pieces: AsyncIterator<Uint8Array> | undefined;
  return () => {
    if (pieces === undefined) {
      const stats = fstatSync(0);
      if (stats.isFile() || stats.isDirectory()) return blocking();
      pieces = process.stdin[Symbol.asyncIterator]();
    }
    stdout.flush();
    return pieces.next().then(
      ({ value }) => value ?? null,
      (error) => Promise.reject(asOsError(new FileError("read", "standard input", error))),
    );
  };
}

async function sleep(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  const { setTimeout } = require("node:timers/promises") as typeof import("node:timers/promises");
  await setTimeout(milliseconds, undefined, { signal }).catch(() => {});
}

/** `std` as `wick run` offers it: the process's streams and clocks, and files only where they were allowed. */
export function stdForCommand(options: StdSettings): Plugin {
  const { args, allowRead, allowWrite, write } = options;
  return std({
    stdout: write,
    stderr: writeError,
    stdin: options.timed ? interruptibleInput() : blockingInput(),
    args,
    seed: Math.random(),
    time: Date.now,
    clock: () => performance.now(),
    sleep: (milliseconds) => sleep(milliseconds, options.wake),
    files: fileAccess({ read: allowRead, write: allowWrite }),
  });
}
