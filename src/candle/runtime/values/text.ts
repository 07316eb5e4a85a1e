import type { Machine } from "../machine.js";
import { CHARACTER_SIZE } from "../memory/sizes.js";
import type { StringObject } from "./values.js";

/** V8 copies a slice or a concatenation that is shorter than this. A longer one only refers to its sources. */
const SHORTEST_SHARED = 13;

/** What `flatten` reads goes here, so that an optimizing compiler cannot leave the read out. */
const lastRead = new Uint16Array(1);

/** Makes the engine copy the pieces of a concatenation into one, which frees a node for each piece. */
export function flatten(text: string): string {
  if (text.length >= SHORTEST_SHARED) lastRead[0] = text.charCodeAt(0);
  return text;
}

/**
 * The text of a String that is about to be read or kept. Concatenation pays only for its shorter side, which keeps
 * appending linear, so the copy of the whole is made and paid for here, on the first read.
 */
export function textOf(machine: Machine, string: StringObject): string {
  if (string.joined) {
    string.joined = false;
    machine.work(string.text.length);
    machine.charge(string.text.length * CHARACTER_SIZE);
    flatten(string.text);
  }
  return string.text;
}

/** A copy of `text` that does not keep alive a longer string that it may have been sliced from. */
export function detached(text: string): string {
  return text.length < SHORTEST_SHARED ? text : ` ${text}`.slice(1);
}
