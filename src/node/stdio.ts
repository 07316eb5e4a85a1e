import { readSync, writeSync } from "node:fs";
import { FileError } from "./files.js";

/** Whoever was reading the output has gone, as when it is piped to `head`. */
export class OutputClosed extends Error {
  override name = "OutputClosed";
}

const BUFFERED_CHARACTERS = 1 << 16;

/** Repeats a call on a descriptor that another process has left non-blocking, until it is ready. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== "EAGAIN" && code !== "EINTR") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Synchronous, buffered output to a file descriptor. Nothing is lost at exit provided that `flush` is called. */
export class Output {
  private pending = "";

  constructor(
    private readonly descriptor: number,
    private readonly label: string,
  ) {}

  write(text: string): void {
    this.pending += text;
    if (this.pending.length >= BUFFERED_CHARACTERS) this.flush();
  }

  flush(): void {
    if (this.pending === "") return;
    const bytes = Buffer.from(this.pending);
    this.pending = "";
    this.send(bytes);
  }

  writeBytes(bytes: Uint8Array): void {
    this.flush();
    this.send(bytes);
  }

  private send(bytes: Uint8Array): void {
    try {
      for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(this.descriptor, bytes, done));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EPIPE") throw new OutputClosed(`${this.label} is closed`);
      throw new FileError("write", this.label, error);
    }
  }
}

export const stdout = new Output(1, "standard output");
const errorOutput = new Output(2, "standard error");

/** Writes to standard error at once, after all that was written to `stdout`. */
export function writeError(text: string): void {
  stdout.flush();
  errorOutput.write(text);
  errorOutput.flush();
}

/** Waits for some bytes of standard input, and returns how many it put in `into`: 0 at the end. */
export function readInput(into: Uint8Array): number {
  stdout.flush();
  try {
    return whenReady(() => readSync(0, into));
  } catch (error) {
    throw new FileError("read", "standard input", error);
  }
}
