import type { Frame } from "../runtime/frame.js";
import { ASYNC_CALL_SIZE } from "../runtime/memory/sizes.js";
import type { Value } from "../runtime/values/values.js";
import { Task } from "./task.js";

/** What an unfinished task counts for against the memory limit, besides its frames. */
export const TASK_SIZE = 256;

/** What a promise of the host's counts for while a script waits for it. */
export const PROMISE_SIZE = 1024;

/** A VM's top level and its other unfinished tasks. */
export class TaskList {
  readonly main = new Task(-1);
  /** By id, in the order in which they were made. */
  readonly unfinished = new Map<number, Task>();
  nextId = 1;
  /** The calls that stopped short, oldest first. Some may have ended since. */
  private calls: Task[] = [];

  constructor() {
    this.main.id = 0;
  }

  add(task: Task, id = this.nextId++): void {
    task.id = id;
    this.unfinished.set(id, task);
  }

  remove(task: Task): void {
    this.unfinished.delete(task.id);
    if (this.calls.length > 2 * this.unfinished.size) this.calls = this.interruptedCalls();
  }

  /** Makes a call that has stopped short the one that `resume` goes on with. */
  noteInterrupted(task: Task): void {
    if (this.calls.at(-1) !== task) this.calls.push(task);
  }

  latestInterrupted(): Task | undefined {
    while (this.calls.at(-1)?.hasEnded) this.calls.pop();
    return this.calls.at(-1);
  }

  /** Oldest first. */
  interruptedCalls(): Task[] {
    return [...new Set(this.calls.toReversed())].filter((task) => !task.hasEnded).reverse();
  }

  /** Adds what the tasks keep alive to `frames` and `values`, and gives their own size. `others` may repeat them. */
  gather(others: readonly Task[], frames: Frame[], values: Value[]): number {
    let bytes = this.unfinished.size * TASK_SIZE;
    for (const task of new Set([this.main, ...this.unfinished.values(), ...others])) {
      for (const frame of task.frames) frames.push(frame);
      task.countedFrames = task.frames.length;
      values.push(task.tag);
      for (const value of task.promised ?? []) values.push(value);
      bytes += (task.promised?.size ?? 0) * PROMISE_SIZE;
      if (task.start) values.push(task.start.callee, ...task.start.args);
      if (task.claimed) bytes += ASYNC_CALL_SIZE;
    }
    return bytes;
  }
}
