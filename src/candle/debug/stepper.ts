import { type DebugInfo, locate } from "../format/debug-info.js";
import type { Op } from "../format/opcodes.js";
import { FRAME_COUNT, type Frame } from "../runtime/frame.js";
import type { Observer } from "../runtime/machine.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import type { ErrorObject } from "../runtime/values/values.js";
import { Mark } from "./breakpoints.js";

export type Granularity = "line" | "instruction";
export type ErrorBreaks = "none" | "uncaught" | "all";
export type Motion = "continue" | "in" | "over" | "out";

/** Why the stepper asked the VM to stop. */
export type Break =
  | { readonly reason: "breakpoint" | "step" | "pause" }
  /** `caught` tells whether a `Pcall` is waiting for the error. */
  | { readonly reason: "error"; readonly type: string; readonly message: string; readonly caught: boolean };

const NO_ADDRESS = -1;

/** Decides, before each instruction and at each error, whether the program stops there. */
export class Stepper implements Observer {
  breakOnErrors: ErrorBreaks = "uncaught";
  pauseWanted = false;
  /** False while the VM runs a call that a plugin or the host made, which cannot be suspended. */
  active: () => boolean = () => false;
  latest: Break = { reason: "pause" };
  /** By depth, the instruction that each frame ran last. */
  private readonly previous = new Int32Array(FRAME_COUNT + 1).fill(NO_ADDRESS);
  private depth = 0;
  /** A step can end only at this depth or above it. */
  private deepest = -1;
  /** The depth of the frame in which the step began. */
  private origin = 0;
  private byLine = false;
  /** That frame has returned, so the step ends at the first chance, even in the middle of a line. */
  private returned = false;

  constructor(
    private readonly code: Uint8Array,
    private readonly marks: Uint8Array,
    private readonly info: DebugInfo | undefined,
  ) {}

  /** `depth` is that of the innermost frame, or -1 before the program has started. */
  begin(motion: Motion, granularity: Granularity, depth: number): void {
    this.pauseWanted = false;
    this.byLine = granularity === "line" && Boolean(this.info?.rows.line.some(Boolean));
    this.origin = depth;
    this.returned = false;
    if (motion === "continue") this.deepest = -1;
    else if (motion === "in" || depth < 0) this.deepest = FRAME_COUNT;
    else this.deepest = motion === "over" ? depth : depth - 1;
  }

  step(_fn: FunctionRef, address: number, depth: number): boolean {
    if (!this.active()) return false;
    const previous = depth > this.depth ? NO_ADDRESS : this.previous[depth]!;
    this.previous[depth] = address;
    this.depth = depth;
    const mark = this.marks[address]!;
    if (mark !== 0 && (mark !== Mark.Line || this.entersLine(previous, address))) return this.stop("breakpoint");
    if (depth <= this.deepest && this.endsStep(previous, address, depth)) return this.stop("step");
    return this.pauseWanted && this.stop("pause");
  }

  native(_fn: FunctionRef, depth: number): void {
    if (this.active()) this.depth = depth;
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

  private endsStep(previous: number, address: number, depth: number): boolean {
    if (!this.byLine) return true;
    if (depth < this.origin) {
      this.returned = true;
      this.deepest = FRAME_COUNT;
    }
    return this.entersLine(this.returned ? NO_ADDRESS : previous, address);
  }

  /** A jump backwards counts, so that a loop on one line stops at each turn. */
  private entersLine(previous: number, address: number): boolean {
    const to = locate(this.info!, address);
    if (to === undefined) return false;
    const from = previous < address ? locate(this.info!, previous) : undefined;
    return from?.line !== to.line || from.file !== to.file;
  }

  private stop(reason: "breakpoint" | "step" | "pause"): true {
    this.latest = { reason };
    return true;
  }
}
