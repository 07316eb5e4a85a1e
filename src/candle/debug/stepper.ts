import { type DebugInfo, rowAt } from "../format/debug-info.js";
import type { Op } from "../format/opcodes.js";
import type { Frame } from "../runtime/frame.js";
import type { Observer } from "../runtime/machine.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import type { ErrorObject } from "../runtime/values/values.js";
import { Mark } from "./breakpoints.js";
import { FrameKinds } from "./frame-kinds.js";

export type Granularity = "line" | "instruction";
export type ErrorBreaks = "none" | "uncaught" | "all";
export type Motion = "continue" | "in" | "over" | "out";

/** Why the stepper asked the VM to stop. */
export type Break =
  | { readonly reason: "step" | "pause" }
  /** `conditionError` says why the breakpoint's condition could not be evaluated, if that is why it stopped. */
  | { readonly reason: "breakpoint"; readonly conditionError?: string }
  /** `caught` tells whether a `Pcall` is waiting for the error. */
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
  latest: Break = { reason: "pause" };
  /** If `latest` is a breakpoint: the `Mark` bits that were reached, and whether the step would have ended there too. */
  reached = 0;
  stepEnded = false;
  readonly kinds: FrameKinds;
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

  constructor(
    private readonly code: Uint8Array,
    private readonly marks: Uint8Array,
    private readonly info: DebugInfo | undefined,
  ) {
    this.kinds = new FrameKinds(info);
    this.hasLines = info?.rows.line.some(Boolean) ?? false;
    if (!info?.rows.statement) return;
    this.statementStarts = new Uint8Array(code.length + 1);
    for (const [row, starts] of info.rows.statement.entries()) this.statementStarts[info.rows.address[row]!] = starts;
  }

  /** `frames` are outermost first. There are none before the program has started. */
  begin(motion: Motion, granularity: Granularity, frames: readonly Frame[]): void {
    for (const [depth, { fn }] of frames.entries()) this.setLevel(fn, depth);
    this.depth = frames.length - 1;
    this.pauseWanted = false;
    this.byLine = granularity === "line" && this.hasLines;
    this.origin = frames.length > 0 ? this.levels[this.depth]! : -1;
    this.returned = false;
    if (motion === "continue") this.deepest = -1;
    else if (motion === "in" || frames.length === 0) this.deepest = ANY_LEVEL;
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
    const stepEnded = level <= this.deepest && !this.hidden && this.endsStep(previous, address, level);
    if (reached === 0 && !stepEnded && !this.pauseWanted) return false;
    this.reached = reached;
    this.stepEnded = stepEnded;
    this.latest = { reason: reached !== 0 ? "breakpoint" : stepEnded ? "step" : "pause" };
    return true;
  }

  native(fn: FunctionRef, depth: number): void {
    if (this.active()) this.arrive(fn, depth);
  }

  raised({ errorType, message }: ErrorObject, frames: readonly Frame[]): boolean {
    if (this.breakOnErrors === "none" || !this.active()) return false;
    // A Pcall does not catch its own failure to make the call, so the innermost frame is left out.
    const caught = frames.some(
      ({ fn, address }, i) => i < frames.length - 1 && !fn.native && this.code[address] === (3 satisfies Op<"Pcall">),
    );
    if (caught && this.breakOnErrors === "uncaught") return false;
    this.latest = { reason: "error", type: errorType, message: message.text, caught };
    return true;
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
    if (this.returned) return this.entersLine(NO_ADDRESS, address);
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
