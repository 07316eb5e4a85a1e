/** The URI functions, Base64, and UTF-8. */
import { Error } from "../core/errors.js";
import { HIDDEN } from "../core/attributes.js";
import { setTag } from "../core/symbol.js";
import { Uint8Array } from "./typed-classes.js";

/** The `code` of a DOMException, by its name. */
const INVALID_CHARACTER_ERROR = 5;

export function encodeURI(text) {
  return js.encodeURI(text);
}

export function encodeURIComponent(text) {
  return js.encodeURIComponent(text);
}

export function decodeURI(text) {
  return js.decodeURI(text);
}

export function decodeURIComponent(text) {
  return js.decodeURIComponent(text);
}

export function escape(text) {
  return js.escapeText(text);
}

export function unescape(text) {
  return js.unescapeText(text);
}

/** Throws an Error with the name and the code of a DOMException. */
export function throwDomError(name, code, message) {
  const error = new Error(message);
  js.defineOwn(error, "name", name, HIDDEN);
  js.defineOwn(error, "code", code, HIDDEN);
  throw error;
}

export function btoa(text) {
  return js.toBase64(text) ?? throwDomError("InvalidCharacterError", INVALID_CHARACTER_ERROR, "Invalid character");
}

export function atob(text) {
  return js.fromBase64(text) ?? throwDomError("InvalidCharacterError", INVALID_CHARACTER_ERROR, "Invalid character");
}

/** The first byte of a character of UTF-8 is at least these if it has two, three and four bytes. */
const STARTS_TWO = 0xc0;
const STARTS_THREE = 0xe0;
const STARTS_FOUR = 0xf0;
const LAST_ASCII = 0x7f;

/** How many of the first `end` bytes are left without the start of a character that is cut off there. */
function wholeCharacters(bytes, end) {
  for (let at = end - 1; at >= 0 && at > end - 4 && bytes[at] > LAST_ASCII; at--) {
    const first = bytes[at];
    if (first >= STARTS_TWO) return at + (first >= STARTS_FOUR ? 4 : first >= STARTS_THREE ? 3 : 2) > end ? at : end;
  }
  return end;
}

function copyOfBytes(bytes, start, end) {
  return js.typedCopy(new Uint8Array(end - start), 0, bytes, start, end);
}

export class TextEncoder {
  get encoding() {
    return "utf-8";
  }

  encode(text = "") {
    return js.encodeUtf8(`${text}`, Uint8Array.prototype);
  }

  encodeInto(text, target) {
    if (typeof text !== "string" || !(target instanceof Uint8Array)) {
      js.raise("TypeError", "encodeInto needs a string and a Uint8Array");
    }
    const bytes = js.encodeUtf8(text, null);
    const written = wholeCharacters(bytes, js.min(js.typedLength(bytes), js.typedLength(target)));
    js.typedCopy(target, 0, bytes, 0, written);
    return { read: js.decodeUtf8(copyOfBytes(bytes, 0, written), false, true).length, written };
  }
}
setTag(TextEncoder.prototype, "TextEncoder");

export class TextDecoder {
  #isFatal;
  #keepsMark;
  /** In a stream, the bytes that wait for the rest of their character, and whether any came before them. */
  #waiting;
  #hasStarted = false;

  constructor(label = "utf-8", options = undefined) {
    const name = js.toLowerCase(js.trim(`${label}`));
    if (name !== "utf-8" && name !== "utf8") js.refuse(`The encoding ${js.describe(name)}`, "scripts have only UTF-8");
    this.#isFatal = !!options?.fatal;
    this.#keepsMark = !!options?.ignoreBOM;
  }

  get encoding() {
    return "utf-8";
  }

  get fatal() {
    return this.#isFatal;
  }

  get ignoreBOM() {
    return this.#keepsMark;
  }

  decode(source = new Uint8Array(0), options = undefined) {
    const isStream = !!options?.stream;
    const keepsMark = this.#keepsMark || this.#hasStarted;
    let bytes = isStream || this.#waiting !== undefined ? js.joinBytes(this.#waiting, source) : source;
    this.#waiting = undefined;
    this.#hasStarted &&= isStream;
    if (isStream) {
      const end = wholeCharacters(bytes, js.typedLength(bytes));
      this.#waiting = copyOfBytes(bytes, end, js.typedLength(bytes));
      this.#hasStarted ||= end > 0;
      bytes = copyOfBytes(bytes, 0, end);
    }
    return js.decodeUtf8(bytes, this.#isFatal, keepsMark);
  }
}
setTag(TextDecoder.prototype, "TextDecoder");
