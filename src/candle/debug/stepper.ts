import { type DebugInfo, rowAt } from "../format/debug-info.js";
import type { Op } from "../format/opcodes.js";
import type { Frame } from "../runtime/frame.js";
import type { Observer } from "../runtime/machine.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import type { ErrorObject } from "../runtime/values/values.js";
import { Mark } from "./breakpoints.js";
import { FrameKinds } from "./frame-kinds.js";
import type { Flow } from "./language.js";
import { SuspendedStep } from "./suspended-step.js";

export type Granularity = "line" | "instruction";
export type ErrorBreaks = "none" | "uncaught" | "all";
export type Motion = "continue" | "in" | "over" | "out";

/** Why the stepper asked the VM to stop. */
export type Break =
  | { readonly reason: "step" | "pause" }
  /** `conditionError` says why the breakpoint's condition could not be evaluated, if that is why it stopped. */
  | { readonly reason: "breakpoint"; readonly conditionError?: string }
  /** `caught` tells whether a `Pcall`, or a handler of the source language, is waiting for the error. */
  | { readonly reason: "error"; readonly type: string; readonly message: string; readonly caught: boolean };

const NO_ADDRESS = -1;
const ANY_LEVEL = Number.POSITIVE_INFINITY;

/**
 * Decides, before each instruction and at each error, whether the program stops there. A frame's depth counts all the
 * frames below it. Its level counts only those that the source has, so not hidden or inline ones.
 */
export class Stepper implements Observer {
  breakOnErrors: ErrorBreaks = "uncaught";
  pauseWanted = false;
  /** False while the VM runs a call that a plugin or the host made, which cannot be suspended. */
  active: () => boolean = () => false;
  /** Missing if the only reason for the stop is that `suspended` wants to see the frame. */
  latest: Break | undefined = undefined;
  /** If `latest` is a breakpoint: the `Mark` bits that were reached, and whether the step would have ended there too. */
  reached = 0;
  stepEnded = false;
  readonly kinds: FrameKinds;
  private readonly suspended: SuspendedStep | undefined;
  private motion: Motion = "continue";
  /** By depth, the instruction that each frame ran last. Where statements are marked, the last that started one. */
  private readonly previous: number[] = [];
  /** By depth. */
  private readonly levels: number[] = [];
  /** Of the latest event. */
  private depth = -1;
  private fn: FunctionRef | undefined = undefined;
  private hidden = false;
  /** By address, 1 where a statement starts. Missing if the debug information marks none. */
  private readonly statementStarts: Uint8Array | undefined;
  private readonly hasLines: boolean;
  /** A step can end only at this level or a lower one. */
  private deepest = -1;
  /** The level of the frame in which the step began. */
  private origin = 0;
  private byLine = false;
  /** That frame has returned, so the step ends at the first chance, even in the middle of a line. */
  private returned = false;
  /** It had no caller in the source, so the step ends in the call that awaits it, or else wherever the source next runs. */
  private adrift = false;
  /** In a language with handlers of its own, an error was raised, so the step goes on to the handler's first statement. */
  private unwinding = false;
  /** The error that last stopped the program. */
  private reported: Extract<Break, { reason: "error" }> | undefined = undefined;

  constructor(
    private readonly code: Uint8Array,
    private readonly marks: Uint8Array,
    private readonly info: DebugInfo | undefined,
    private readonly flow: Flow | undefined,
  ) {
    this.suspended = flow?.suspensions.length ? new SuspendedStep(flow) : undefined;
    this.kinds = new FrameKinds(info);
    this.hasLines = info?.rows.line.some(Boolean) ?? false;
    if (!info?.rows.statement) return;
    this.statementStarts = new Uint8Array(code.length + 1);
    for (const [row, starts] of info.rows.statement.entries()) this.statementStarts[info.rows.address[row]!] = starts;
  }

  /** `frames` are outermost first. There are none before the program has started. */
  begin(motion: Motion, granularity: Granularity, frames: readonly Frame[]): void {
    this.pauseWanted = false;
    this.byLine = granularity === "line" && this.hasLines;
    this.motion = motion;
    this.suspended?.forget();
    this.aim(frames);
  }

  /** After a stop that has no `latest`: follows the step's call off the stack, or back. Gives a stop if the step ends. */
  follow(frames: readonly Frame[]): Break | undefined {
    const frame = frames.at(-1)!;
    const suspended = this.suspended!;
    if (this.hidden) {
      if (suspended.awaitWaiter(frame)) this.deepest = -1;
      return undefined;
    }
    const news = suspended.look(frame);
    if (news === "back" && this.adrift) return { reason: "step" };
    if (news === "back") this.aim(frames);
    else this.deepest = -1;
    return undefined;
  }

  private aim(frames: readonly Frame[]): void {
    const { motion } = this;
    for (const [depth, { fn }] of frames.entries()) this.setLevel(fn, depth);
    this.depth = frames.length - 1;
    this.origin = frames.length > 0 ? this.levels[this.depth]! : -1;
    this.returned = false;
    this.adrift = this.flow !== undefined && this.origin === 0;
    this.unwinding = false;
    if (motion === "continue") this.deepest = -1;
    else if (motion === "in" || this.origin <= 0) this.deepest = ANY_LEVEL;
    else this.deepest = motion === "over" ? this.origin : this.origin - 1;
  }

  step(fn: FunctionRef, address: number, depth: number): boolean {
    if (!this.active()) return false;
    if (depth !== this.depth || fn !== this.fn) this.arrive(fn, depth);
    const previous = this.previous[depth]!;
    const isStopPoint = this.statementStarts === undefined || this.statementStarts[address] !== 0;
    if (isStopPoint) this.previous[depth] = address;
    let reached = this.marks[address]!;
    if (reached & Mark.Line && !(isStopPoint && this.entersLine(previous, address))) reached &= ~Mark.Line;
    const level = this.levels[depth]!;
    const drifts = level === 0 && this.origin > 0 && this.flow !== undefined && this.isStepping;
    if (drifts) this.drift();
    const stepEnded = level <= this.deepest && !this.hidden && this.endsStep(previous, address, level);
    if (reached === 0 && !stepEnded && !this.pauseWanted) {
      this.latest = undefined;
      return this.suspended !== undefined && (drifts || this.followsAt(address, level));
    }
    this.reached = reached;
    this.stepEnded = stepEnded;
    this.latest = { reason: reached !== 0 ? "breakpoint" : stepEnded ? "step" : "pause" };
    return true;
  }

  native(fn: FunctionRef, depth: number): void {
    if (this.active()) this.arrive(fn, depth);
  }

  raised(error: ErrorObject, frames: readonly Frame[]): boolean {
    if (!this.active()) return false;
    this.unwinding = this.flow !== undefined;
    if (this.breakOnErrors === "none") return false;
    const { flow, reported } = this;
    const caught = flow ? flow.catches(frames) : this.hasPcall(frames);
    if (caught && this.breakOnErrors === "uncaught") return false;
    const { type, message } = flow?.nameError(error) ?? { type: error.errorType, message: error.message.text };
    if (flow) {
      // A language passes an error on by raising it again, as after `finally`. That is news only if its fate has changed.
      const isSame = error.origin !== null && reported?.type === type && reported.message === message;
      if (isSame && (caught || !reported.caught)) return false;
      if (frames.every(({ fn }) => this.kinds.of(fn) === "hidden")) return false;
    }
    this.reported = { reason: "error", type, message, caught };
    this.latest = this.reported;
    return true;
  }

  /** A Pcall does not catch its own failure to make the call, so the innermost frame is left out. */
  private hasPcall(frames: readonly Frame[]): boolean {
    return frames.some(
      ({ fn, address }, i) => i < frames.length - 1 && !fn.native && this.code[address] === (3 satisfies Op<"Pcall">),
    );
  }

  /** Whether a step is in progress, and its call is not suspended. */
  private get isStepping(): boolean {
    return this.motion !== "continue" && !this.suspended?.isAway;
  }

  private drift(): void {
    this.adrift = true;
    this.returned = false;
    this.origin = 0;
    this.deepest = ANY_LEVEL;
  }

  private followsAt(address: number, level: number): boolean {
    const suspended = this.suspended!;
    if (suspended.isAway) return suspended.mayResumeAt(address);
    if (this.motion === "continue" || !this.byLine) return false;
    // After a return, the step goes on in the caller, so it is the caller's suspension that it follows.
    const isOwn = this.returned || level === this.origin;
    return isOwn && suspended.leavesAt(address, this.motion === "over");
  }

  /** Notes that another frame is running: a new one, or one that has been returned to. */
  private arrive(fn: FunctionRef, depth: number): void {
    for (let entered = this.depth + 1; entered <= depth; entered++) {
      this.previous[entered] = NO_ADDRESS;
      this.levels[entered] = this.levels[entered - 1] ?? 0;
    }
    // A function that takes the place of a native one is new, although the depth has not changed.
    if (depth === this.depth) this.previous[depth] = NO_ADDRESS;
    this.setLevel(fn, depth);
    this.depth = depth;
  }

  private setLevel(fn: FunctionRef, depth: number): void {
    const kind = this.kinds.of(fn);
    this.levels[depth] = (this.levels[depth - 1] ?? 0) + (kind === "own" ? 1 : 0);
    this.fn = fn;
    this.hidden = kind === "hidden";
  }

  private endsStep(previous: number, address: number, level: number): boolean {
    if (!this.byLine) return true;
    if (level < this.origin) {
      this.returned = true;
      this.deepest = ANY_LEVEL;
    }
    if (this.adrift && this.suspended?.isResumption(address)) return true;
    if (this.returned && !this.unwinding) return this.entersLine(NO_ADDRESS, address);
    return this.statementStarts ? this.statementStarts[address] !== 0 : this.entersLine(previous, address);
  }

  /** A jump backwards counts, so that a loop on one line stops at each turn. */
  private entersLine(previous: number, address: number): boolean {
    const { line, file } = this.info!.rows;
    const to = rowAt(this.info!, address);
    if (!line[to]) return false;
    const from = previous < address ? rowAt(this.info!, previous) : -1;
    return from < 0 || line[from] !== line[to] || file[from] !== file[to];
  }
}
