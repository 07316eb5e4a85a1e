/**
 * The host's string methods, for code that sees every string of a script. V8 has many layouts of string, and a plain
 * `text.length` or `text.charCodeAt` that has met more than four becomes a table look-up, several times as slow.
 */
import { detached } from "../candle/runtime/values/text.js";

const { charCodeAt, indexOf, slice } = String.prototype;

/** The same text. The optimizer then knows it to be a string, and reads its `length` directly. */
export function known(text: string): string {
  // biome-ignore lint/style/useTemplate: a template is a call, and this is only a check
  return "" + text;
}

export function unitAt(text: string, index: number): number {
  return charCodeAt.call(text, index);
}

export function findText(text: string, needle: string, from: number): number {
  return indexOf.call(text, needle, from);
}

export function sharedPart(text: string, start: number, end: number): string {
  return slice.call(text, start, end);
}

/** A part that does not keep its source alive. */
export function ownPart(text: string, start: number, end: number): string {
  const part = slice.call(text, start, end);
  return detached(known(part));
}

/** A pattern with the flag u that is made when first used. One that names a Unicode property would slow start-up. */
export function lazyPattern(source: string): () => RegExp {
  let made: RegExp | undefined;
  return () => {
    made ??= new RegExp(source, "u");
    return made;
  };
}
