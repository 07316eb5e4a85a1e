/** The host's calls of a script's functions, and what each leaves for the event loop to finish. */
import { RuntimeError } from "../../candle/runtime/errors.js";
import type { Callable, Closure, Value } from "../../candle/runtime/values/values.js";
import { callNow, finish, newCall } from "../../candle/vm/run-sync.js";
import { FROM_FIRST_SLICE } from "../../candle/vm/scheduler.js";
import type { Bounds, Start, Task } from "../../candle/vm/task.js";
import { ARGUMENT_REGISTERS } from "../abi.js";
import { infoOf } from "../runtime/companions.js";
import type { JsObject } from "../runtime/objects.js";
import { thrownValue } from "../runtime/operations/control.js";
import type { Bridge } from "./bridge.js";
import { giveInbox, Inbox, inboxOf, stateOf } from "./event-loop.js";
import { libraryFunction } from "./library.js";
import { ScriptImporter, scalarToScript } from "./to-script.js";

/** A script's function takes `this` and the count before its arguments. */
const FIRST_ARGUMENT = 2;

/** A call that has not begun, with the host's promises among its arguments. */
interface Prepared extends Start {
  readonly inbox: Inbox | undefined;
}

export class Calls {
  /** Takes the promises among the arguments that are being converted. */
  private pendingInbox: Inbox | undefined = undefined;
  /** That of a call that has ended, and that nothing else knows of. Using it again is faster than making one. */
  private spareTask: Task | undefined = undefined;
  private isPreparing = false;

  constructor(private readonly bridge: Bridge) {}

  /** Where a promise of the host's goes, if it is converted now. */
  currentInbox(): Inbox {
    const { scheduler } = this.bridge.vm;
    if (!this.isPreparing) return inboxOf(scheduler.current ?? scheduler.main);
    this.pendingInbox ??= new Inbox();
    return this.pendingInbox;
  }

  /** Calls a function now, and gives a copy of its result. An async function gives a promise. */
  call(callee: Closure, self: Value, inputs: readonly unknown[]): unknown {
    const { bridge } = this;
    const { scheduler } = bridge.vm;
    if (scheduler.isRunning) return bridge.toHost(this.callNested(this.prepare(callee, self, inputs)));
    const task = this.taskFor(this.prepareAlone(callee, self, inputs));
    scheduler.advance(task, FROM_FIRST_SLICE);
    if (task.state !== "exited" || stateOf(task.result) || this.hasLeftovers(task)) return this.goOn(task, callee);
    const { result } = task;
    if (task.id < 0 && task.promised === undefined && task.stopper === undefined) this.spareTask = task;
    return bridge.toHost(result);
  }

  /** For a call that did more than return a value at once. */
  private goOn(task: Task, callee: Closure): unknown {
    const { bridge } = this;
    const { scheduler } = bridge.vm;
    const bounds = { deadline: scheduler.deadline, signal: undefined };
    try {
      finish(scheduler, task, bounds.deadline);
    } catch (error) {
      // An async function never throws, even if it meets a limit before its first `await`.
      if (infoOf(bridge.machine, callee.fn)[0] === "async") return (async () => this.abandon(task, bounds, error))();
      this.abandon(task, bounds, error);
    }
    return this.conclude(task, bounds);
  }

  /** Like `call`, but it lets the event loop run meanwhile, waits to be woken, and stops at the signal. */
  async callAsync(callee: Closure, inputs: readonly unknown[], signal: AbortSignal | undefined): Promise<unknown> {
    const task = this.taskFor(this.prepareAlone(callee, null, inputs));
    const conclude = (): unknown => this.conclude(task, task.bounds!, true);
    try {
      return await this.bridge.vm.runner.finish(task, signal, conclude);
    } catch (error) {
      if (task.state === "exited") throw error;
      this.abandon(task, task.bounds!, error, true);
    }
  }

  /** A task for a call and for all that follows from it. */
  start(callee: Closure, inputs: readonly unknown[]): Task {
    const { vm, machine } = this.bridge;
    const { args, inbox } = this.prepareAlone(callee, null, [inputs]);
    const task = vm.startTask({
      callee: libraryFunction(machine, "runCall"),
      args: [null, 2, callee, args[FIRST_ARGUMENT]!],
    });
    if (inbox) giveInbox(task, inbox);
    return task;
  }

  callGetter(getter: Closure, self: Value, deadline: number): Value {
    const { scheduler } = this.bridge.vm;
    const start = { callee: getter, args: [self, 0] };
    if (scheduler.isRunning) return this.callNested(start);
    const task = newCall(start);
    try {
      return finish(scheduler, task, deadline);
    } finally {
      scheduler.cancel(task);
    }
  }

  private callNested(start: Start): Value {
    const { bridge } = this;
    if (bridge.running) bridge.running.callsBack = true;
    return callNow(bridge.vm.scheduler, start);
  }

  private prepare(callee: Callable, self: Value, inputs: readonly unknown[]): Prepared {
    // Growing an array makes room for many more, which takes longer than a short call.
    const args: Value[] =
      inputs.length === 0 ? [self, 0] : inputs.length === 1 ? [self, 1, null] : [self, inputs.length, null, null];
    let importer: ScriptImporter | undefined;
    for (let i = 0; i < inputs.length; i++) {
      const scalar = scalarToScript(inputs[i]);
      if (scalar !== undefined) args[FIRST_ARGUMENT + i] = scalar;
      else {
        importer ??= new ScriptImporter(this.bridge, args);
        importer.convert(inputs[i], FIRST_ARGUMENT + i);
      }
    }
    if (inputs.length > ARGUMENT_REGISTERS) args.push(args.splice(FIRST_ARGUMENT + ARGUMENT_REGISTERS - 1));
    return { callee, args, inbox: this.pendingInbox };
  }

  /** For a call that will be a task of its own. */
  private prepareAlone(callee: Callable, self: Value, inputs: readonly unknown[]): Prepared {
    this.isPreparing = true;
    try {
      return this.prepare(callee, self, inputs);
    } finally {
      this.isPreparing = false;
      this.pendingInbox = undefined;
    }
  }

  private taskFor(prepared: Prepared): Task {
    const task = this.spareTask?.restart(prepared) ?? newCall(prepared);
    this.spareTask = undefined;
    if (prepared.inbox) giveInbox(task, prepared.inbox);
    return task;
  }

  /** A call that meets a limit is over. After an error of the script's own, what it had begun still goes on. */
  private abandon(task: Task, bounds: Bounds, error: unknown, isAsync = false): never {
    const { bridge } = this;
    bridge.vm.scheduler.cancel(task);
    if (error instanceof RuntimeError && this.hasLeftovers(task)) {
      this.followUp(task, null, bounds, isAsync).catch(bridge.onError);
    }
    throw error;
  }

  /** Gives the host the result of a call that has returned, and sees to the jobs and promises that it has left. */
  private conclude(task: Task, bounds: Bounds, isAsync = false): unknown {
    const { bridge } = this;
    const { result } = task;
    const state = stateOf(result);
    if (state === undefined) {
      const copy = bridge.toHost(result);
      if (this.hasLeftovers(task)) this.followUp(task, null, bounds, isAsync).catch(bridge.onError);
      return copy;
    }
    // The result can be ready before the rest of the call's work is. A fault after that has nobody else to go to.
    return new Promise((resolve, reject) => {
      let isSettled = false;
      const settle = (how: (outcome: unknown) => void) => async (outcome: unknown) => {
        isSettled = true;
        // With nothing to wait for, the rest ends by itself. Until it has, the host could not save the script.
        if (!task.promised?.size) await rest;
        how(outcome);
      };
      // `followUp` watches the time.
      bridge.promiseToHost(state, Number.POSITIVE_INFINITY).then(settle(resolve), settle(reject));
      const rest = this.followUp(task, result, bounds, isAsync).catch(async (error) => {
        // If the promise has just settled, this lets `settle` hear of it.
        await undefined;
        if (!isSettled) reject(error);
        else if (!isRejectionOf(state, error)) bridge.onError(error);
      });
    });
  }

  private hasLeftovers(task: Task): boolean {
    return Boolean(task.promised?.size) || this.bridge.jobs.hasWork;
  }

  /** Runs the event loop for a call, under that call's bounds. Its jobs run at once, unless the call is asynchronous. */
  private async followUp(call: Task, result: Value, bounds: Bounds, isAsync: boolean): Promise<void> {
    const { scheduler, runner, machine } = this.bridge.vm;
    const task = newCall({ callee: libraryFunction(machine, "finishCall"), args: [null, 1, result] });
    giveInbox(task, inboxOf(call));
    try {
      if (!isAsync) scheduler.advance(task, bounds.deadline);
      await runner.finishWithin(task, bounds);
    } finally {
      scheduler.cancel(task);
    }
  }
}

function isRejectionOf(state: JsObject, error: unknown): boolean {
  return error instanceof RuntimeError && thrownValue(error.raised!.error) === state.props.value;
}
