/** Finds each function of a script in its changed version. */
import type { Image } from "../../../candle/runtime/image.js";
import type { FunctionRef } from "../../../candle/runtime/values/functions.js";
import { matchCode } from "../../../candle/snapshot/relocate.js";
import { SCRIPT_MODULE } from "../../abi.js";

/** Comparing the code of more namesakes than this, each with each, would take too long. */
const MOST_COMPARISONS = 250_000;

/** Functions of one name, such as the anonymous ones in one function, differ only by a number at the end. */
function namesakesIn(image: Image): Map<string, FunctionRef[]> {
  const groups = new Map<string, FunctionRef[]>();
  for (const fn of image.modules.get(SCRIPT_MODULE)!.functions.values()) {
    const name = fn.name.replace(/\.\d+$/, "");
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name)!.push(fn);
  }
  return groups;
}

/**
 * Adding one of several namesakes renumbers the rest. So those with the same code are paired first, and what is left is
 * paired in order only if both versions have as many left. Any other has no twin, which is better than a wrong one.
 */
export function twinFunctions(from: Image, to: Image): Map<FunctionRef, FunctionRef> {
  const twins = new Map<FunctionRef, FunctionRef>();
  const groups = namesakesIn(to);
  for (const [name, olds] of namesakesIn(from)) {
    const candidates = groups.get(name) ?? [];
    const comparisons = olds.length * candidates.length;
    const compares = comparisons > 1 && comparisons <= MOST_COMPARISONS;
    const edited = olds.filter((fn) => {
      const same = compares ? candidates.findIndex((candidate) => matchCode(from, fn, to, candidate)) : -1;
      if (same >= 0) twins.set(fn, candidates.splice(same, 1)[0]!);
      return same < 0;
    });
    if (edited.length === candidates.length) for (const [i, fn] of edited.entries()) twins.set(fn, candidates[i]!);
  }
  return twins;
}
