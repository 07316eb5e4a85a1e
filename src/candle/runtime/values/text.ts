import type { Machine } from "../machine.js";
import { CHARACTER_SIZE } from "../memory/sizes.js";
import type { StringObject } from "./values.js";

/**
 * The text of a String that is about to be read. Concatenation pays only for its shorter side, which keeps appending
 * linear, so the copy that the engine makes on the first read is paid for here.
 */
export function textOf(machine: Machine, string: StringObject): string {
  if (string.joined) {
    string.joined = false;
    machine.work(string.text.length);
    machine.charge(string.text.length * CHARACTER_SIZE);
  }
  return string.text;
}

/** A copy of `text` that does not keep alive a longer string that it may have been sliced from. */
export function detached(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}
