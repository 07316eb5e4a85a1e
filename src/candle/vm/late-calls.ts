/**
 * Finds the run that a plugin's call belongs to, when the plugin makes it after an `await`. By then nothing is on the
 * stack, and the host's calls look the same. Only Node can follow a promise chain; in a browser the plugin passes
 * `vm.signal` on itself.
 */
import type { Task } from "./task.js";

/** The part of Node's `AsyncLocalStorage` that is used. */
interface Storage {
  run(store: Caller, action: () => void): void;
  getStore(): Caller | undefined;
  disable(): void;
}

interface Caller {
  readonly owner: object;
  readonly task: Task;
}

let storage: Storage | undefined;
/** The runs and pending promises that need `storage`. It slows all of the process's promises, so it is off at 0. */
let users = 0;

function release(): void {
  if (--users === 0) storage!.disable();
}

/** Runs `action`, and marks whatever native functions start meanwhile as the work of `task` in the VM of `owner`. */
export function runAsCaller(owner: object, task: Task, action: () => void): void {
  const hooks = storage ? undefined : globalThis.process?.getBuiltinModule?.("async_hooks");
  if (hooks) storage = new hooks.AsyncLocalStorage();
  if (storage === undefined) {
    action();
    return;
  }
  users++;
  try {
    storage.run({ owner, task }, action);
  } finally {
    release();
  }
}

/** Keeps the marks until a native function's promise has settled. */
export function notePromise(settled: Promise<void>): void {
  if (users === 0) return;
  users++;
  settled.then(release);
}

/** The task whose native function, still awaited or given up on, has led to the code that is now running. */
export function lateCaller(owner: object): Task | undefined {
  const caller = users === 0 ? undefined : storage!.getStore();
  if (caller?.owner !== owner) return undefined;
  const { task } = caller;
  return task.state === "waiting" || task.state === "cancelled" ? task : undefined;
}
