import { VOID_REGISTER } from "../../format/limits.js";
import type { DirectBody } from "../host/direct.js";
import type { FastPath } from "../host/fast-path.js";
import type { ParameterKind } from "../host/plugin.js";
import type { Machine } from "../machine.js";
import type { Callable, Value } from "./values.js";

/** A compiled function. It ignores surplus arguments, and takes Null for each that is missing. */
export type CompiledFunction = (machine: Machine, depth: number, callee: Callable, ...args: Value[]) => Value;

/** A compiled loop. It takes over a frame that is at the loop's head, and leaves it where the loop ended. */
export type CompiledLoop = (machine: Machine, depth: number, registers: Value[]) => Value;

/** Holds a loop's code, which is replaced if it is compiled again. */
export interface LoopCode {
  run: CompiledLoop;
}

/** A function's bytecode, or a piece of it, decoded for the interpreter. Only that looks inside. */
export interface Routine {
  readonly isPiece: boolean;
}

export interface Signature {
  readonly name: string;
  readonly entry: number;
  readonly parameters: number;
  readonly captures: number;
}

export class ModuleRef {
  /** @internal */
  readonly functions = new Map<string, FunctionRef>();

  /** @internal */
  constructor(
    readonly id: number,
    readonly name: string,
  ) {}
}

export class FunctionRef {
  readonly name: string;
  readonly parameters: number;
  readonly captures: number;
  /** @internal */
  readonly entry: number;
  /** @internal These five let a call treat a FunctionRef as a Closure. */
  readonly fn: FunctionRef = this;
  /** @internal */
  readonly c0 = null;
  /** @internal */
  readonly c1 = null;
  /** @internal */
  readonly c2 = null;
  /** @internal */
  readonly rest = null;
  /** @internal */
  code: CompiledFunction | undefined = undefined;
  /** @internal */
  routine: Routine | undefined = undefined;
  /** @internal Its interpreted calls, and the turns of its loops until one of those is compiled. */
  heat = 0;
  /** @internal How much more heat than usual it needs to be compiled, because that would take long. */
  reluctance = 0;
  /** @internal */
  hasCompiledLoop = false;

  /** @internal `native` is missing for a function of the program. */
  constructor(
    readonly module: ModuleRef,
    readonly id: number,
    signature: Signature,
    /** @internal */
    readonly native?: NativeBinding,
  ) {
    this.name = signature.name;
    this.parameters = signature.parameters;
    this.captures = signature.captures;
    this.entry = signature.entry;
  }

  /** @internal Register 0 holds the module, except at the top level. */
  dropsWritesTo(register: number): boolean {
    return register === VOID_REGISTER || (register === 0 && this.module !== TOP_LEVEL);
  }
}

export interface NativeBinding {
  /** Into `Machine.natives`. */
  readonly index: number;
  readonly kinds: readonly ParameterKind[];
  /** The body of a function of one of Wick's own plugins. */
  readonly direct: DirectBody | undefined;
  readonly fastPath: FastPath | undefined;
  /** It has called back into a program, so its callers' frames are put on the heap first, where they can be seen. */
  needsFrames: boolean;
}

/** The top level runs as a function of this module, which no program can name. */
export const TOP_LEVEL = new ModuleRef(-1, "");
