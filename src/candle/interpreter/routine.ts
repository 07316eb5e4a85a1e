import type { Image } from "../runtime/image.js";
import { type FunctionRef, type ModuleRef, type Routine, TOP_LEVEL } from "../runtime/values/functions.js";
import { CallSite } from "./call-site.js";
import type { Step } from "./steps.js";

/** The steps of a function, or of a piece of one. */
export class DecodedRoutine implements Routine {
  /** It has loops, and nothing that compiles better once it has been seen running. */
  isPromising = false;
  readonly first: Step;
  /** What register 0 starts as. */
  readonly self: ModuleRef | null;
  /** What `newRegisters` copies, if the routine has many registers. */
  blank: unknown[] | undefined = undefined;
  private byAddress: Map<number, Step> | undefined = undefined;
  private callSites: Map<number, CallSite | undefined> | undefined = undefined;
  private insideSteps: Set<number> | undefined = undefined;

  /** The registers in use are those below `registerCount`. */
  constructor(
    readonly fn: FunctionRef,
    readonly steps: readonly Step[],
    readonly registerCount: number,
    readonly isPiece: boolean,
  ) {
    this.first = steps[0]!;
    this.self = fn.module === TOP_LEVEL ? null : fn.module;
  }

  /** The first step of the instruction at `address`, if one starts there. */
  find(address: number): Step | undefined {
    if (address === this.first.address) return this.first;
    // Later entries replace earlier ones, so the first step of each address comes last.
    this.byAddress ??= new Map(this.steps.toReversed().map((step) => [step.address, step]));
    return this.byAddress.get(address);
  }

  /** The site of the Call or Pcall at `address`, unless overlapping code has given it more than one. */
  callSiteAt(address: number): CallSite | undefined {
    if (this.callSites === undefined) {
      this.callSites = new Map();
      for (const { data: site } of this.steps) {
        if (!(site instanceof CallSite)) continue;
        this.callSites.set(site.address, this.callSites.has(site.address) ? undefined : site);
      }
    }
    return this.callSites.get(address);
  }

  /** Whether `address` is that of a later instruction of a step that stands for several. */
  isInsideStep(image: Image, address: number): boolean {
    if (this.insideSteps === undefined) {
      this.insideSteps = new Set();
      for (let { address: at, cost } of this.steps) {
        for (; cost > 1; cost--) {
          at = image.decoder.at(at).next;
          this.insideSteps.add(at);
        }
      }
    }
    return this.insideSteps.has(address);
  }
}
