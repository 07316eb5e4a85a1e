import { hex } from "../../../bytes/text.js";
import { KEYWORDS } from "./words.js";

/**
 * A keyword or a sign is its own kind, in its ASCII spelling. The other kinds stand in angle brackets:
 * `<name>` hp, `<Name>` Hit, `<:name>` :filter, `<:Name>` :Text, `<#>` a tag, `<$>` a constant, `<number>`, `<text>`,
 * `<end>` of the source, and `<fault>`, whose text says what is wrong.
 */
export type TokenKind = string;

export interface Token {
  readonly kind: TokenKind;
  /** Without a leading `:`, `#` or `$`. For a text, what it stands for. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly startsLine: boolean;
}

const KEYWORD_KINDS = new Map(KEYWORDS.map((word) => [word, word]));

const PAIRS = new Map(["<>", "<=", ">=", "->", "=>"].map((pair) => [pair, pair]));

/** Signs of one character, by the kind that each has. */
const SIGN_SPELLINGS = {
  "*": "×·⋅",
  "/": "÷",
  "-": "−",
  "<=": "≤",
  ">=": "≥",
  "<>": "≠",
  "->": "→⇒",
  "=>": "↦",
  and: "∧",
  or: "∨",
  xor: "⊕",
  not: "!~¬",
  in: "∈",
  infinity: "∞",
  pi: "π∏",
  e: "ℇ",
  tau: "τ",
};
const SIGNS = new Map<string, TokenKind>([
  ...Array.from("()[]{},;.:_=<>|&^+-*/∉²³√∛", (sign) => [sign, sign] as const),
  ...Object.entries(SIGN_SPELLINGS).flatMap(([kind, signs]) => Array.from(signs, (sign) => [sign, kind] as const)),
]);

/** Signs from other languages, and what to write for each. */
const FOREIGN_SIGNS = new Map([
  ["==", "'='"],
  ["!=", "'<>'"],
  ["&&", "'and'"],
  ["||", "'or'"],
  ["/*", "'//' for a comment"],
  ["%", "'mod' or 'rem', or no space before a percent sign"],
]);

const PAIR_STARTS = new Set([...PAIRS.keys(), ...FOREIGN_SIGNS.keys()].map((sign) => sign[0]));

const [TAB, LF, CR, SPACE, SLASH, UNDERSCORE] = [0x09, 0x0a, 0x0d, 0x20, 0x2f, 0x5f];
const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;
const isUpper = (code: number): boolean => code >= 0x41 && code <= 0x5a;
const isLower = (code: number): boolean => code >= 0x61 && code <= 0x7a;
const isLetter = (code: number): boolean => isLower(code) || isUpper(code);
const isWordPart = (code: number): boolean => isLetter(code) || isDigit(code) || code === UNDERSCORE;

const SUFFIXED_NAME = /^[a-z][A-Za-z0-9]*_(?:0|[1-9][0-9]*)$/;
const STRAY_UNDERSCORE = /_(?![0-9])/;

/**
 * Splits a source into tokens, of which the last is `<end>`. What cannot be read becomes a `<fault>` token. It gives up
 * once there are more than `most`.
 */
export function tokenize(text: string, most: number): Token[] {
  return new Lexer(text).run(most);
}

class Lexer {
  private readonly tokens: Token[] = [];
  private at = 0;
  private startsLine = true;

  constructor(private readonly text: string) {}

  run(most: number): Token[] {
    const { text } = this;
    while (this.at < text.length && this.tokens.length < most) {
      const code = text.charCodeAt(this.at);
      if (code === SPACE || code === TAB) this.at++;
      else if (code === LF || code === CR) this.endLine();
      else if (isLetter(code)) this.word();
      else if (isDigit(code)) this.number();
      else if (code === SLASH && text.charCodeAt(this.at + 1) === SLASH) this.skipComment();
      else this.other(text[this.at]!);
    }
    this.add("<end>", "", text.length);
    return this.tokens;
  }

  private add(kind: TokenKind, text: string, end: number): void {
    this.tokens.push({ kind, text, start: this.at, end, startsLine: this.startsLine });
    this.at = end;
    this.startsLine = false;
  }

  private endLine(): void {
    this.startsLine = true;
    this.at++;
  }

  private skipComment(): void {
    const { text } = this;
    while (this.at < text.length && text.charCodeAt(this.at) !== LF && text.charCodeAt(this.at) !== CR) this.at++;
  }

  private endOfWord(from: number): number {
    let end = from;
    while (isWordPart(this.text.charCodeAt(end))) end++;
    return end;
  }

  private word(): void {
    const end = this.endOfWord(this.at);
    const word = this.text.slice(this.at, end);
    if (word.includes("_") && !SUFFIXED_NAME.test(word)) {
      this.add("<fault>", "A name cannot contain '_', apart from a variable's numeric suffix such as x_1", end);
    } else this.add(KEYWORD_KINDS.get(word) ?? (isUpper(word.charCodeAt(0)) ? "<Name>" : "<name>"), word, end);
  }

  private markedWord(mark: string): void {
    const end = this.endOfWord(this.at + 1);
    const word = this.text.slice(this.at + 1, end);
    const first = word.charCodeAt(0);
    if (word.includes("_")) this.add("<fault>", `A name after '${mark}' cannot contain '_'`, end);
    else if (mark === ":") this.add(isUpper(first) ? "<:Name>" : "<:name>", word, end);
    else if (isLower(first)) this.add(mark === "#" ? "<#>" : "<$>", word, end);
    else this.add("<fault>", `Expected a name that starts with a lower-case letter straight after '${mark}'`, end);
  }

  private endOfDigits(from: number): number {
    let end = from;
    while (isDigit(this.text.charCodeAt(end)) || this.text.charCodeAt(end) === UNDERSCORE) end++;
    return end;
  }

  private number(): void {
    const { text } = this;
    let end = this.endOfDigits(this.at);
    if (text[end] === "." && isDigit(text.charCodeAt(end + 1))) end = this.endOfDigits(end + 1);
    const suffix = text[end];
    // In `2ms` the letters are a name, by which the number is multiplied.
    const wordFollows = isWordPart(text.charCodeAt(end + 1));
    const isSign = suffix === "%" || suffix === "°";
    if (isSign || ((suffix === "m" || suffix === "s") && !wordFollows)) end++;
    const number = text.slice(this.at, end);
    if (isSign && wordFollows) this.add("<fault>", `Expected a space after '${suffix}'`, this.endOfWord(end));
    else if (STRAY_UNDERSCORE.test(number)) this.add("<fault>", "In a number, '_' must stand between two digits", end);
    else this.add("<number>", number, end);
  }

  private quoted(quote: string): void {
    const { text } = this;
    let close = text.indexOf(quote, this.at + 1);
    while (close >= 0 && text[close + 1] === quote) close = text.indexOf(quote, close + 2);
    if (close < 0) this.add("<fault>", `This text has no closing ${quote}`, text.length);
    else this.add("<text>", text.slice(this.at + 1, close).replaceAll(quote + quote, quote), close + 1);
  }

  private other(character: string): void {
    const { text, at } = this;
    if (character === "'" || character === '"') this.quoted(character);
    else if (character === "#" || character === "$") this.markedWord(character);
    else if (character === ":" && isLetter(text.charCodeAt(at + 1))) this.markedWord(character);
    else if (character === "°") this.add("<name>", "degree", at + 1);
    else this.sign(character);
  }

  private sign(character: string): void {
    const { text, at } = this;
    const two = PAIR_STARTS.has(character) ? text.slice(at, at + 2) : "";
    const foreign = FOREIGN_SIGNS.has(two) ? two : character === "%" && character;
    const kind = PAIRS.get(two) ?? SIGNS.get(character);
    if (foreign)
      this.add("<fault>", `There is no '${foreign}': write ${FOREIGN_SIGNS.get(foreign)}`, at + foreign.length);
    else if (kind) this.add(kind, kind, at + (kind === two ? two.length : 1));
    else {
      const code = text.codePointAt(at)!;
      const whole = String.fromCodePoint(code);
      this.add("<fault>", `The character '${whole}' (U+${hex(code, 4)}) has no meaning here`, at + whole.length);
    }
  }
}
