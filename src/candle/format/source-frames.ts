/** Turns the VM's frames into the frames of the source language, by what the debug information says of each function. */
import type { StackFrame } from "../../source/errors.js";
import { type Appearance, type DebugInfo, locate, scopeAt } from "./debug-info.js";

const HIDDEN: Appearance = { frame: "hidden" };
const PLAIN: Appearance = {};

/** `address` is any address in the function. A native function has none. */
export function appearanceOf(
  info: DebugInfo | undefined,
  module: string | undefined,
  address: number | undefined,
): Appearance {
  if (module !== undefined && info?.hiddenModules?.includes(module)) return HIDDEN;
  return (info && address !== undefined && scopeAt(info, address)) || PLAIN;
}

/**
 * For each frame that is shown, the indexes of the `frames` that make it up: its inline parts, then the function
 * itself. All lists are innermost first. If every frame is hidden then all are shown, so that a trace is never empty.
 */
export function groupFrames(frames: readonly StackFrame[], info: DebugInfo | undefined): number[][] {
  const groups: number[][] = [];
  let parts: number[] = [];
  for (const [index, { module, address }] of frames.entries()) {
    const { frame } = appearanceOf(info, module, address);
    if (frame === "hidden" || isGlue(info, address)) continue;
    parts.push(index);
    if (frame === "inline") continue;
    groups.push(parts);
    parts = [];
  }
  if (parts.length > 0) groups.push(parts);
  return groups.length > 0 ? groups : frames.map((_, index) => [index]);
}

/** In a program that names its language, code without a source is the compiler's own, as a hidden function is. */
function isGlue(info: DebugInfo | undefined, address: number | undefined): boolean {
  return info?.language !== undefined && address !== undefined && locate(info, address) === undefined;
}

/** A trace as its source language sees it. A frame with inline parts has its own name and their position. */
export function sourceFrames(
  frames: readonly StackFrame[],
  info: DebugInfo | undefined,
): (StackFrame & Pick<Appearance, "displayName">)[] {
  return groupFrames(frames, info).map((group) => {
    const owner = frames[group.at(-1)!]!;
    const { displayName } = appearanceOf(info, owner.module, owner.address);
    const frame = { ...frames[group[0]!]!, module: owner.module, function: owner.function };
    return displayName === undefined ? frame : { ...frame, displayName };
  });
}
