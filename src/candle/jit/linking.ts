/** Compiled code as plain data, and how it is bound to an image. The JIT and ahead-of-time modules share this. */

import { sharedString } from "../interpreter/fusion.js";
import type { Image } from "../runtime/image.js";
import { type FunctionRef, TOP_LEVEL } from "../runtime/values/functions.js";
import { API_VERSION, Char } from "../runtime/values/values.js";

/** Something that compiled code refers to as `k0`, `k1` and so on. */
export type Link =
  | readonly ["top"]
  | readonly ["function", module: string, name: string, binding: string | null]
  | readonly ["module", name: string]
  | readonly ["char", codePoint: number]
  | readonly ["apiVersion"]
  | readonly ["text", text: string]
  /** A String that stands for every run of one `str_new`, and its text as the name of a property. */
  | readonly ["literal" | "name", text: string]
  | readonly ["global", name: string]
  /** The body of a direct function. */
  | readonly ["body", module: string, name: string]
  /** A part of a direct function's fast path: a helper by its name, or the runner of a case by its index. */
  | readonly ["fastPath", module: string, name: string, part: string | number];

/** A value that an exit knows without being given it. An array holds an index into the links. */
export type SiteConstant = number | boolean | null | readonly [link: number];

/** One frame at an exit. Its function is an index into the links, and `registers` are those that the code hands over. */
export type SiteFrame = readonly [
  fn: number,
  address: number,
  registers: readonly number[],
  constants: readonly (readonly [register: number, value: SiteConstant])[],
];

export const enum ExitKind {
  /** For the fuel, the depth, the end of a loop, or an instruction that is always left to the interpreter. */
  Planned,
  /** A value was not what the code was written for. */
  Guard,
  /** The innermost frame's instruction has made its call, and the first value handed over is the result. */
  Returned,
}

/** A way out of compiled code. `unpaid` is the fuel used but not yet subtracted. Frames are outermost first. */
export type Site = readonly [kind: ExitKind, unpaid: number, ...frames: SiteFrame[]];
/** The index of a site's outermost frame. */
export const FIRST_FRAME = 2;

/** Makes the compiled function from the helpers, the linked values and the exit. */
export type Factory = (helpers: object, linked: readonly unknown[], exit: unknown) => unknown;

export interface CompiledUnit {
  readonly links: readonly Link[];
  readonly sites: readonly (Site | null)[];
  readonly factory: Factory;
  /** Whether the interpreter has seen something new at a call for which the code expects only what had been seen. */
  readonly isOutdated?: () => boolean;
  readonly hasFastPaths?: boolean;
}

/** All about a native function that compiled code depends on. */
function bindingOf({ native }: FunctionRef): string | null {
  if (native === undefined) return null;
  return native.direct ? `direct ${native.kinds.length} ${native.fastPath?.revision}` : native.kinds.join();
}

export function functionLink(fn: FunctionRef): Link {
  return fn.module === TOP_LEVEL ? ["top"] : ["function", fn.module.name, fn.name, bindingOf(fn)];
}

/** Gives undefined if the image's plugins are not the ones that the code was compiled for. */
export function resolveLink(image: Image, link: Link): unknown {
  switch (link[0]) {
    case "top":
      return image.topLevel;
    case "function": {
      const fn = image.modules.get(link[1])?.functions.get(link[2]);
      return fn && bindingOf(fn) === link[3] ? fn : undefined;
    }
    case "module":
      return image.modules.get(link[1]);
    case "char":
      return Char.of(link[1]);
    case "apiVersion":
      return API_VERSION;
    case "text":
      return link[1];
    case "literal":
      return sharedString(link[1]);
    case "name":
      return sharedString(link[1])?.text;
    case "global":
      return image.globalSlot(link[1]);
    case "body":
      return image.modules.get(link[1])?.functions.get(link[2])?.native?.direct;
    case "fastPath": {
      const [, module, name, part] = link;
      const fastPath = image.modules.get(module)?.functions.get(name)?.native?.fastPath;
      return typeof part === "number" ? fastPath?.cases[part]?.run : fastPath?.helpers?.[part];
    }
  }
}
