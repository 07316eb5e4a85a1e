import type { Vm } from "../../candle/vm/index.js";
import { isOutputBlocked, stdout, writeError } from "../../node/stdio.js";
import { Interrupted, interruptibly } from "./interrupts.js";
import type { Waits } from "./waits.js";

/** A program that prints this little is never made to pause for its output. */
const UNBUFFERED_WRITES = 100;
const LONGEST_DELAY_MILLISECONDS = 25;

/**
 * A running program's standard output. A system call for each line is slow, so lines are gathered; and the program
 * is made to pause shortly afterwards, so that they appear even if it then computes for ever.
 */
export class ProgramOutput {
  /** When the run must end, on the clock of `performance.now`. */
  deadline = Number.POSITIVE_INFINITY;
  private vm: Vm | undefined;
  private writes = 0;
  private flushIsDue = false;

  constructor(private readonly waits: Waits) {}

  attach(vm: Vm): void {
    this.vm = vm;
    vm.scheduler.whenStopped(() => {
      this.flushIsDue = false;
      stdout.flush();
    });
  }

  /** Gives a promise for the program to wait for, if the reader is behind. */
  readonly write = (text: string): Promise<unknown> | undefined => {
    this.gather(text);
    return this.waits.forReader();
  };

  readonly writeError = (text: string): Promise<unknown> | undefined => {
    writeError(text);
    return this.waits.forReader();
  };

  /** For a writer that cannot be given a promise. It holds the thread until the reader has caught up. */
  readonly writeAndWait = (chunk: string | Uint8Array): void => {
    if (typeof chunk === "string") this.gather(chunk);
    else stdout.writeBytes(chunk);
    if (isOutputBlocked()) this.holdForReader();
  };

  readonly writeErrorAndWait = (text: string): void => {
    writeError(text);
    if (isOutputBlocked()) this.holdForReader();
  };

  private holdForReader(): void {
    try {
      interruptibly(() => stdout.flush(this.deadline));
    } catch (error) {
      // A run that listens for Ctrl+C stops in good order, and must not be kept waiting again meanwhile.
      if (!(error instanceof Interrupted && process.emit("SIGINT"))) throw error;
      this.deadline = 0;
    }
    // If the output is still blocked then the time is up, and the VM finds that out when it pauses.
    if (isOutputBlocked()) this.pauseWithin(0);
  }

  /**
   * Sends what plugins print the same way. Node's own stream would queue it without bound while the program runs,
   * reorder it, and hide a closed pipe.
   */
  capturePlugins(onFailure: (error: unknown) => void): void {
    process.stdout.write = (chunk: string | Uint8Array, encoding?: unknown, callback?: unknown): boolean => {
      try {
        const isEncoded = typeof chunk === "string" && typeof encoding === "string";
        this.writeAndWait(isEncoded ? Buffer.from(chunk, encoding as BufferEncoding) : chunk);
      } catch (error) {
        onFailure(error);
      }
      const done = callback ?? encoding;
      if (typeof done === "function") done(null);
      return true;
    };
  }

  private gather(text: string): void {
    stdout.write(text);
    if (this.flushIsDue) return;
    this.flushIsDue = this.writes++ >= UNBUFFERED_WRITES && this.pauseWithin(LONGEST_DELAY_MILLISECONDS);
    if (!this.flushIsDue) stdout.flush();
  }

  /** Gives false if the program is not running. */
  private pauseWithin(milliseconds: number): boolean {
    this.vm?.scheduler.pauseWithin(milliseconds);
    return this.vm?.scheduler.isRunning ?? false;
  }
}
