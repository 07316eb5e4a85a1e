import { elementAt, setElement } from "../../candle/runtime/values/elements.js";
import type { Value } from "../../candle/runtime/values/values.js";

/** From about this length, V8 gives an array's elements pages of their own. */
const LARGE_ARRAY = 8192;

/**
 * To be called after an array has been cut short in one step. V8 is slow to take back the pages of a large array, and
 * they would no longer count against the memory limit, so what is left is moved out of them.
 */
export function releaseRoom(array: Value[], formerLength: number): void {
  if (formerLength < LARGE_ARRAY || array.length * 2 > formerLength) return;
  const kept = array.slice();
  array.length = 0;
  for (let i = 0; i < kept.length; i++) setElement(array, i, elementAt(kept, i));
}
