/** Strings and keys, as Node shows them inside a value. */
import { isHiddenKey, JsSymbol } from "../../runtime/symbols.js";

const LONGEST_STRING = 10_000;
/** A string of up to this length stays in one piece, however deep it is. */
const SHORT_STRING = 16;
/** The quotes and the " +" of a piece. */
const PIECE_MARGIN = 4;

/** Controls, lone surrogates, the backslash and the quote. */
const NEEDS_ESCAPE = /[^ -~\xa0-\ud7ff\ue000-\u{10ffff}]|[\\']/gu;
const ESCAPES: Record<string, string> = {
  "\b": "\\b",
  "\t": "\\t",
  "\n": "\\n",
  "\f": "\\f",
  "\r": "\\r",
  "\\": "\\\\",
};

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function quoted(text: string): string {
  const isFree = (mark: string): boolean => !text.includes(mark) && !(mark === "`" && text.includes("${"));
  const quote = ["'", '"', "`"].find(isFree) ?? "'";
  const escaped = text.replace(NEEDS_ESCAPE, (character) => {
    if (character === "'") return quote === "'" ? "\\'" : "'";
    const digits = character.charCodeAt(0).toString(16);
    return ESCAPES[character] ?? (digits.length > 2 ? `\\u${digits}` : `\\x${digits.toUpperCase().padStart(2, "0")}`);
  });
  return quote + escaped + quote;
}

/** A string that is too long for its line is cut after each line break. */
export function showString(whole: string, indent: number, lineWidth: number): string {
  const text = whole.slice(0, LONGEST_STRING);
  const rest = whole.length > text.length ? `... ${counted(whole.length - text.length, "more character")}` : "";
  const isLong = text.length > Math.max(SHORT_STRING, lineWidth - indent - PIECE_MARGIN);
  return (isLong ? text.split(/(?<=\n)/) : [text]).map(quoted).join(` +\n${" ".repeat(indent + 2)}`) + rest;
}

export function showSymbol({ description = "" }: JsSymbol): string {
  return `Symbol(${description})`;
}

export function showKey(key: string): string {
  if (isHiddenKey(key)) return `[${showSymbol(new JsSymbol(key))}]`;
  if (key === "__proto__") return "['__proto__']";
  return /^[a-zA-Z_]\w*$/.test(key) ? key : quoted(key);
}
