/** Parses Candle's debugger expressions, such as `players[i].hp < 10 && !done`, into functions that evaluate them. */
import { UsageError } from "../runtime/errors.js";
import { Char, StringObject, type Value } from "../runtime/values/values.js";
import { childOf, isTrue, numberOf, OPERATORS } from "./expression-values.js";
import type { Expression } from "./language.js";

/** Parsing and evaluating recurse, so this also bounds the stack that they use. */
const MAX_TOKENS = 500;
const NUMBER = /0x[\da-f]+|\d+(?:\.\d+)?(?:e[+-]?\d+)?/;
/** As in CASM, a name may hold `.` and `-`. */
const NAME = /[\p{Alphabetic}_$][\p{Alphabetic}\p{N}_$.-]*|#-?\d+/u;
const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/;
const TOKEN = new RegExp(`(${NUMBER.source})|(${NAME.source})|(${QUOTED.source})|[=!<>]=|&&|\\|\\||\\S`, "giu");
const ESCAPE = /\\(?:u\{([\da-f]{1,5}|10[\da-f]{4})\}|u([\da-f]{4})|(.))/giu;
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", 0: "\0" };
const KEYWORDS = new Map<string, Value>([
  ["null", null],
  ["true", true],
  ["false", false],
]);

interface Token {
  readonly kind: "number" | "name" | "quoted" | "symbol";
  readonly text: string;
}

export function parseExpression(text: string): Expression {
  const tokens = Array.from(text.matchAll(TOKEN), ([text, number, name, quoted]): Token => {
    return { kind: number ? "number" : name ? "name" : quoted ? "quoted" : "symbol", text };
  });
  if (tokens.length > MAX_TOKENS) throw new UsageError(`An expression can have at most ${MAX_TOKENS} parts`);
  const expression = new Parser(tokens).whole();
  if (tokens.length > 1 || !tokens[0]!.text.startsWith('"')) return expression;
  // A global may have any name, so text that is the whole expression names one if it can.
  return (lookUp, program) => lookUp(unquote(tokens[0]!.text)) ?? expression(lookUp, program);
}

class Parser {
  private index = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  whole(): Expression {
    const expression = this.or();
    if (this.index < this.tokens.length) throw this.expected("an operator");
    return expression;
  }

  private or(): Expression {
    const left = this.and();
    if (!this.accept("||")) return left;
    const right = this.or();
    return (...context) => isTrue(left(...context)) || isTrue(right(...context));
  }

  private and(): Expression {
    const left = this.binary(0);
    if (!this.accept("&&")) return left;
    const right = this.and();
    return (...context) => isTrue(left(...context)) && isTrue(right(...context));
  }

  private binary(level: number): Expression {
    const operators = OPERATORS[level];
    if (!operators) return this.unary();
    let expression = this.binary(level + 1);
    while (Object.hasOwn(operators, this.tokens[this.index]?.text ?? "")) {
      const operate = operators[this.tokens[this.index++]!.text]!;
      const [left, right] = [expression, this.binary(level + 1)];
      expression = (lookUp, program) => operate(left(lookUp, program), right(lookUp, program), program);
    }
    return expression;
  }

  private unary(): Expression {
    const isNot = this.accept("!");
    if (!isNot && !this.accept("-")) return this.path();
    const operand = this.unary();
    if (isNot) return (...context) => !isTrue(operand(...context));
    return (lookUp, program) => 0 - numberOf(operand(lookUp, program), program);
  }

  private path(): Expression {
    let expression = this.primary();
    for (;;) {
      const object = expression;
      if (this.accept("[")) {
        const key = this.closedBy("]");
        expression = (lookUp, program) => childOf(object(lookUp, program), key(lookUp, program), program);
      } else if (this.accept(".")) {
        if (this.tokens[this.index]?.kind !== "name") throw this.expected("a name");
        expression = properties(object, this.tokens[this.index++]!.text.split("."));
      } else return expression;
    }
  }

  private primary(): Expression {
    if (this.accept("(")) return this.closedBy(")");
    const token = this.tokens[this.index];
    if (!token || token.kind === "symbol") throw this.expected("a name or a value");
    this.index++;
    if (token.kind === "name" && !KEYWORDS.has(token.text)) return variable(token.text);
    const value = literal(token);
    return () => value;
  }

  private closedBy(bracket: string): Expression {
    const expression = this.or();
    if (!this.accept(bracket)) throw this.expected(`'${bracket}'`);
    return expression;
  }

  private accept(symbol: string): boolean {
    const found = this.tokens[this.index]?.text === symbol;
    if (found) this.index++;
    return found;
  }

  private expected(what: string): UsageError {
    const found = this.tokens[this.index]?.text;
    const hint = found === "=" ? "; compare with '=='" : "";
    return new UsageError(
      `Expected ${what}, but ${found === undefined ? "the expression ends" : `got '${found}'`}${hint}`,
    );
  }
}

function unquote(quoted: string): string {
  return quoted.slice(1, -1).replace(ESCAPE, (_, braced?: string, plain?: string, letter?: string) => {
    if (letter !== undefined) return ESCAPED[letter] ?? letter;
    return String.fromCodePoint(Number.parseInt((braced ?? plain)!, 16));
  });
}

function literal({ kind, text }: Token): Value {
  if (kind === "name") return KEYWORDS.get(text)!;
  if (kind === "number") {
    if (Number.isFinite(Number(text))) return Number(text);
    throw new UsageError(`${text} is too large a number`);
  }
  const content = unquote(text).toWellFormed();
  if (text.startsWith('"')) return StringObject.of(content);
  if (/^.$/su.test(content)) return Char.of(content.codePointAt(0)!);
  throw new UsageError(`${text} is not one character; strings take double quotes`);
}

function properties(object: Expression, names: readonly string[]): Expression {
  const keys = names.map((name) => StringObject.of(name));
  return (lookUp, program) => keys.reduce((value, key) => childOf(value, key, program), object(lookUp, program));
}

/** In `a.b.c`, the longest start that is a variable's name is the variable, and the rest are properties. */
function variable(dotted: string): Expression {
  const parts = dotted.split(".", MAX_TOKENS);
  return (lookUp, program) => {
    for (let length = parts.length; length > 0; length--) {
      const value = lookUp(parts.slice(0, length).join("."));
      if (value !== undefined) return properties(() => value, parts.slice(length))(lookUp, program);
    }
    const hint = parts[0]!.includes("-") ? "; put spaces around a minus sign" : "";
    throw new UsageError(`There is no register or global named '${parts[0]}'${hint}`);
  };
}
