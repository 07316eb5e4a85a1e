import type { Image } from "../runtime/image.js";
import type { Routine } from "../runtime/values/functions.js";
import { CallSite } from "./call-site.js";
import { COST_SHIFT } from "./steps.js";

/** Above the number of steps in any routine. */
const STEP_RANGE = 2 ** 26;

export class DecodedRoutine implements Routine {
  isPromising = false;
  /** Each step's address and index in one number, sorted. */
  private order: Float64Array | undefined = undefined;
  private callSites: Map<number, CallSite | undefined> | undefined = undefined;
  private insideSteps: Set<number> | undefined = undefined;
  /** For each direct call that has become a step of arithmetic, by its position: the index of its site. */
  rewritten: Map<number, number> | undefined = undefined;

  constructor(
    readonly code: Int32Array,
    readonly addresses: Int32Array,
    readonly constants: readonly unknown[],
    readonly registerCount: number,
    readonly isPiece: boolean,
  ) {}

  find(address: number): number {
    if (address === this.addresses[0]) return 0;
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
    return index < STEP_RANGE ? (index * 2) | 0 : -1;
  }

  /** The site of the Call or Pcall at `address`, unless overlapping code has given it more than one. */
  callSiteAt(address: number): CallSite | undefined {
    if (this.callSites === undefined) {
      this.callSites = new Map();
      for (const site of this.constants) {
        if (site instanceof CallSite)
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
        for (let left = this.code[index * 2]! >> COST_SHIFT; left > 1; left--) {
          at = image.decoder.at(at).next;
          this.insideSteps.add(at);
        }
      }
    }
    return this.insideSteps.has(address);
  }
}
