/** Reading and writing descriptors that may be non-blocking, as a pipe is once any process has made it so. */

/** The first pause is short so that a busy pipeline flows, and each is twice the last so that an idle one costs nothing. */
const FIRST_PAUSE_MILLISECONDS = 0.05;
export const LONGEST_PAUSE_MILLISECONDS = 10;

/**
 * Repeats a read or a write until the descriptor is ready, and gives its count of bytes. Gives `undefined` if the time
 * `limit`, on the clock of `performance.now`, comes first. Ctrl+C can end the pauses, as it cannot a blocking call.
 */
export function whenReady(transfer: () => number, limit = Number.POSITIVE_INFINITY): number | undefined {
  for (let pause = FIRST_PAUSE_MILLISECONDS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLISECONDS)) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== "EAGAIN" && code !== "EINTR") throw error;
    }
    if (performance.now() >= limit) return undefined;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
  }
}
