import type { Vm } from "../../candle/vm/index.js";
import { stdout } from "../../node/stdio.js";

/** A program that prints this little is never made to pause for its output. */
const UNBUFFERED_WRITES = 100;
const LONGEST_DELAY_MILLISECONDS = 25;

/**
 * A running program's standard output. A system call for each line is slow, so lines are gathered; and the program
 * is made to pause shortly afterwards, so that they appear even if it then computes for ever.
 */
export class ProgramOutput {
  private vm: Vm | undefined;
  private writes = 0;
  private flushIsDue = false;

  attach(vm: Vm): void {
    this.vm = vm;
    vm.scheduler.onStop = () => {
      this.flushIsDue = false;
      stdout.flush();
    };
  }

  readonly write = (text: string): void => {
    stdout.write(text);
    if (this.flushIsDue) return;
    const { vm } = this;
    if (this.writes++ < UNBUFFERED_WRITES || vm === undefined || vm.scheduler.running.length === 0) stdout.flush();
    else {
      this.flushIsDue = true;
      vm.machine.setPauseAt(Math.min(vm.machine.pauseAt, performance.now() + LONGEST_DELAY_MILLISECONDS));
    }
  };

  /**
   * Sends what plugins print the same way. Node's own stream would queue it without bound while the program runs,
   * reorder it, and hide a closed pipe.
   */
  capturePlugins(onFailure: (error: unknown) => void): void {
    process.stdout.write = (chunk: string | Uint8Array, encoding?: unknown, callback?: unknown): boolean => {
      try {
        if (typeof chunk !== "string") stdout.writeBytes(chunk);
        else if (typeof encoding !== "string") this.write(chunk);
        else stdout.writeBytes(Buffer.from(chunk, encoding as BufferEncoding));
      } catch (error) {
        onFailure(error);
      }
      const done = callback ?? encoding;
      if (typeof done === "function") done(null);
      return true;
    };
  }
}
