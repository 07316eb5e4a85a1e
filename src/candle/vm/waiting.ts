/** Ways for an asynchronous run to give the event loop its turn. */

/** An asynchronous run lets the event loop in this often. */
export const SLICE_MILLISECONDS = 5;
/** A longer timer would fire at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** Resolves in a later turn of the event loop. Browsers delay timers but not messages; jsdom has only timers. */
export function nextEvent(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof MessageChannel === "undefined") {
      setTimeout(resolve);
      return;
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Calls `action` once `performance.now` has reached `deadline`. Gives a function that calls it off. */
export function atDeadline(deadline: number, action: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const set = (): void => {
    const delay = Math.min(Math.max(Math.ceil(deadline - performance.now()), 0), LONGEST_TIMER);
    timer = setTimeout(() => (performance.now() >= deadline ? action() : set()), delay);
  };
  if (deadline !== Number.POSITIVE_INFINITY) set();
  return () => clearTimeout(timer);
}

const abortActions = new WeakMap<AbortSignal, Set<() => void>>();

function runAbortActions(this: AbortSignal): void {
  for (const action of abortActions.get(this)!) action();
}

/**
 * Calls `action` when `signal` fires. Gives a function that calls it off. A signal gets one listener however many runs
 * share it, since adding a listener takes time for each that is there already.
 */
export function onAbort(signal: AbortSignal, action: () => void): () => void {
  const actions = abortActions.get(signal) ?? new Set();
  abortActions.set(signal, actions.add(action));
  if (actions.size === 1) signal.addEventListener("abort", runAbortActions);
  return () => {
    actions.delete(action);
    if (actions.size === 0) signal.removeEventListener("abort", runAbortActions);
  };
}
