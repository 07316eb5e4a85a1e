import type { CaseRunner, FastCase } from "../runtime/host/fast-path.js";
import type { Machine } from "../runtime/machine.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import type { Callable, StringObject, Value } from "../runtime/values/values.js";
import { NULL_SLOT } from "./registers.js";

/** In `CallSite.cases`: the direct function's body was needed. The lower bits are its fast cases, in their order. */
export const BODY_CASE = 1 << 29;

/** A site that has met more callees than this is not worth telling them apart at. */
const MAX_CALLEES = 4;

/** The body is often needed once or twice, to set something up. Up to this many calls of it are taken for that. */
const SETTING_UP_CALLS = 2;

const NO_CASE: CaseRunner = () => undefined;

/** Whether a case can be tried at a call whose second argument is this literal, or is no literal. */
export function canServe({ literal }: FastCase, text: string | undefined): boolean {
  return literal === undefined || (text !== undefined && literal(text));
}

/** One Call or Pcall, with what the interpreter has seen there. That is only ever a hint: all VMs of an image add to it. */
export class CallSite {
  /** The slots of the second and third arguments. */
  readonly second: number;
  readonly third: number;
  /** The literal that is the second argument, if the step stands for the instruction that makes it. */
  literal: StringObject | null = null;
  /** The function that was called last. A `Kind.Direct` has it from the start. */
  callee: FunctionRef | null = null;
  /** All that have been called, if there was more than one. It stops growing one past `MAX_CALLEES`. */
  callees: FunctionRef[] | null = null;
  /** The cases of a direct callee that have come up. */
  cases = 0;
  /** The case that came up last, which the next call tries first. */
  quick = NO_CASE;
  /** How often the body of a direct callee was needed, counted until `BODY_CASE` is set. */
  bodyCalls = 0;
  /** The function that a forwarding case has led to, or null once there has been a second. */
  forwardedTo: FunctionRef | null | undefined = undefined;

  /** `errorSlot` is Pcall's error register, or -1. */
  constructor(
    readonly address: number,
    readonly slots: readonly number[],
    readonly errorSlot: number,
  ) {
    this.second = slots[1] ?? NULL_SLOT;
    this.third = slots[2] ?? NULL_SLOT;
  }

  /** The functions that have been called here, or undefined if there are too many. */
  get knownCallees(): readonly FunctionRef[] | undefined {
    if (this.callees === null) return this.callee === null ? [] : [this.callee];
    return this.callees.length > MAX_CALLEES ? undefined : this.callees;
  }

  /** A number that changes whenever something new is seen. */
  get version(): number {
    if (this.callees !== null) return -this.callees.length;
    return this.cases * 4 + Number(this.hasRun) + Number(this.forwardedTo === null);
  }

  get hasRun(): boolean {
    return this.cases !== 0 || this.bodyCalls > 0 || (this.callee !== null && !this.callee.native?.direct);
  }

  /** Notes a callee other than the last. */
  meet(fn: FunctionRef): void {
    if (this.callee !== null) {
      this.callees ??= [this.callee];
      if (this.callees.length <= MAX_CALLEES && !this.callees.includes(fn)) this.callees.push(fn);
    }
    this.callee = fn;
    this.quick = NO_CASE;
  }

  /** Runs the first case of the direct callee that applies. Gives undefined if its body is needed. */
  tryCases(m: Machine, a: Value, b: Value, c: Value): Value | undefined {
    const cases = this.callee!.native!.fastPath?.cases;
    for (let i = 0; cases !== undefined && i < cases.length; i++) {
      const { run, firstRun = run } = cases[i]!;
      if (run === this.quick || !canServe(cases[i]!, this.literal?.text)) continue;
      const result = (this.cases & (1 << i) ? run : firstRun)(m, a, b, c);
      if (result === undefined) continue;
      this.cases |= 1 << i;
      if (cases[i]!.forwards) return this.noteForwarding((result as Callable).fn);
      this.quick = run;
      return result;
    }
    // With the room used up, a case that allocates has refused for a reason that says nothing about this call.
    if (m.room > LOW_ROOM && !(this.cases & BODY_CASE) && ++this.bodyCalls > SETTING_UP_CALLS) this.cases |= BODY_CASE;
    return undefined;
  }

  /** Only compiled code makes the call itself. The interpreter leaves that to the body. */
  private noteForwarding(fn: FunctionRef): undefined {
    this.forwardedTo = this.forwardedTo === undefined || this.forwardedTo === fn ? fn : null;
  }
}

/** More bytes than a fast case commonly takes. */
const LOW_ROOM = 1024;
