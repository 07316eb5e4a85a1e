import type { Compiler, Image } from "../runtime/image.js";
import type { CompiledFunction, CompiledLoop, FunctionRef } from "../runtime/values/functions.js";
import { makeExit } from "./exit.js";
import { factorySource, HELPERS } from "./helpers.js";
import { type CompiledUnit, type Factory, resolveLink } from "./linking.js";
import { Translator } from "./translator.js";

/** Gives the code for a function, or for its loop at `head`. */
export type UnitSource = (fn: FunctionRef, head?: number) => CompiledUnit | undefined;

/** Calls, or turns of a loop, before the first unit is compiled. */
const FIRST_THRESHOLD = 100;
/**
 * Compiled code is slow until the engine has optimised it in turn. That pays at once for a few hot spots and never for
 * thousands of lukewarm ones, so each unit raises the threshold for the next.
 */
const THRESHOLD_GROWTH = 10;
const HIGHEST_THRESHOLD = 20_000;
/** Instructions that may be compiled before they are known to be hot: a few milliseconds' work. */
const EARLY_ALLOWANCE = 1000;

/** Compiles units when they are asked for. */
export function justInTime(image: Image, eager: boolean, stress: boolean): UnitSource {
  let translator: Translator | undefined;
  return (fn, head) => {
    translator ??= new Translator(image, eager, stress);
    const translation = head === undefined ? translator.function(fn) : translator.loop(fn, head);
    if (translation === undefined) return undefined;
    const factory = new Function("H", "K", "X", factorySource(translation.source)) as Factory;
    return { links: translation.links, sites: translation.sites, factory };
  };
}

/** Links units into an image as its code gets hot, or at once if `eager`. */
export class UnitInstaller implements Compiler {
  threshold: number;
  private units = 0;
  private earlyAllowance = EARLY_ALLOWANCE;
  private readonly helpers: object;
  /** By function and address. A routine may be decoded again, but its loops are compiled once. */
  private readonly loops = new Map<string, CompiledLoop | undefined>();

  /** `stress` is asked before each instruction of code that was compiled for it, and true forces an exit. */
  constructor(
    private readonly image: Image,
    private readonly source: UnitSource,
    private readonly eager: boolean,
    stress?: () => boolean,
  ) {
    this.threshold = eager ? 0 : FIRST_THRESHOLD;
    this.helpers = stress ? { ...HELPERS, stress } : HELPERS;
  }

  takesEarly(size: number): boolean {
    if (size > this.earlyAllowance) return false;
    this.earlyAllowance -= size;
    return true;
  }

  compileFunction(fn: FunctionRef): void {
    fn.code = this.link(fn, undefined) as CompiledFunction | undefined;
    if (fn.code !== undefined) fn.arity = fn.parameters;
  }

  compileLoop(fn: FunctionRef, head: number): CompiledLoop | undefined {
    const key = unitKey(fn, head);
    if (!this.loops.has(key)) this.loops.set(key, this.link(fn, head) as CompiledLoop | undefined);
    return this.loops.get(key);
  }

  private link(fn: FunctionRef, head: number | undefined): unknown {
    const unit = this.source(fn, head);
    const linked = unit?.links.map((link) => resolveLink(this.image, link));
    if (unit === undefined || linked === undefined || linked.includes(undefined)) return undefined;
    if (!this.eager)
      this.threshold = Math.min(FIRST_THRESHOLD + THRESHOLD_GROWTH * (++this.units) ** 2, HIGHEST_THRESHOLD);
    return unit.factory(this.helpers, linked, makeExit(unit.sites, linked, head !== undefined));
  }
}

export function unitKey(fn: FunctionRef, head: number | undefined): string {
  return `${fn.module.id}.${fn.id}${head === undefined ? "" : `@${head}`}`;
}
