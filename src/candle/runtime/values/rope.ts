import { detached, flatten } from "./text.js";
import { StringObject } from "./values.js";

/** In UTF-16 units. A shorter String is cheap enough to copy whole whenever the heap is measured. */
export const ROPE_LENGTH = 2 ** 20;
const CHUNK = 512;

/**
 * A long String that grows by small pieces. The engine keeps a node for each piece until the text is read, and reading
 * copies all of it. Here the pieces at each end are copied into a chunk as they come, so neither is needed.
 */
class Rope extends StringObject {
  /** `seed` is the String that it grew from, which is part of `body` and may be in pieces itself. */
  constructor(
    public seed: string,
    public head: string,
    public body: string,
    public tail: string,
    scalars: number,
  ) {
    super(head + body + tail, scalars, true);
  }
}

export function concatenate(a: StringObject, b: StringObject): StringObject {
  if (a.text.length >= ROPE_LENGTH && b.text.length < CHUNK) return extend(a, "", b.text, b.scalars);
  if (b.text.length >= ROPE_LENGTH && a.text.length < CHUNK) return extend(b, a.text, "", a.scalars);
  return new StringObject(a.text + b.text, a.scalars + b.scalars, true);
}

function extend(string: StringObject, before: string, after: string, added: number): Rope {
  const scalars = string.scalars + added;
  if (!(string instanceof Rope && string.joined)) return new Rope(string.text, before, string.text, after, scalars);
  const { seed, body } = string;
  const head = before + string.head;
  const tail = string.tail + after;
  if (head.length >= CHUNK) return new Rope(seed, "", detached(head) + body, tail, scalars);
  if (tail.length >= CHUNK) return new Rope(seed, head, body + detached(tail), "", scalars);
  return new Rope(seed, head, body, tail, scalars);
}

/** Whether a String may take more room than it counts for, until it is compacted. */
export function isLoose(string: StringObject): boolean {
  return string.joined || string instanceof Rope;
}

/** Frees the pieces of a loose String. The text of a Rope that has been read is whole, and needs none of its parts. */
export function compact(string: StringObject): void {
  if (!(string instanceof Rope)) flatten(string.text);
  else if (string.joined) flatten(string.seed);
  else string.seed = string.head = string.body = string.tail = "";
}
