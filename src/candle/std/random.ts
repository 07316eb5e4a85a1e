import { elementAt, setElement } from "../runtime/values/elements.js";
import type { Value } from "../runtime/values/values.js";
import { type NativeFunction, native, type PluginContext } from "../vm/index.js";
import { invalid, pay } from "./costs.js";
import type { Random } from "./shared/generator.js";
import { ITEM_STEPS } from "./shared/results.js";

const SEED_STEPS = 20 * ITEM_STEPS;
/** The work of shuffling one element: a draw, and a swap with an element that is unlikely to be in the processor's cache. */
const SWAP_STEPS = 4 * ITEM_STEPS;

export function randomFunctions(randomOf: (vm: PluginContext) => Random): Record<string, NativeFunction> {
  return {
    seed: native(["number"], (vm, seed) => {
      pay(vm, SEED_STEPS);
      randomOf(vm).seed(seed);
    }),
    random: native([], (vm) => randomOf(vm).fraction()),
    random_int: native(["number", "number"], (vm, low, high) => {
      if (Number.isSafeInteger(low) && Number.isSafeInteger(high) && low <= high && high - low < 2 ** 53) {
        return low + randomOf(vm).below(high - low + 1);
      }
      throw invalid(vm, `Cannot pick a whole number from ${low} to ${high}`);
    }),
    shuffle: native(["array"], (vm, reference) => {
      const random = randomOf(vm);
      const array = reference.target as Value[];
      pay(vm, array.length * SWAP_STEPS);
      for (let i = array.length - 1; i > 0; i--) {
        const j = random.below(i + 1);
        const moved = elementAt(array, i);
        setElement(array, i, elementAt(array, j));
        setElement(array, j, moved);
      }
      return reference;
    }),
  };
}
