import { didYouMean } from "../../../source/suggest.js";
import { assemblyBlock, definedValue, startsAssembly } from "./assembly.js";
import { iterationSource } from "./constructors.js";
import { type Cursor, MAX_NESTING, STATEMENT_WORDS } from "./cursor.js";
import { send } from "./operands.js";
import { expression, startsLoopClause } from "./operators.js";
import { bindingNames } from "./selectors.js";
import type { Expression, Let, Statement } from "./tree.js";

/** By what stands where `be` should. */
const LET_HINTS = new Map([
  ["as", "a cast follows the value: let x be y as :Number"],
  ["=", "'=' only compares: write let x be 1"],
]);

/** Statements between braces. */
export function block(p: Cursor): Statement[] {
  return p.braced(() => p.recovering(() => wholeStatement(p))).filter((parsed) => parsed !== undefined);
}

function wholeStatement(p: Cursor): Statement {
  const first = p.token;
  const result = statement(p);
  if (p.atEndOfLine) return result;
  const misspelt = first === p.previous ? didYouMean(first.text, STATEMENT_WORDS) : undefined;
  const assigns = p.is("be") ? "a variable is declared with 'let', and never changes" : undefined;
  return p.expected("the end of the statement", assigns ?? misspelt);
}

function statement(p: Cursor): Statement {
  const { kind, start } = p.token;
  if (kind === "let") return letStatement(p, true);
  if (kind === "if") return ifStatement(p);
  if (kind === "for") return forStatement(p);
  if ((kind === "emit" || kind === "publish") && !p.isWord("after", 1)) {
    return { kind: "send", send: send(p, expression), start, end: p.previous.end };
  }
  if (kind === "random" && p.is("with", 1)) {
    p.next();
    p.next();
    const seed = expression(p);
    return { kind: "seeded", seed, start, end: p.previous.end, body: body(p) };
  }
  if (startsAssembly(p)) return { kind: "asm", block: assemblyBlock(p, undefined), start, end: p.previous.end };
  const value =
    kind === "emit" || kind === "publish" ? p.node(start, { kind: "send", send: send(p, expression) }) : expression(p);
  return { kind: "evaluate", value, start, end: p.previous.end };
}

function deeper(p: Cursor, parse: () => Statement[]): Statement[] {
  if (++p.statementNesting > MAX_NESTING) p.tooDeep("statement");
  const statements = parse();
  p.statementNesting--;
  return statements;
}

function body(p: Cursor): Statement[] {
  return deeper(p, () => (p.is("{") ? block(p) : [statement(p)]));
}

function letStatement(p: Cursor, allowsAssembly: boolean): Let {
  const { start } = p.next();
  const name = p.variable();
  if (!p.accept("be")) p.expectedOnLine("'be'", LET_HINTS.get(p.token.kind));
  const value = allowsAssembly ? definedValue(p, name) : expression(p);
  return {
    kind: "let",
    variable: { text: name.text, start: name.start, end: name.end, value },
    start,
    end: p.previous.end,
  };
}

function ifStatement(p: Cursor): Statement {
  const { start } = p.next();
  const checks: (Expression | Let)[] = [];
  do checks.push(p.is("let") ? letStatement(p, false) : expression(p));
  while (p.accept(";") && !p.is("{"));
  const { end } = p.previous;
  return { kind: "if", checks, body: body(p), otherwise: p.accept("else") ? body(p) : [], start, end };
}

/** Starts at `for`, or at the `and` of a further clause. The statement's place is that of its clause. */
function forStatement(p: Cursor): Statement {
  const { start } = p.next();
  const names = bindingNames(p);
  const source = p.within({ linesMatter: true, inLoopSource: true }, () => iterationSource(p));
  const { end } = p.previous;
  const inner = startsLoopClause(p) ? deeper(p, () => [forStatement(p)]) : body(p);
  return { kind: "for", names, source, body: inner, start, end };
}
