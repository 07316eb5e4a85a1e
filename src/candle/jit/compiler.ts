import { readClock } from "../interpreter/decode.js";
import type { Compiler, Image } from "../runtime/image.js";
import type { CompiledFunction, CompiledLoop, FunctionRef, LoopCode } from "../runtime/values/functions.js";
import { type MissListener, makeExit } from "./exit.js";
import { factorySource, HELPERS } from "./helpers.js";
import { type CompiledUnit, type Factory, resolveLink } from "./linking.js";
import { Translator } from "./translator.js";
import { Boldness } from "./unit.js";

/** Gives the code for a function, or for its loop at `head`. */
export type UnitSource = (fn: FunctionRef, head: number | undefined, boldness: Boldness) => CompiledUnit | undefined;

/** Calls, or turns of a loop, before the first unit is compiled. */
const FIRST_THRESHOLD = 100;
/**
 * Compiled code is slow until the engine has optimised it in turn. That pays at once for a few hot spots and never for
 * thousands of lukewarm ones, so each unit raises the threshold for the next.
 */
const THRESHOLD_GROWTH = 10;
const HIGHEST_THRESHOLD = 20_000;
/** Fast paths gain much even before the engine has optimised them, so a unit that has any counts for only this much. */
const FAST_PATH_SHARE = 0.15;
/** Instructions that may be compiled before they are known to be hot: a few milliseconds' work. */
const EARLY_ALLOWANCE = 1000;

/** How often a unit may be compiled on speculation. After that, its code serves every case. */
const MAX_SPECULATIONS = 8;
/** In how many of those attempts it leaves out the blocks that have not run. */
const MAX_PRUNINGS = 6;
/** The fewest failed guards after which an outdated unit is compiled again. This doubles each time that it is. */
const FIRST_PATIENCE = 16;
/** A larger unit takes longer to compile, so it waits for this many more for each of its exits. */
const PATIENCE_PER_EXIT = 2;
/** A unit stops speculating once its patience has doubled this often, even though nothing new has been seen. */
const MAX_DOUBLINGS = 8;
/** Interpreting this much after a failed guard counts as one more failure. */
const FUEL_PER_MISS = 200;
/** One failure counts for at most this many, as the fuel may have been used by other compiled code. */
const DEAREST_MISS = 8;

/** Compiles units when they are asked for. */
export function justInTime(image: Image, eager: boolean, stress: boolean): UnitSource {
  let translator: Translator | undefined;
  return (fn, head, boldness) => {
    translator ??= new Translator(image, eager ? "at once" : "when hot", stress);
    const translation = head === undefined ? translator.function(fn, boldness) : translator.loop(fn, head, boldness);
    if (translation === undefined) return undefined;
    const { source, ...unit } = translation;
    return { ...unit, factory: new Function("H", "K", "X", factorySource(source)) as Factory };
  };
}

/** Links units into an image as its code gets hot, or at once if `eager`. */
export class UnitInstaller implements Compiler {
  threshold: number;
  private units = 0;
  private earlyAllowance = EARLY_ALLOWANCE;
  private readonly helpers: object;
  /** By function and address. A routine may be decoded again, but its loops are compiled once. */
  private readonly loops = new Map<string, LoopCode | undefined>();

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
    this.install(fn, undefined, 0, (code) => {
      fn.code = code as CompiledFunction;
    });
  }

  compileLoop(fn: FunctionRef, head: number): LoopCode | undefined {
    const key = unitKey(fn, head);
    if (!this.loops.has(key)) {
      this.loops.set(key, undefined);
      this.install(fn, head, 0, (code) => {
        const run = code as CompiledLoop;
        this.loops.set(key, Object.assign(this.loops.get(key) ?? { run }, { run }));
      });
    }
    return this.loops.get(key);
  }

  private boldnessAt(attempts: number): Boldness {
    if (attempts >= MAX_SPECULATIONS) return Boldness.Safe;
    // Before an eager first attempt, no block has run.
    return attempts >= MAX_PRUNINGS || (this.eager && attempts === 0) ? Boldness.Speculates : Boldness.Prunes;
  }

  /** Gives `accept` the unit's code, if there can be any, and later each that replaces it. */
  private install(fn: FunctionRef, head: number | undefined, attempts: number, accept: (code: unknown) => void): void {
    const unit = this.source(fn, head, this.boldnessAt(attempts));
    const linked = unit?.links.map((link) => resolveLink(this.image, link));
    if (unit === undefined || linked === undefined || linked.includes(undefined)) return;
    if (!this.eager && attempts === 0) {
      this.units += unit.hasFastPaths ? FAST_PATH_SHARE : 1;
      this.threshold = Math.min(FIRST_THRESHOLD + THRESHOLD_GROWTH * this.units ** 2, HIGHEST_THRESHOLD) | 0;
    }
    const { isOutdated } = unit;
    let patience = this.eager ? 1 : (FIRST_PATIENCE << attempts) + PATIENCE_PER_EXIT * unit.sites.length;
    let doublings = 0;
    let misses = 0;
    const onMiss: MissListener = (m, fuel) => {
      misses += Math.min(1 + fuel / FUEL_PER_MISS, DEAREST_MISS);
      if (misses < patience || isOutdated === undefined || attempts >= MAX_SPECULATIONS) return;
      const hasNews = isOutdated();
      patience *= 2;
      if (!hasNews && ++doublings <= MAX_DOUBLINGS) return;
      patience = Number.POSITIVE_INFINITY;
      this.install(fn, head, hasNews ? attempts + 1 : MAX_SPECULATIONS, accept);
      readClock(m);
    };
    accept(unit.factory(this.helpers, linked, makeExit(unit.sites, linked, head !== undefined, onMiss)));
  }
}

export function unitKey(fn: FunctionRef, head: number | undefined): string {
  return `${fn.module.id}.${fn.id}${head === undefined ? "" : `@${head}`}`;
}
