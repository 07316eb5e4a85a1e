/**
 * Promises between a script and its host. Each promise that the host gives belongs to the task that received it, and
 * that task lasts until the promise has settled. So whatever a script does after an `await` is still under the limits of
 * the call that began it. `finishCall` in library/core/host.js is the loop itself.
 */
import { Stage } from "../../candle/runtime/frame.js";
import { Reference } from "../../candle/runtime/host/boundary.js";
import { direct } from "../../candle/runtime/host/direct.js";
import { type NativeResult, native, Suspension } from "../../candle/runtime/host/plugin.js";
import type { Machine } from "../../candle/runtime/machine.js";
import type { Value } from "../../candle/runtime/values/values.js";
import type { Task } from "../../candle/vm/task.js";
import type { Vm } from "../../candle/vm/vm.js";
import { privateKey } from "../abi.js";
import { JsObject } from "../runtime/objects.js";
import { vmOf } from "./library.js";

/** As in library/core/promise.js. */
export const enum Status {
  Pending,
  Fulfilled,
  Rejected,
}

export const PROMISE_STATE = privateKey("Promise", "state");

/** The object that holds a promise's status, value and reactions. Anything but a promise has none. */
export function stateOf(value: Value): JsObject | undefined {
  const state = value instanceof JsObject ? value.props[PROMISE_STATE] : undefined;
  return state instanceof JsObject ? state : undefined;
}

/** A promise of the host's that has settled. `outcome` converts its value or its reason, once the task is running. */
interface Arrival {
  readonly state: JsObject;
  readonly status: Status;
  readonly outcome: () => Value;
}

/** The host's promises that one call has been given, and has not yet taken in. */
export class Inbox {
  /** The state of each, as the script has it. */
  readonly states = new Set<Value>();
  private arrivals: Arrival[] = [];
  private taken = 0;
  private wake: (() => void) | undefined = undefined;

  expect(state: JsObject, promise: PromiseLike<unknown>, convert: (outcome: unknown) => Value): void {
    const arrive = (status: Status) => (outcome: unknown) => {
      this.arrivals.push({ state, status, outcome: () => convert(outcome) });
      this.notify();
    };
    this.states.add(state);
    Promise.resolve(promise).then(arrive(Status.Fulfilled), arrive(Status.Rejected));
  }

  /** Gives the state, the status and the value of the next promise that has settled, if one has. */
  take(): Value[] | undefined {
    const arrival = this.arrivals[this.taken];
    if (arrival === undefined) return undefined;
    if (++this.taken * 2 >= this.arrivals.length) {
      this.arrivals = this.arrivals.slice(this.taken);
      this.taken = 0;
    }
    const outcome = arrival.outcome();
    this.states.delete(arrival.state);
    return [arrival.state, arrival.status, outcome];
  }

  /** Resolves at the next `notify`. */
  changed(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
    });
  }

  notify(): void {
    this.wake?.();
  }
}

const inboxes = new WeakMap<Task, Inbox>();

export function giveInbox(task: Task, inbox: Inbox): Inbox {
  inboxes.set(task, inbox);
  task.promised = inbox.states;
  return inbox;
}

export function inboxOf(task: Task): Inbox {
  return inboxes.get(task) ?? giveInbox(task, new Inbox());
}

/** Gives the next arrival; or waits, if one is due or the task's own result `isPending`; or gives false. */
function nextArrival({ scheduler, machine }: Vm, isPending: boolean): NativeResult {
  const inbox = inboxes.get(scheduler.current!);
  const arrival = inbox?.take();
  if (arrival) return new Reference(machine, arrival);
  if (inbox?.states.size) return inbox.changed();
  // Only the script can settle its result now. Unlike waiting, a suspension can be saved.
  return isPending && new Suspension(undefined);
}

function wakeTask(m: Machine, id: Value): null {
  const { main, unfinished } = vmOf(m).scheduler.tasks;
  const task = id === main.id ? main : unfinished.get(id as number);
  if (task?.frames.at(-1)?.fn.name !== "nextArrival") return null;
  if (task.state === "suspended") task.wake(Stage.Woken, null);
  else inboxes.get(task)?.notify();
  return null;
}

export const EVENT_LOOP = {
  nextArrival: native(["bool"], (vm, isPending) => nextArrival(vm as Vm, isPending)),
  taskId: direct(0, (m) => vmOf(m).task!.id),
  wakeTask: direct(1, (m, _, id) => wakeTask(m, id)),
};
