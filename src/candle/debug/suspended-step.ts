import type { Frame } from "../runtime/frame.js";
import type { Flow, SuspendedCall, Suspension } from "./language.js";

/**
 * Lets a step follow its call through a suspension, such as an `await`, while any other code runs meanwhile. An observer
 * sees no registers, so it stops the VM where a call leaves or resumes, and then `look` is given the frame.
 */
export class SuspendedStep {
  private readonly byRet = new Map<number, Suspension>();
  private readonly resumptions = new Set<number>();
  /** The call that the step waits for. */
  private away: SuspendedCall | undefined;

  constructor(private readonly flow: Flow) {
    for (const suspension of flow.suspensions) {
      this.byRet.set(suspension.leaves, suspension);
      this.resumptions.add(suspension.resumes);
    }
  }

  get isAway(): boolean {
    return this.away !== undefined;
  }

  forget(): void {
    this.away = undefined;
  }

  /** A step that `staysInCall` also follows a suspension whose caller goes on, as at a `yield`. */
  leavesAt(address: number, staysInCall: boolean): boolean {
    const suspension = this.byRet.get(address);
    return suspension !== undefined && (staysInCall || suspension.waits);
  }

  isResumption(address: number): boolean {
    return this.resumptions.has(address);
  }

  /** It may also be another call of the same function that resumes there. */
  mayResumeAt(address: number): boolean {
    return address === this.away?.resumes;
  }

  /** The step's call has returned to `frame`, which is hidden. Gives whether another call was waiting for it. */
  awaitWaiter(frame: Frame): boolean {
    this.away = this.flow.waiterOf(frame);
    return this.isAway;
  }

  /** `frame` is at an address for which `leavesAt` or `mayResumeAt` held. */
  look(frame: Frame): "left" | "back" | "other" {
    const call = this.flow.callOf(frame);
    if (this.away === undefined) {
      this.away = { call, resumes: this.byRet.get(frame.address)!.resumes };
      return "left";
    }
    if (call !== this.away.call) return "other";
    this.away = undefined;
    return "back";
  }
}
