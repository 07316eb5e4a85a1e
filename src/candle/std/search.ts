import type { PluginContext } from "../vm/index.js";
import { pay } from "./costs.js";

/** The engine's own search can take time in proportion to the product of the lengths, so it gets short needles only. */
const SHORT = 16;

/** What `search` needs to know about a long needle. It serves any number of searches. */
export function prepare(vm: PluginContext, text: string, needle: string): Int32Array | undefined {
  return needle.length > SHORT && needle.length <= text.length ? bordersOf(vm, needle) : undefined;
}

/** The offset of the first match at or after `from`, or -1. It takes linear time, and pays for what it passes over. */
export function search(
  vm: PluginContext,
  text: string,
  needle: string,
  from: number,
  borders = prepare(vm, text, needle),
): number {
  const found = borders ? knuthMorrisPratt(text, needle, borders, from) : text.indexOf(needle, from);
  pay(vm, (found < 0 ? text.length : found + needle.length) - from);
  return found;
}

/** For each prefix, the length of the longest shorter prefix that it ends with. */
function bordersOf(vm: PluginContext, needle: string): Int32Array {
  vm.reserve(needle.length * Int32Array.BYTES_PER_ELEMENT);
  pay(vm, needle.length);
  const borders = new Int32Array(needle.length);
  for (let i = 1; i < needle.length; i++) borders[i] = extend(needle, borders, borders[i - 1]!, needle.charCodeAt(i));
  return borders;
}

/** How much of the needle matches after `unit`, if `matched` units did before it. */
function extend(needle: string, borders: Int32Array, matched: number, unit: number): number {
  let length = matched;
  while (length > 0 && needle.charCodeAt(length) !== unit) length = borders[length - 1]!;
  return needle.charCodeAt(length) === unit ? length + 1 : 0;
}

function knuthMorrisPratt(text: string, needle: string, borders: Int32Array, from: number): number {
  for (let i = from, matched = 0; i < text.length; i++) {
    matched = extend(needle, borders, matched, text.charCodeAt(i));
    if (matched === needle.length) return i + 1 - matched;
  }
  return -1;
}
