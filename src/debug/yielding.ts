/** Giving way to the event loop between slices of a run. */
export const SLICE_MILLISECONDS = 5;
/** A longer timer would fire at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** A message is the one way to yield that browsers do not delay. */
export function nextEvent(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Waits for `event`, but no longer than the deadline or the abort. */
export async function waitFor(event: Promise<void>, deadline: number, signal: AbortSignal | undefined): Promise<void> {
  let wake!: () => void;
  const woken = new Promise<void>((resolve) => {
    wake = resolve;
  });
  const timed = deadline !== Number.POSITIVE_INFINITY;
  const timer = timed ? setTimeout(wake, Math.min(deadline - performance.now(), LONGEST_TIMER)) : undefined;
  signal?.addEventListener("abort", wake);
  event.then(wake);
  await woken;
  clearTimeout(timer);
  signal?.removeEventListener("abort", wake);
}
