import type { Image } from "../runtime/image.js";
import { type FunctionRef, type ModuleRef, type Routine, TOP_LEVEL } from "../runtime/values/functions.js";
import { CallSite } from "./call-site.js";
import { type Code, costAt, pack, STEP_LENGTH } from "./code.js";
import type { Step } from "./steps.js";

/** Above the number of steps in any routine. */
const STEP_RANGE = 2 ** 26;

/** The code of a function, or of a piece of one. A call starts at position 0. */
export class DecodedRoutine implements Routine {
  /** It has loops, and nothing that compiles better once it has been seen running. */
  isPromising = false;
  /** It calls a direct function that has fast cases. */
  hasFastPaths = false;
  /**
   * While this is above 0, jumps go past the steps that count loops, which costs a seldom-run routine nothing. It goes
   * down each time that the interpreter happens to take a break here.
   */
  samplesToWait = 0;
  /** The fuel that had been used when the count of its calls and turns began. It is a hint, as it may be another VM's. */
  countedFrom = 0;
  /** How often that count has begun again. */
  postponements = 0;
  readonly code: Code;
  /** The bytecode address of each step. */
  readonly addresses: Int32Array;
  /** What register 0 starts as. */
  readonly self: ModuleRef | null;
  /** What `newRegisters` copies, if the routine has many registers. */
  blank: unknown[] | undefined = undefined;
  /** Each step's address and index in one number, sorted. */
  private order: Float64Array | undefined = undefined;
  /** What `find` was asked last, and its answer. The frames of a deep recursion all go on at the same place. */
  private lastAddress = -1;
  private lastPosition = -1;
  private callSites: Map<number, CallSite | undefined> | undefined = undefined;
  private insideSteps: Set<number> | undefined = undefined;

  /** The registers in use are those below `registerCount`. */
  constructor(
    readonly fn: FunctionRef,
    steps: readonly Step[],
    readonly registerCount: number,
    readonly isPiece: boolean,
  ) {
    [this.code, this.addresses] = pack(steps);
    this.self = fn.module === TOP_LEVEL ? null : fn.module;
  }

  addressAt(position: number): number {
    return this.addresses[position / STEP_LENGTH]!;
  }

  /** The position of the first step of the instruction at `address`, or -1 if none starts there. */
  find(address: number): number {
    if (address === this.addresses[0]) return 0;
    if (address !== this.lastAddress) {
      this.lastAddress = address;
      this.lastPosition = this.search(address);
    }
    return this.lastPosition;
  }

  private search(address: number): number {
    this.order ??= Float64Array.from(this.addresses, (at, index) => at * STEP_RANGE + index).sort();
    const { order } = this;
    const first = address * STEP_RANGE;
    let low = 0;
    for (let high = order.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (order[middle]! < first) low = middle + 1;
      else high = middle;
    }
    const index = order[low]! - first;
    return index < STEP_RANGE ? (index * STEP_LENGTH) | 0 : -1;
  }

  /** The site of the Call or Pcall at `address`, unless overlapping code has given it more than one. */
  callSiteAt(address: number): CallSite | undefined {
    if (this.callSites === undefined) {
      this.callSites = new Map();
      for (const site of this.code) {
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
      for (let [index, at] of this.addresses.entries()) {
        for (let left = costAt(this.code, index * STEP_LENGTH); left > 1; left--) {
          at = image.decoder.at(at).next;
          this.insideSteps.add(at);
        }
      }
    }
    return this.insideSteps.has(address);
  }
}
