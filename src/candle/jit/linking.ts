/** Compiled code as plain data, and how it is bound to an image. The JIT and ahead-of-time modules share this. */

import type { Image } from "../runtime/image.js";
import { type FunctionRef, TOP_LEVEL } from "../runtime/values/functions.js";
import { Char } from "../runtime/values/values.js";

/** Something that compiled code refers to as `k0`, `k1` and so on. */
export type Link =
  | readonly ["top"]
  | readonly ["function", module: string, name: string, nativeKinds: string | null]
  | readonly ["module", name: string]
  | readonly ["char", codePoint: number]
  | readonly ["text", text: string]
  | readonly ["global", name: string];

/** One frame at an exit: its function as an index into the links, its address, and the registers handed over. */
export type SiteFrame = readonly [fn: number, address: number, registers: readonly number[]];

/**
 * A way out of compiled code. `unpaid` is the fuel used but not yet subtracted, or `RETURNED` if the innermost frame's
 * instruction has made its call, and the first value handed over is the result. Frames are outermost first.
 */
export type Site = readonly [unpaid: number, ...frames: SiteFrame[]];
export const RETURNED = -1;

/** Makes the compiled function from the helpers, the linked values and the exit. */
export type Factory = (helpers: object, linked: readonly unknown[], exit: unknown) => unknown;

export interface CompiledUnit {
  readonly links: readonly Link[];
  readonly sites: readonly (Site | null)[];
  readonly factory: Factory;
}

export function functionLink(fn: FunctionRef): Link {
  return fn.module === TOP_LEVEL ? ["top"] : ["function", fn.module.name, fn.name, fn.native?.kinds.join() ?? null];
}

/** Gives undefined if the image's plugins are not the ones that the code was compiled for. */
export function resolveLink(image: Image, link: Link): unknown {
  switch (link[0]) {
    case "top":
      return image.topLevel;
    case "function": {
      const fn = image.modules.get(link[1])?.functions.get(link[2]);
      return (fn?.native?.kinds.join() ?? null) === link[3] ? fn : undefined;
    }
    case "module":
      return image.modules.get(link[1]);
    case "char":
      return Char.of(link[1]);
    case "text":
      return link[1];
    case "global":
      return image.globalSlot(link[1]);
  }
}
