import { hex } from "../../bytes/text.js";
import { numberConstant } from "../build/code.js";
import type { Constant } from "../format/instructions.js";
import { ESCAPES, type Token, tokenize } from "./lexer.js";

/** The nearest double to a number token. */
export function numberValue(text: string): number {
  return text[0] === "-" ? -Number(text.slice(1)) : Number(text);
}

/** Whether a number token is written with neither a fraction nor an exponent. */
export function isWhole(text: string): boolean {
  return /^-?(\d+$|0x)/i.test(text);
}

/** The constant that a token stands for, if it is a literal. A Number may be infinite. */
export function constantOf({ kind, text }: Token): Constant | undefined {
  if (kind === "number") return numberConstant(numberValue(text), isWhole(text));
  if (kind === "char") return { type: "Char", value: text.codePointAt(0)! };
  if (kind !== "keyword") return undefined;
  return text === "null" ? { type: "Null", value: null } : { type: "Bool", value: text === "true" };
}

/** The literal that assembles to exactly this constant. */
export function formatConstant({ type, value }: Constant): string {
  if (type === "Char") return quote(String.fromCodePoint(value), "'");
  if (Object.is(value, -0)) return "-0";
  return type === "Number" && numberConstant(value).type === "Byte" ? `${value}.0` : String(value);
}

const ESCAPED = new Map(Array.from(ESCAPES, ([letter, character]) => [character, `\\${letter}`]));

/** A string or char literal, with all that is invisible escaped. */
export function quote(text: string, mark = '"'): string {
  const escaped = text.replace(/[\\"'\p{C}]|[^\P{Z} ]/gu, (character) => {
    if ("\"'".includes(character) && character !== mark) return character;
    return ESCAPED.get(character) ?? `\\u{${hex(character.codePointAt(0)!, 1)}}`;
  });
  return mark + escaped + mark;
}

export function isIdentifier(name: string): boolean {
  const [token] = tokenize(name);
  return token?.kind === "name" && token.text === name;
}

/** The name of a module or function, quoted only if it must be. */
export function formatName(name: string): string {
  return isIdentifier(name) ? name : quote(name);
}
