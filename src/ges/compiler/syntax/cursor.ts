import type { Hint } from "../../../source/diagnostics.js";
import { didYouMean } from "../../../source/suggest.js";
import type { OpcodeName } from "../../format/opcodes.js";
import { shorten } from "../../format/text.js";
import type { CompileCode, Document, Faults, Place } from "../faults.js";
import type { Scalar } from "../scalars.js";
import { childrenOf } from "./children.js";
import type { Token, TokenKind } from "./lexer.js";
import type { Expression, Extent, Form, Variable } from "./tree.js";
import { KEYWORDS, PREFIX_FUNCTIONS } from "./words.js";

/** The language's limit on the nesting of expressions, and separately on that of statements. */
export const MAX_NESTING = 32;

const NO_IMMEDIATES: readonly never[] = [];

/** Thrown to abandon a statement or a declaration once its fault has been recorded. */
export class Abandoned {
  constructor(readonly code: CompileCode) {}
}

/** What the tokens around an expression mean for where it ends. Brackets start afresh. */
export interface Surroundings {
  /** A new line may start another statement or field. */
  readonly linesMatter?: boolean;
  /** `and name in` starts the next clause of a `for`. */
  readonly inLoopSource?: boolean;
  /** `then` ends the expression. */
  readonly inCondition?: boolean;
}

const BRACKETED: Surroundings = {};
const LINES: Surroundings = { linesMatter: true };

/** Inside braces, one of these means that the closing brace is missing. */
const DECLARATION_WORDS = new Set(["on", "function", "predicate", "record", "constant"]);

export const STATEMENT_WORDS: readonly TokenKind[] = ["let", "if", "for", "emit", "publish"];

/** If one of these is missing at the end of a line, the fault is there and not on the next line. */
const SAME_LINE_KINDS = new Set(["be", "as", ":", "=>", "(", "<$>"]);

/** The parser's position in the tokens of one source, and its means of making nodes and reporting faults. */
export class Cursor {
  token: Token;
  surroundings: Surroundings = BRACKETED;
  expressionNesting = 0;
  statementNesting = 0;
  /** The prefix functions, such as `floor`, that the current declaration has also used as names of variables. */
  readonly reusedWords = new Set<string>();
  private index = 0;
  private openBraces = 0;

  constructor(
    readonly document: Document,
    private readonly tokens: readonly Token[],
    readonly faults: Faults,
  ) {
    this.token = this.tokens[0]!;
  }

  get previous(): Token {
    return this.tokens[this.index - 1] ?? this.token;
  }

  get atEndOfLine(): boolean {
    const { kind, startsLine } = this.token;
    return startsLine || kind === ";" || kind === "}" || kind === "<end>";
  }

  /** Forgets the state that the last declaration left, which is much if it was abandoned. */
  startDeclaration(): void {
    this.surroundings = BRACKETED;
    this.expressionNesting = 0;
    this.statementNesting = 0;
    this.reusedWords.clear();
  }

  peek(ahead = 1): Token {
    return this.tokens[this.index + ahead] ?? this.tokens.at(-1)!;
  }

  next(): Token {
    const { token } = this;
    if (token.kind !== "<end>") this.token = this.tokens[++this.index]!;
    return token;
  }

  is(kind: TokenKind, ahead = 0): boolean {
    return (ahead === 0 ? this.token : this.peek(ahead)).kind === kind;
  }

  /** Whether a token is a certain contextual word. */
  isWord(word: string, ahead = 0): boolean {
    const { kind, text } = ahead === 0 ? this.token : this.peek(ahead);
    return kind === "<name>" && text === word;
  }

  /** Whether the token is of a kind and on the line of the token before it. */
  continuesWith(kind: TokenKind): boolean {
    return this.token.kind === kind && !this.token.startsLine;
  }

  /** Whether a token could be the start of the next statement or field. */
  mayStartStatement(token = this.token): boolean {
    return token.startsLine && this.surroundings.linesMatter === true;
  }

  accept(kind: TokenKind): boolean {
    if (this.token.kind !== kind) return false;
    this.next();
    return true;
  }

  acceptWord(word: string): boolean {
    if (!this.isWord(word)) return false;
    this.next();
    return true;
  }

  expect(kind: TokenKind, wanted = `'${kind}'`): Token {
    if (this.token.kind === kind) return this.next();
    return SAME_LINE_KINDS.has(kind) ? this.expectedOnLine(wanted) : this.expected(wanted);
  }

  /** Takes one of some contextual words. */
  expectWord<Choice extends string>(...choices: Choice[]): Choice {
    const { kind, text } = this.token;
    if (kind === "<name>" && choices.includes(text as Choice)) return this.next().text as Choice;
    const quoted = choices.map((choice) => `'${choice}'`);
    const wanted = quoted.length > 1 ? `${quoted.slice(0, -1).join(", ")} or ${quoted.at(-1)}` : quoted[0]!;
    return this.expected(wanted, kind === "<name>" ? didYouMean(text, choices) : undefined);
  }

  name(wanted = "a name"): Token {
    if (this.token.kind === "<name>") return this.next();
    const { kind, text } = this.token;
    const wrongCase = kind === "<Name>" ? "this name must start with a lower-case letter" : undefined;
    const hint = KEYWORDS.includes(kind) ? `'${text}' is a keyword, so it cannot be a name` : wrongCase;
    return KEYWORDS.includes(this.previous.kind) ? this.expectedOnLine(wanted, hint) : this.expected(wanted, hint);
  }

  /** Takes the name of a new variable. */
  variable(): Variable {
    const { text, start, end } = this.name();
    if (PREFIX_FUNCTIONS.has(text)) this.reusedWords.add(text);
    return { text, start, end };
  }

  /** One or more of something, with commas between. */
  separated<Item>(item: () => Item): Item[] {
    const items = [item()];
    while (this.accept(",")) items.push(item());
    return items;
  }

  /** Parses something in other surroundings. */
  within<Result>(surroundings: Surroundings, parse: () => Result): Result {
    const outer = this.surroundings;
    this.surroundings = surroundings;
    const result = parse();
    this.surroundings = outer;
    return result;
  }

  /** Parses what stands between a pair of brackets. */
  bracketed<Result>(open: "(" | "[", parse: () => Result): Result {
    const opening = this.expect(open);
    const result = this.within(BRACKETED, parse);
    this.close(open === "(" ? ")" : "]", opening);
    return result;
  }

  /** Parses the lines between a pair of braces. Semicolons may separate them too. */
  braced<Line>(line: () => Line): Line[] {
    const opening = this.expect("{");
    this.openBraces++;
    const lines = this.within(LINES, () => {
      const found: Line[] = [];
      for (;;) {
        while (this.accept(";"));
        if (this.is("}") || this.is("<end>") || DECLARATION_WORDS.has(this.token.kind)) return found;
        found.push(line());
      }
    });
    this.close("}", opening);
    this.openBraces--;
    return lines;
  }

  /** Parses a statement. After a syntax error it moves on to the next one, so that its faults are found too. */
  recovering<Result>(parse: () => Result): Result | undefined {
    const { token: first, surroundings, statementNesting, openBraces } = this;
    try {
      return parse();
    } catch (error) {
      if (!(error instanceof Abandoned && error.code === "parse.syntax")) throw error;
      if (!this.skipStatement(first, this.openBraces - openBraces)) throw error;
      Object.assign(this, { surroundings, statementNesting, openBraces, expressionNesting: 0 });
      return undefined;
    }
  }

  /** Stops at a line that starts with a statement's keyword, or at the block's end. False if the block has none. */
  private skipStatement(first: Token, openBraces: number): boolean {
    for (let depth = openBraces; ; this.next()) {
      const { kind, startsLine } = this.token;
      if (kind === "<end>" || (startsLine && DECLARATION_WORDS.has(kind))) return false;
      // After a semicolon, `let` may be the next check of an `if`.
      const isNext = startsLine && STATEMENT_WORDS.includes(kind) && this.token !== first && this.previous.kind !== ";";
      if (depth === 0 && (isNext || kind === "}")) return true;
      if (kind === "{") depth++;
      else if (kind === "}") depth--;
    }
  }

  private close(bracket: string, opening: Token): void {
    if (this.accept(bracket)) return;
    const { source } = this.document;
    const { line } = source.position(opening.start);
    const elsewhere = line !== source.position(this.token.start).line;
    this.expected(`'${bracket}'`, elsewhere ? `the '${opening.kind}' on line ${line} is still open` : undefined);
  }

  expected(wanted: string, hint?: Hint): never {
    const { token, previous } = this;
    if (token.kind === "<fault>") this.fail(token.text, token);
    const written = shorten(this.document.source.text.slice(token.start, token.end), 30);
    const found =
      token.kind === "<end>" ? "the end of the source" : token.kind === "<text>" ? "a text" : `'${written}'`;
    const gluedColon = token.kind.startsWith("<:") && previous.kind === "<name>" && previous.end === token.start;
    this.fail(`Expected ${wanted} but found ${found}`, token, gluedColon ? "put a space after the colon" : hint);
  }

  /** For something that belongs on the line of the token before. */
  expectedOnLine(wanted: string, hint?: Hint): never {
    if (!this.token.startsLine) this.expected(wanted, hint);
    const { end } = this.previous;
    this.fail(`Expected ${wanted} but found the end of the line`, { start: end, end });
  }

  fail(message: string, place: Place, hint?: Hint, code: CompileCode = "parse.syntax"): never {
    this.faults.add(code, message, this.document, place, { hint });
    throw new Abandoned(code);
  }

  tooDeep(what: "expression" | "statement", place: Place = this.token): never {
    const hint =
      what === "expression"
        ? "each operator of a chain counts as a level; move a part into a 'let' or a function"
        : "each 'else if' counts as a level; a 'when ... otherwise' choice does not";
    this.fail(`This ${what} is nested more than ${MAX_NESTING} deep`, place, hint, "parse.sourceNestingExceeded");
  }

  /** Parses a part of an expression that can hold itself, which keeps the parser's own stack shallow. */
  nested<Result>(parse: (cursor: Cursor) => Result): Result {
    if (++this.expressionNesting > MAX_NESTING) this.tooDeep("expression");
    const result = parse(this);
    this.expressionNesting--;
    return result;
  }

  /** From `start` to the end of the last token taken. */
  since(start: number): Place {
    return { start, end: this.previous.end };
  }

  /** Makes an expression that ends with the last token taken. `inner` is the depth of what it holds. */
  node<Made extends Form>(start: number, form: Made, inner = deepest(childrenOf(form))): Made & Extent {
    const node = form as Made & { -readonly [Key in keyof Extent]: Extent[Key] };
    node.start = start;
    node.end = this.previous.end;
    node.depth = inner + 1;
    node.folded = undefined;
    if (node.depth > MAX_NESTING) this.tooDeep("expression", node);
    return node;
  }

  operation(
    start: number,
    opcode: OpcodeName,
    operands: readonly Expression[],
    immediates: readonly (number | string)[] = NO_IMMEDIATES,
  ): Expression {
    return this.node(start, { kind: "operation", opcode, operands, immediates });
  }

  literal(start: number, value: Scalar, decimal = false): Expression {
    return this.node(start, { kind: "literal", value, decimal }, 0);
  }
}

export function deepest(nodes: readonly { readonly depth: number }[]): number {
  let depth = 0;
  for (const node of nodes) depth = Math.max(depth, node.depth);
  return depth;
}
