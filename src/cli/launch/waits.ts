import { LONGEST_PAUSE_MILLISECONDS } from "../../node/descriptors.js";
import { isOutputBlocked, stdout } from "../../node/stdio.js";

/** The waits that the command's own streams and `sleep` make a program do in the event loop. */
export class Waits {
  /** The program is waiting for standard input, and has taken none of it. */
  forInput = false;
  private hasEnded = false;
  private readonly wakers = new Set<() => void>();

  sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        this.wakers.delete(wake);
        clearTimeout(timer);
        resolve();
      };
      const timer = setTimeout(wake, milliseconds);
      this.wakers.add(wake);
    });
  }

  /** Repeats `attempt` until it gives a result. Gives nothing if the run ends first. */
  async poll<T>(attempt: () => T | undefined): Promise<T | undefined> {
    for (let pause = 1; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLISECONDS)) {
      await this.sleep(pause);
      const result = this.hasEnded ? undefined : attempt();
      if (result !== undefined || this.hasEnded) return result;
    }
  }

  /** A promise for the reader to catch up, if it is behind. A program that awaits it cannot pile up output. */
  forReader(): Promise<unknown> | undefined {
    if (!isOutputBlocked()) return undefined;
    return this.poll(() => {
      stdout.flush();
      return isOutputBlocked() ? undefined : true;
    });
  }

  /** The run has stopped. Cuts short every sleep and every wait for the reader, so that the program can be saved. */
  end(): void {
    this.hasEnded = true;
    for (const wake of this.wakers) wake();
  }
}
