import { decodeUtf8, encodeUtf8 } from "../../../bytes/text.js";
import { INVALID_STRING } from "../../format/instructions.js";
import type { Machine } from "../machine.js";
import {
  ARRAY_SIZE,
  CHARACTER_SIZE,
  ELEMENT_SIZE,
  ERROR_SIZE,
  MAX_CHARACTERS,
  MAX_ELEMENTS,
  stringSize,
} from "../memory/sizes.js";
import { display } from "../values/display.js";
import { formatNumber, parseNumber } from "../values/numbers.js";
import { concatenate } from "../values/rope.js";
import { textOf } from "../values/text.js";
import { Char, ErrorObject, StringObject, typeOf, type Value } from "../values/values.js";
import { finite } from "./arithmetic.js";
import { newBuffer } from "./arrays.js";
import { asArray, asBytes, asError, asString } from "./checks.js";
import type { Operations } from "./index.js";

/** Pays for a new String of `length` UTF-16 units, of which `copied` are written now. */
function payForString(m: Machine, length: number, copied = length): boolean {
  if (m.signal || !m.allocate(stringSize(copied))) return false;
  if (length > MAX_CHARACTERS) return m.withinCeiling(length, MAX_CHARACTERS, "A String's length");
  m.work(copied);
  return true;
}

/** A new object that shares a String's text. Astral text pays on its first read, as plugins then index each object. */
export function copyString(m: Machine, { text, scalars, joined }: StringObject): StringObject | null {
  return payForString(m, 0) ? new StringObject(text, scalars, joined || scalars !== text.length) : null;
}

function changeCase(m: Machine, value: Value, change: (text: string) => string): Value {
  const text = textOf(m, asString(m, value));
  if (!payForString(m, text.length)) return null;
  const changed = change(text);
  // A few characters grow, to at most three.
  if (changed.length > text.length) m.charge((changed.length - text.length) * CHARACTER_SIZE);
  return StringObject.of(changed);
}

function utf8Length(text: string): number {
  let length = text.length;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (unit >= 0x80) length += unit < 0x800 || (unit & 0xf800) === 0xd800 ? 1 : 2;
  }
  return length;
}

function joinChars(chars: readonly Char[]): string {
  const BATCH = 4096;
  const pieces: string[] = [];
  for (let start = 0; start < chars.length; start += BATCH) {
    const units: number[] = [];
    const end = Math.min(chars.length, start + BATCH);
    for (let i = start; i < end; i++) {
      const { codePoint } = chars[i]!;
      if (codePoint <= 0xffff) units.push(codePoint);
      else units.push(0xd7c0 + (codePoint >> 10), 0xdc00 + (codePoint & 0x3ff));
    }
    pieces.push(String.fromCharCode(...units));
  }
  return pieces.length === 1 ? pieces[0]! : pieces.join("");
}

const lower = (text: string): string => text.toLowerCase();
const upper = (text: string): string => text.toUpperCase();

export const STRINGS = {
  StringLen: (m, s) => asString(m, s).scalars,
  StringConcat(m, left, right) {
    const a = asString(m, left);
    const b = asString(m, right);
    if (!payForString(m, a.text.length + b.text.length, Math.min(a.text.length, b.text.length))) return null;
    return concatenate(a, b);
  },
  StringFromChars(m, a) {
    const array = asArray(m, a);
    let length = 0;
    for (const element of array) {
      if (element instanceof Char) length += element.codePoint > 0xffff ? 2 : 1;
      else {
        m.work(length);
        const message = `Expected Array of Char values, but found an Array of ${typeOf(element)} values`;
        return m.fail("ArrayTypeMismatch", message);
      }
    }
    return payForString(m, length) ? new StringObject(joinChars(array as Char[]), array.length, false) : null;
  },
  StringToChars(m, s) {
    const string = asString(m, s);
    const text = textOf(m, string);
    if (m.signal || !m.allocate(ARRAY_SIZE + string.scalars * ELEMENT_SIZE)) return null;
    if (!m.withinCeiling(string.scalars, MAX_ELEMENTS, "An Array's length")) return null;
    m.work(text.length);
    const chars: Value[] = [];
    for (let i = 0; i < text.length; i++) {
      const unit = text.charCodeAt(i);
      chars[chars.length] = Char.of((unit & 0xfc00) === 0xd800 ? text.codePointAt(i++)! : unit);
    }
    return chars;
  },
  StringFromBytes(m, b) {
    const bytes = asBytes(m, b);
    if (!payForString(m, bytes.length)) return null;
    const text = decodeUtf8(bytes);
    return text === undefined ? m.fail(INVALID_STRING.type, INVALID_STRING.message) : StringObject.of(text);
  },
  StringToBytes(m, s) {
    const text = textOf(m, asString(m, s));
    return newBuffer(m, utf8Length(text), () => encodeUtf8(text));
  },
  StringOf(m, value) {
    if (typeof value === "number") {
      const digits = formatNumber(value);
      return payForString(m, digits.length) ? new StringObject(digits, digits.length, false) : null;
    }
    if (value instanceof StringObject) return copyString(m, value);
    if (value instanceof Char) {
      const character = String.fromCodePoint(value.codePoint);
      return payForString(m, character.length) ? new StringObject(character, 1, false) : null;
    }
    const text = display(m, value);
    return payForString(m, text.length) ? StringObject.of(text) : null;
  },
  StringLowercase: (m, s) => changeCase(m, s, lower),
  StringUppercase: (m, s) => changeCase(m, s, upper),
  StringToNumber(m, s) {
    const text = textOf(m, asString(m, s));
    m.work(text.length);
    return finite(m, parseNumber(text));
  },
  NewError(m, s) {
    const message = asString(m, s);
    textOf(m, message);
    return m.signal || !m.allocate(ERROR_SIZE) ? null : new ErrorObject("Custom", message);
  },
  ErrorType: (m, e) => copyString(m, StringObject.of(asError(m, e).errorType)),
  ErrorMessage: (m, e) => copyString(m, asError(m, e).message),
} satisfies Operations;
