import type { DebugInfo } from "../format/debug-info.js";
import type { Frame } from "../runtime/frame.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import { appearanceOfFunction } from "./describe.js";

/** Whether a function has a frame of its `own` in the source, or none, or shares its caller's. */
export type FrameKind = "own" | "hidden" | "inline";

/** Remembers the kind of each function, for observers, which ask at every call. */
export class FrameKinds {
  private readonly known = new Map<FunctionRef, FrameKind>();

  constructor(private readonly info: DebugInfo | undefined) {}

  of(fn: FunctionRef): FrameKind {
    let kind = this.known.get(fn);
    if (kind === undefined) {
      kind = appearanceOfFunction(fn, this.info).frame ?? "own";
      this.known.set(fn, kind);
    }
    return kind;
  }

  /** The frames that make up the innermost one of the source, innermost first. `frames` are outermost first. */
  innermostParts(frames: readonly Frame[]): Frame[] {
    const owner = frames.findLastIndex(({ fn }) => this.of(fn) === "own");
    const parts = frames.slice(Math.max(owner, 0)).filter(({ fn }) => this.of(fn) !== "hidden");
    return parts.reverse();
  }
}
