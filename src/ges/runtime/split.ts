/** `:split on`. */
import { meter, OBJECT_WORK, spend, spendOnItems } from "./limits.js";
import { detached, spendOnSearch } from "./text.js";
import type { Value } from "./values.js";

const ASCII_VALUES = 128;
/** The characters of a word this long, at seven bits each after a leading 1, are exact in a double. */
const LONGEST_WORD = 7;
const SLOT_BITS = 11;
/** Spreads codes over the slots: 2^32 divided by the golden ratio. */
const SPREAD = 0x9e3779b1 | 0;
/** Recent short words and their codes. Using one again saves making it, and hashing it when it becomes a key. */
const words = new Array<string>(2 ** SLOT_BITS);
const codes = new Float64Array(2 ** SLOT_BITS);

const WHITE_SPACE = -1;
const RARE_WHITE_SPACE = /[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]/;
const TAB = 0x09;
const CARRIAGE_RETURN = 0x0d;
const SPACE = 0x20;

function isWhiteSpace(unit: number): boolean {
  if (unit >= ASCII_VALUES) return RARE_WHITE_SPACE.test(String.fromCharCode(unit));
  return unit === SPACE || (unit >= TAB && unit <= CARRIAGE_RETURN);
}

/** `code` spells out the piece if that is a short word in ASCII. */
function piece(text: string, start: number, end: number, code: number): string {
  if (end - start > LONGEST_WORD || code === Infinity) return detached(text.slice(start, end), text);
  const slot = Math.imul(code | 0, SPREAD) >>> (32 - SLOT_BITS);
  if (codes[slot] !== code) {
    codes[slot] = code;
    words[slot] = text.slice(start, end);
  }
  return words[slot]!;
}

/** Gives the pieces once they are paid for. A loop may stop as soon as there are more than the limit allows. */
function paid(pieces: Value[]): Value[] {
  spendOnItems(pieces.length, OBJECT_WORK);
  return pieces;
}

/** Splits at one UTF-16 unit, or at runs of `WHITE_SPACE`. */
function scan(text: string, separator: number): Value[] {
  spend(text.length);
  const pieces: Value[] = [];
  const most = meter.limits.maxCollectionItems;
  let start = 0;
  let code = 1;
  for (let at = 0; at <= text.length; at++) {
    if (at < text.length) {
      const unit = text.charCodeAt(at);
      if (separator === WHITE_SPACE ? !isWhiteSpace(unit) : unit !== separator) {
        code = unit < ASCII_VALUES ? code * ASCII_VALUES + unit : Infinity;
        continue;
      }
    }
    if (at > start) pieces.push(piece(text, start, at, code));
    else if (separator !== WHITE_SPACE) pieces.push(null);
    if (pieces.length > most) break;
    start = at + 1;
    code = 1;
  }
  return paid(pieces);
}

/** Empty pieces become nothing. */
export function splitOn(text: Value, separator: Value): Value {
  if (typeof text !== "string" || typeof separator !== "string" || separator === "") return null;
  if (separator.length === 1) return scan(text, separator.charCodeAt(0));
  spendOnSearch(text, separator);
  const pieces: Value[] = [];
  for (let start = 0, end = 0; start <= text.length; start = end + separator.length) {
    end = text.indexOf(separator, start);
    if (end < 0) end = text.length;
    if (pieces.push(detached(text.slice(start, end), text) || null) > meter.limits.maxCollectionItems) break;
  }
  return paid(pieces);
}

export function splitOnWhiteSpace(text: Value): Value {
  return typeof text === "string" ? scan(text, WHITE_SPACE) : null;
}
