/** What every crossing between JavaScript and a VM shares: who pays, and how errors get out. */
import type { WickError } from "../../../source/errors.js";
import { RuntimeError, UsageError } from "../errors.js";
import { type Machine, Signal } from "../machine.js";
import { textOf } from "../values/text.js";
import type { HeapObject, StringObject } from "../values/values.js";

/** What copying costs, in the items of `Machine.work`. */
export const CONTAINER_WORK = 8;
export const ELEMENT_WORK = 8;
export const ENTRY_WORK = 16;

/** The part of an `ObjectRef` that the runtime needs in order to take its object back. */
export class Reference {
  /** @internal */
  constructor(
    /** @internal */
    readonly machine: Machine,
    /** @internal */
    public target: HeapObject,
  ) {}

  /** @internal The object, for use in `machine`. */
  live(machine = this.machine): HeapObject {
    if (machine !== this.machine) throw new UsageError("This object belongs to another VM; copy it with toJS");
    machine.collector?.checkLive(this.target);
    return this.target;
  }
}

/** Whether a native function is running. Only then is work the program's doing, so that it costs fuel. */
export function inNative(machine: Machine): boolean {
  return machine.depth !== 0;
}

export function pay(machine: Machine, items: number): void {
  if (inNative(machine)) machine.work(items);
}

export function readText(machine: Machine, string: StringObject): string {
  return inNative(machine) ? textOf(machine, string) : string.text;
}

/** Makes an error end the run even if the native function that is running catches it. */
export function override<E extends WickError>(machine: Machine, error: E): E {
  if (inNative(machine)) machine.overriding ??= error;
  return error;
}

/** Gives the result of an operation that the host ran, or throws the Candle error that it raised. */
export function checked<T>(machine: Machine, result: T): T {
  if (machine.signal === Signal.None) return result;
  const { errorType, message } = machine.error!;
  machine.error = null;
  machine.clearSignal();
  throw new RuntimeError(errorType, message.text);
}
