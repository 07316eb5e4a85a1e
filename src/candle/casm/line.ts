import type { Hint } from "../../source/diagnostics.js";
import { MAX_ARITY } from "../format/limits.js";
import { type Columns, Fault, type Token, type TokenKind } from "./lexer.js";

export function syntaxFault(message: string, at: Columns, hint?: Hint): Fault {
  return new Fault("E_PARSE", message, at, hint);
}

/** The parameters or the captures of a header: a count, or names. */
export interface Slots {
  readonly count: number;
  readonly names: readonly Token[];
}

/** A cursor over the tokens of one line. Its methods throw a `Fault`. */
export class Line {
  private index = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  peek(ahead = 0): Token {
    return this.tokens[this.index + ahead] ?? this.tokens.at(-1)!;
  }

  accept(kind: TokenKind): Token | undefined {
    return this.tokens[this.index]?.kind === kind ? this.tokens[this.index++] : undefined;
  }

  expect(kind: TokenKind, message: string, hint?: Hint): Token {
    const token = this.accept(kind);
    if (!token) throw syntaxFault(message, this.peek(), hint);
    return token;
  }

  /** An identifier, or any text in quotes. */
  name(message: string): Token {
    return this.accept("string") ?? this.expect("name", message);
  }

  /** The rest of the line. Commas between operands are optional. */
  operands(): Token[] {
    const operands: Token[] = [];
    let comma: Token | undefined;
    for (;;) {
      const token = this.tokens[this.index++]!;
      switch (token.kind) {
        case ",":
          if (comma || operands.length === 0) throw syntaxFault("Unexpected comma", token);
          comma = token;
          break;
        case "end":
        case "function":
          if (comma) throw syntaxFault("Expected operand after comma", comma);
          if (token.kind === "end") return operands;
          throw syntaxFault("Expected newline before next function", token);
        case "(":
        case ")":
        case ":":
        case "=":
        case ";":
          throw syntaxFault("Expected operand", token, token.kind === ";" ? "comments start with '#'" : undefined);
        default:
          operands.push(token);
          comma = undefined;
      }
    }
  }

  /** `(2;0)`, `(a, b; c)` or any mix. After names, or nothing, the captures may be left out. */
  signature(): { parameters: Slots; captures: Slots } {
    this.expect("(", "Expected '(' after function name");
    const counted = this.peek().kind === "number";
    const parameters = this.slots("Parameter");
    if (!counted && this.accept(")")) return { parameters, captures: { count: 0, names: [] } };
    this.expect(";", "Expected ';' between parameter and capture counts");
    const captures = this.slots("Capture");
    this.expect(")", "Expected ')' after capture count");
    return { parameters, captures };
  }

  private slots(title: "Parameter" | "Capture"): Slots {
    const what = title.toLowerCase();
    const tooMany = `A function cannot have more than ${MAX_ARITY} ${what}s`;
    const names: Token[] = [];
    const { kind } = this.peek();
    if (kind === "name") {
      do names.push(this.expect("name", `Expected ${what} name`));
      while (this.accept(","));
      if (names.length > MAX_ARITY) throw syntaxFault(tooMany, names[MAX_ARITY]!);
    }
    if (kind === "name" || kind === ";" || kind === ")") return { count: names.length, names };
    const token = this.expect("number", `Expected ${what} count`);
    const count = Number(token.text);
    if (!/^-?\d+$/.test(token.text) || count !== (count | 0)) {
      throw syntaxFault(`${title} count must be an integer`, token);
    }
    if (count < 0) throw syntaxFault(`${title} count cannot be negative`, token);
    if (count > MAX_ARITY) throw syntaxFault(tooMany, token);
    return { count: count | 0, names };
  }
}
