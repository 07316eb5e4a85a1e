import type { Routine } from "../runtime/values/functions.js";

/** Above the number of steps in any routine. */
const STEP_RANGE = 2 ** 26;

export class DecodedRoutine implements Routine {
  /** Each step's address and index in one number, sorted. */
  private order: Float64Array | undefined;

  constructor(
    readonly code: Int32Array,
    readonly addresses: Int32Array,
    readonly constants: readonly unknown[],
    readonly registerCount: number,
    readonly hasLoops: boolean,
  ) {}

  find(address: number): number {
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
}
