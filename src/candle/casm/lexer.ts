import { hex } from "../../bytes/text.js";
import type { Hint } from "../../source/diagnostics.js";
import type { ErrorCode } from "../build/diagnostics.js";
import { VOID_REGISTER } from "../format/limits.js";
import { OPCODES } from "../format/opcodes.js";
import { isScalar } from "../format/types.js";

export type TokenKind =
  | "name"
  | "directive"
  | "function"
  | "register"
  | "number"
  | "string"
  | "char"
  | "keyword"
  | "("
  | ")"
  | ":"
  | ","
  | ";"
  | "="
  | "end";

export interface Columns {
  readonly column: number;
  readonly endColumn: number;
}

export interface Token extends Columns {
  readonly kind: TokenKind;
  /** As written; for a string or a char, its content with the escapes resolved. */
  readonly text: string;
  /** The number of a register. */
  readonly register: number;
}

/** What is wrong with a line. Not an `Error`, since a file may have many and none needs a stack. */
export class Fault {
  constructor(
    readonly code: ErrorCode,
    readonly message: string,
    readonly at: Columns,
    readonly hint?: Hint,
  ) {}
}

const WORD = /[\p{Alphabetic}_][\p{Alphabetic}\p{N}_.-]*/uy;
const NUMBER = /-?(?:0[xX][0-9a-fA-F]*|\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)/y;
/** A directive, or a word other than those that the reference assembler takes as operands. */
const STATEMENT_START = /[ \t]*(?!(?:r\d+|self|void|null|true|false)\b)[.\p{Alphabetic}_]/uy;
const AFTER_HEX = /[\p{Alphabetic}\p{N}_.]/uy;
const UNICODE_ESCAPE = /u\{([0-9a-fA-F]{1,6})\}/y;
export const ESCAPES = new Map(Object.entries({ n: "\n", r: "\r", t: "\t", 0: "\0", "\\": "\\", "'": "'", '"': '"' }));
const LINE_BREAK_HINT = "end lines with LF or CRLF";
const MNEMONIC = OPCODES.map(({ mnemonic }) => mnemonic).join("|");
/**
 * Within a comment, a character that editors show as a line break, with what would be code after it. After a CR that
 * is any text. The rarer breaks also turn up in pasted prose, so after them it must look like a statement.
 */
const CODE_IN_COMMENT = new RegExp(
  String.raw`\r[ \t]*[^\s#]|[\v\f\x85\u2028\u2029][ \t]*(?:(?:${MNEMONIC}|function)\b|\.[a-z]|[\w.-]+:)`,
);
const CHARACTER_HINTS: [RegExp, string][] = [
  [/[“”‘’]/, "use straight quotes"],
  [/\r/, `${LINE_BREAK_HINT}, not with CR alone`],
  [/[^\P{White_Space} \t]/u, "this is not a plain space; type it again"],
  [/\0/, "save the file as UTF-8 text"],
];

/** What to do about a character that an editor or a paste has left where it cannot stand. */
export function characterHint(character: string): string | undefined {
  return CHARACTER_HINTS.find(([pattern]) => pattern.test(character))?.[1];
}

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isLetter = (code: number): boolean => (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95;

/** Splits a source into tokens, a line at a time: no token spans lines, so each fault spoils only its own. */
export class Lexer {
  /** The number of the line last read. */
  line = 0;
  /** Where that line starts. */
  lineStart = 0;
  /** Its tokens, closed by an `end` token. After a fault, those before it. */
  tokens: Token[] = [];
  private lineEnd: number;
  private at = 0;
  /** The offset that would be column 0. Each astral character moves it on, so as to count as one column. */
  private origin = 0;

  constructor(
    private readonly text: string,
    start = 0,
  ) {
    this.lineEnd = start - 1;
  }

  get done(): boolean {
    return this.lineEnd >= this.text.length;
  }

  /** Reads the next line into `tokens`, and returns its fault if it has one. */
  nextLine(): Fault | undefined {
    this.line++;
    this.at = this.lineStart = this.lineEnd + 1;
    this.origin = this.at - 1;
    this.lineEnd = this.text.indexOf("\n", this.at);
    if (this.lineEnd < 0) this.lineEnd = this.text.length;
    this.tokens = [];
    try {
      while (this.at < this.lineEnd) this.scan();
    } catch (thrown) {
      if (thrown instanceof Fault) return thrown;
      throw thrown;
    }
    this.push("end", "", this.column);
    return undefined;
  }

  private get column(): number {
    return this.at - this.origin;
  }

  private push(kind: TokenKind, text: string, column: number, register = 0): void {
    this.tokens.push({ kind, text, register, column, endColumn: this.column });
  }

  private fault(message: string, column: number, hint?: Hint): Fault {
    return new Fault("E_LEX", message, { column, endColumn: Math.max(this.column, column + 1) }, hint);
  }

  /** Moves past `text`, which may hold astral characters. */
  private skip(text: string): void {
    this.at += text.length;
    for (let i = 0; i < text.length; i++) if ((text.charCodeAt(i) & 0xfc00) === 0xdc00) this.origin++;
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text);
  }

  private scan(): void {
    const { text, column } = this;
    const code = text.charCodeAt(this.at);
    const character = text[this.at]!;
    if (code === 32 || code === 9) this.at++;
    else if (code === 13) this.carriageReturn();
    else if (isLetter(code) || (code > 127 && this.match(WORD))) this.classify(this.word(), column);
    else if (",:;()".includes(character) || (character === "=" && this.tokens[0]?.kind === "directive")) {
      this.at++;
      this.push(character as TokenKind, character, column);
    } else if (isDigit(code) || (character === "-" && isDigit(text.charCodeAt(this.at + 1)))) this.number();
    else if (character === '"' || character === "'") this.quoted(character);
    else if (character === "#") this.comment();
    else if (character === "." && this.tokens.length === 0 && isLetter(text.charCodeAt(this.at + 1))) {
      this.at++;
      this.push("directive", `.${this.word()}`, column);
    } else {
      throw this.fault(
        `Unexpected character ${this.describe("")}`,
        column,
        character === "/" ? "comments start with '#'" : characterHint(character),
      );
    }
  }

  /**
   * The reference assembler takes a lone CR for a space. Where that would make the next line's first word an operand of
   * this one, it is refused.
   */
  private carriageReturn(): void {
    const { column } = this;
    this.at++;
    const last = this.tokens.at(-1);
    if (this.at < this.lineEnd && last && last.kind !== ":" && this.match(STATEMENT_START)) {
      throw this.falseLineBreak("CR alone does not end a line", column);
    }
  }

  private comment(): void {
    const comment = this.text.slice(this.at, this.lineEnd);
    const hidden = CODE_IN_COMMENT.exec(comment);
    this.skip(comment.slice(0, hidden?.index));
    if (!hidden) return;
    const character = hidden[0][0] === "\r" ? "CR alone" : this.describe("");
    throw this.falseLineBreak(
      `${character} does not end a line, so the comment would hide what follows it`,
      this.column,
    );
  }

  private falseLineBreak(message: string, column: number): Fault {
    return new Fault("E_LEX", message, { column, endColumn: column + 1 }, LINE_BREAK_HINT);
  }

  /** The next character, quoted after `prefix`, or by its number if it cannot be seen. */
  private describe(prefix: string): string {
    const code = this.text.codePointAt(this.at)!;
    const character = String.fromCodePoint(code);
    if (!/[\p{C}\p{Z}\p{M}]/u.test(character)) return `'${prefix}${character}'`;
    return `${prefix && `'${prefix}' followed by `}U+${hex(code, 4)}`;
  }

  private word(): string {
    const { text } = this;
    let end = this.at;
    let code = text.charCodeAt(end);
    while (isLetter(code) || isDigit(code) || code === 45 || code === 46) code = text.charCodeAt(++end);
    const word = code > 127 ? this.match(WORD)![0] : text.slice(this.at, end);
    if (code > 127) this.skip(word);
    else this.at = end;
    return word;
  }

  private classify(word: string, column: number): void {
    if (word[0] === "r" && isDigit(word.charCodeAt(1)) && /^r\d+$/.test(word)) {
      const register = Number(word.slice(1));
      if (register > 0xffff) throw this.fault(`Invalid register '${word}'`, column);
      if (register > VOID_REGISTER) throw this.fault("Register index must be between 0 and 255", column);
      this.push("register", word, column, register);
    } else if (word === "self") this.push("register", word, column, 0);
    else if (word === "void") this.push("register", word, column, VOID_REGISTER);
    else if (word === "function") this.push(word, word, column);
    else this.push(word === "null" || word === "true" || word === "false" ? "keyword" : "name", word, column);
  }

  private number(): void {
    const { column } = this;
    const text = this.match(NUMBER)![0];
    this.at += text.length;
    if (/x/i.test(text)) {
      if (/x$/i.test(text)) throw this.fault("Hexadecimal number must contain at least one digit", column);
      if (this.match(AFTER_HEX)) throw this.fault("Invalid hexadecimal number literal", column);
    }
    this.push("number", text, column);
  }

  private quoted(quote: string): void {
    const { text, column } = this;
    const problem = quote === '"' ? "Unterminated string literal" : "Character literal must contain one character";
    let content = "";
    this.at++;
    for (;;) {
      let end = this.at;
      while (end < this.lineEnd && text[end] !== quote && text[end] !== "\\") end++;
      const plain = text.slice(this.at, end);
      this.skip(plain);
      content += plain;
      if (end === this.lineEnd) throw this.fault(problem, column);
      if (text[this.at++] === quote) break;
      content += this.escape();
    }
    if (!content.isWellFormed()) throw this.fault("Literal contains half of a surrogate pair", column);
    if (quote === "'" && !/^.$/su.test(content)) throw this.fault(problem, column, "strings take double quotes");
    this.push(quote === '"' ? "string" : "char", content, column);
  }

  private escape(): string {
    const { column } = this;
    if (this.at === this.text.length) throw this.fault("Incomplete escape sequence", column);
    const simple = ESCAPES.get(this.text[this.at]!);
    if (simple !== undefined) {
      this.at++;
      return simple;
    }
    const unicode = this.match(UNICODE_ESCAPE);
    if (!unicode) {
      const hint = "the escapes are \\n \\r \\t \\0 \\\\ \\' \\\" and \\u{1F600}";
      throw this.fault(`Unknown escape sequence ${this.describe("\\")}`, column, hint);
    }
    this.at += unicode[0].length;
    const code = Number.parseInt(unicode[1]!, 16);
    if (!isScalar(code)) throw this.fault(`U+${hex(code, 4)} is not a Unicode scalar value`, column);
    return String.fromCodePoint(code);
  }
}

/** The tokens of a single line, up to any fault. */
export function tokenize(line: string): Token[] {
  const lexer = new Lexer(line);
  lexer.nextLine();
  return lexer.tokens;
}
