/** The standard streams, used synchronously. Node's own would queue output without bound while a program runs. */
import { constants, fstatSync, openSync, readSync, writeSync } from "node:fs";
import { whenReady } from "./descriptors.js";
import { FileError } from "./files.js";

/** Whoever was reading the output has gone, as when it is piped to `head`. */
export class OutputClosed extends Error {
  override name = "OutputClosed";
}

/** How a write learns that the reader has gone: from a pipe, and from a socket that was closed with data unread. */
const READER_GONE = ["EPIPE", "ECONNRESET", "ENOTCONN"];
const BUFFERED_CHARACTERS = 1 << 16;
/** An empty pipe takes this much on every system, so a command that prints no more is spared the cost of `unblock`. */
const SMALLEST_PIPE_BYTES = 4096;

/** Gives the time, on the clock of `performance.now`, at which a wait that starts now is given up. */
let waitLimit: (() => number) | undefined;

/**
 * From now on, a stream that is not ready is waited for only until the time that `limit` gives, and in a way that
 * Ctrl+C can end. Output that is left over then stays in order for the next flush.
 */
export function limitWaits(limit: () => number): void {
  waitLimit = limit;
}

/** For each standard stream that has been made non-blocking, the descriptor to use for it. */
const unblocked = new Map<number, number>();

/** Makes a standard stream non-blocking, if waits are limited, and gives the descriptor to use. */
function unblock(stream: number): number {
  if (waitLimit === undefined) return stream;
  if (!unblocked.has(stream)) {
    const stats = fstatSync(stream);
    const isScreen = stream !== 0 && stats.isCharacterDevice();
    unblocked.set(stream, isScreen ? reopened(stream) : stream);
    if (!isScreen && !stats.isFile() && !stats.isDirectory()) openNodeStream(stream);
  }
  return unblocked.get(stream)!;
}

/** Node makes a pipe, a socket or a terminal's input non-blocking when it opens its own stream on one. */
function openNodeStream(stream: number): void {
  try {
    void process[(["stdin", "stdout", "stderr"] as const)[stream]!];
  } catch {
    // Ctrl+C came while Node was loading the code for an earlier stream. This one stays blocking, for the last message.
  }
}

/** A terminal can stall too. It is opened again, since the shell shares the mode of the first opening. */
function reopened(stream: number): number {
  try {
    return openSync(`/dev/fd/${stream}`, constants.O_WRONLY | constants.O_NONBLOCK | constants.O_NOCTTY);
  } catch {
    return stream;
  }
}

/** What has been flushed but not yet taken by a reader, for both output streams, oldest first. */
const backlog: { output: Output; bytes: Uint8Array }[] = [];
/** Stays true if Ctrl+C ends the thread's work in the middle of a write, when it is not known what was written. */
let isSending = false;

/** Whether output is waiting for its reader. That happens only after `limitWaits`. */
export function isOutputBlocked(): boolean {
  return backlog.length > 0;
}

/** Gives up the output that is waiting for its reader, and tells whether there was any. */
export function dropBlockedOutput(): boolean {
  isSending = false;
  return backlog.splice(0).length > 0;
}

function sendBacklog(limit: number | undefined): void {
  if (isSending) dropBlockedOutput();
  isSending = true;
  try {
    for (let next = backlog[0]; next !== undefined; next = backlog[0]) {
      const count = next.output.send(next.bytes, limit);
      if (count === undefined) break;
      next.bytes = next.bytes.subarray(count);
      if (next.bytes.length === 0) backlog.shift();
    }
  } catch (error) {
    dropBlockedOutput();
    throw error;
  }
  isSending = false;
}

/** Buffered output to a file descriptor. Nothing is lost at exit provided that `flush` is called. */
export class Output {
  private pending = "";
  private bytesOffered = 0;

  constructor(
    private readonly descriptor: number,
    private readonly label: string,
  ) {}

  write(text: string): void {
    this.pending += text;
    if (this.pending.length >= BUFFERED_CHARACTERS) this.flush();
  }

  /** `limit` takes the place of the one from `limitWaits`. */
  flush(limit?: number): void {
    if (this.pending !== "") backlog.push({ output: this, bytes: Buffer.from(this.pending) });
    this.pending = "";
    if (backlog.length > 0) sendBacklog(limit ?? waitLimit?.());
  }

  writeBytes(bytes: Uint8Array): void {
    this.flush();
    // A copy, since the caller may use its array again while this waits.
    backlog.push({ output: this, bytes: Buffer.from(bytes) });
    this.flush();
  }

  /** @internal Writes some of `bytes` and gives their count, or nothing if the reader took none by `limit`. */
  send(bytes: Uint8Array, limit: number | undefined): number | undefined {
    try {
      this.bytesOffered += bytes.length;
      // A time limit must hold even if another writer has filled the pipe already.
      const mayBlock = this.bytesOffered > SMALLEST_PIPE_BYTES || Number.isFinite(limit);
      const descriptor = mayBlock ? unblock(this.descriptor) : this.descriptor;
      return whenReady(() => writeSync(descriptor, bytes), limit);
    } catch (error) {
      if (READER_GONE.includes((error as NodeJS.ErrnoException).code!))
        throw new OutputClosed(`${this.label} is closed`);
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

/**
 * Waits for some bytes of standard input, and gives how many it put in `into`: 0 at the end, and nothing if the time
 * `limit` came first. A regular file can be read at a `position`, which leaves its own position alone.
 */
export function readInput(into: Uint8Array, position: number | null = null, limit = waitLimit?.()): number | undefined {
  try {
    unblock(0);
    return whenReady(() => readSync(0, into, 0, into.length, position), limit);
  } catch (error) {
    throw new FileError("read", "standard input", error);
  }
}
