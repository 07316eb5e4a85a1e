import type { WickError } from "../../source/errors.js";
import { UsageError } from "../runtime/errors.js";
import { Stage } from "../runtime/frame.js";
import { expose } from "../runtime/host/object-ref.js";
import type { AsyncOptions, InspectedFrame, Task as PublicTask, RunState, StopState } from "../runtime/host/task.js";
import { ErrorObject, type Value } from "../runtime/values/values.js";
import { checkLimit, refuseOptions, signalOf } from "./options.js";
import type { AsyncRunner } from "./run-async.js";
import { checkIdle, finishOutermost, runShare } from "./run-sync.js";
import type { Scheduler } from "./scheduler.js";
import type { Task } from "./task.js";
import { describeFrame } from "./trace.js";

/** How a task's values cross to the host and back. A language with values of its own, such as JavaScript, has its own. */
export interface Crossing<Result, Argument> {
  toHost(value: Value): Result;
  fromHost(value: Argument | undefined): Value;
  /** Gives the Candle Error that raises `error` in the program. */
  errorFromHost(error: Error): Value;
  /** For a function or an instance in a slot's state: the value that it stands for, if the language gave it one. */
  valueBehind?(state: object): Value | undefined;
  /** The inverse of `valueBehind`. */
  stateFor?(value: Value): unknown;
}

/** What a handle needs of its VM. */
export interface TaskOwner {
  readonly scheduler: Scheduler;
  readonly runner: AsyncRunner;
}

/** The host's view of a task. `Task` in runtime/host/task.ts documents its members. */
export class TaskHandle<Result, Argument> implements PublicTask<Result, Argument> {
  readonly #owner: TaskOwner;
  readonly #task: Task;
  readonly #crossing: Crossing<Result, Argument>;
  #finished: Promise<Result> | undefined;

  constructor(owner: TaskOwner, task: Task, crossing: Crossing<Result, Argument>) {
    this.#owner = owner;
    this.#task = task;
    this.#crossing = crossing;
  }

  /** The task of `handle`, if it is a handle of this scheduler's VM. */
  static taskOf(handle: object, scheduler: Scheduler): Task | undefined {
    return #task in handle && handle.#owner.scheduler === scheduler ? handle.#task : undefined;
  }

  get id(): number {
    return this.#task.id;
  }

  get state(): RunState {
    return this.#task.state;
  }

  get tag(): Result {
    return this.#crossing.toHost(this.#task.tag);
  }

  set tag(value: Argument) {
    this.#task.tag = this.#crossing.fromHost(value);
  }

  get request(): Result | undefined {
    const { request } = this.#task;
    return request === undefined ? undefined : this.#crossing.toHost(request);
  }

  get result(): Result | undefined {
    return this.state === "exited" ? this.#crossing.toHost(this.#task.result) : undefined;
  }

  get error(): WickError | undefined {
    return this.#task.failure;
  }

  get fuelUsed(): number {
    return this.#task.fuelUsed;
  }

  get finished(): Promise<Result> {
    const task = this.#task;
    this.#finished ??= new Promise<void>((resolve) => {
      if (task.hasEnded) resolve();
      else task.onEnd = resolve;
    }).then(() => (task.failure ? Promise.reject(task.failure) : this.result!));
    return this.#finished;
  }

  runFor(fuel: number): StopState {
    return runShare(this.#idle(), this.#task, Math.floor(checkLimit("fuel", fuel)));
  }

  run(options?: unknown): Result {
    refuseOptions(options, "run");
    return this.#crossing.toHost(finishOutermost(this.#idle(), this.#task));
  }

  async runAsync(options: AsyncOptions = {}): Promise<Result> {
    // A native function may hand over a task that it has started. The run begins when that function has returned.
    const task = this.#task;
    if (task.state !== "ready" || task.claimed || task === this.#owner.scheduler.main) this.#idle();
    return this.#owner.runner.finish(this.#task, signalOf(options), this.#crossing.toHost);
  }

  wake(value?: Argument): void {
    this.#suspended().wake(Stage.Woken, this.#crossing.fromHost(value));
  }

  wakeWithError(error: Error): void {
    const task = this.#suspended();
    const raised = this.#crossing.errorFromHost(error);
    if (!(raised instanceof ErrorObject)) throw new UsageError("wakeWithError needs an Error");
    task.wake(Stage.WokenToFail, raised);
  }

  cancel(): void {
    this.#owner.scheduler.cancel(this.#task);
  }

  stack(): InspectedFrame[] {
    const { machine, debugInfo } = this.#owner.scheduler;
    return this.#task.frames.toReversed().map(({ fn, address, registers }) => ({
      ...describeFrame(fn, address, debugInfo),
      registers: Array.from(registers, (value) => expose(machine, value ?? null)),
    }));
  }

  /** Gives `console.log` something to show, since every field is private. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Task { id: ${this.id}, state: '${this.state}' }`;
  }

  #idle(): Scheduler {
    const { scheduler } = this.#owner;
    checkIdle(scheduler, this.#task);
    return scheduler;
  }

  #suspended(): Task {
    if (this.state === "suspended") return this.#task;
    throw new UsageError(`Only a suspended task can be woken, and this one is ${this.state}`);
  }
}
