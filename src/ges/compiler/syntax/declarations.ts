/** Parses a whole source. */
import { didYouMean } from "../../../source/suggest.js";
import { hasForm, UNLABELED } from "../../format/names.js";
import type { Document, Faults } from "../faults.js";
import { definedValue } from "./assembly.js";
import { Abandoned, Cursor, STATEMENT_WORDS } from "./cursor.js";
import type { Token } from "./lexer.js";
import { bounds } from "./operands.js";
import { unary } from "./operators.js";
import { block } from "./statements.js";
import type { Callable, Constant, Declaration, Expression, Field, Handler, Parameter, RecordType } from "./tree.js";
import { parameterList, typeName } from "./types.js";
import { GEOMETRY_FUNCTIONS, KEYWORDS, PREFIX_FUNCTIONS } from "./words.js";

const PARSERS = new Map<string, (p: Cursor) => Declaration>([
  ["constant", constant],
  ["record", record],
  ["function", callable],
  ["predicate", callable],
  ["on", handler],
]);

const NUMBER_KINDS = new Set(["Integer", "Float", "Percentage"]);

/** After a syntax error outside a statement, it goes on at the next declaration. */
export function parse(document: Document, tokens: readonly Token[], faults: Faults): Declaration[] {
  const p = new Cursor(document, tokens, faults);
  const declarations: Declaration[] = [];
  for (let isFirst = true; ; isFirst = false) {
    while (p.accept(";"));
    if (p.is("<end>")) return declarations;
    const first = p.token;
    p.startDeclaration();
    try {
      if (isFirst && p.accept("module")) moduleName(p);
      else declarations.push((PARSERS.get(first.kind) ?? noDeclaration)(p));
      if (!p.atEndOfLine) p.expected("the end of the declaration");
    } catch (error) {
      if (!(error instanceof Abandoned)) throw error;
      if (p.token === first) p.next();
      while (!p.is("<end>") && !(p.token.startsLine && PARSERS.has(p.token.kind))) p.next();
    }
  }
}

function noDeclaration(p: Cursor): never {
  if (p.is("module")) p.fail("'module' must come before all declarations, and only once", p.token);
  const isStatement = STATEMENT_WORDS.includes(p.token.kind);
  const hint = isStatement
    ? "statements stand in a handler, such as 'on Main(args) { ... }'"
    : didYouMean(p.token.text, PARSERS.keys());
  return p.expected("'on', 'function', 'predicate', 'record' or 'constant'", hint);
}

function moduleName(p: Cursor): void {
  const { start } = p.token;
  const parts: string[] = [];
  do parts.push(KEYWORDS.includes(p.token.kind) && !p.token.startsLine ? p.next().text : p.name("a module name").text);
  while (p.accept("."));
  const text = parts.join(".");
  if (!hasForm(text, "module")) p.fail("A module name has only lower-case letters, digits and dots", p.since(start));
  p.document.module = { text, start, end: p.previous.end };
}

function constant(p: Cursor): Constant {
  const { start } = p.next();
  const name = p.expect("<$>", "a name such as $limit").text;
  p.expect("be");
  const value = unary(p);
  if (!isScalarLiteral(value) || !p.atEndOfLine) {
    p.fail(
      "A constant must be one number, text, tag, boolean or 'nothing'",
      value,
      "use a function to compute a value",
    );
  }
  return { kind: "constant", document: p.document, name, value, start, end: p.previous.end };
}

export function isScalarLiteral(value: Expression): boolean {
  if (value.kind !== "operation" || value.opcode !== "Negate") return value.kind === "literal";
  const number = value.operands[0]!;
  return number.kind === "literal" && NUMBER_KINDS.has(number.value.kind);
}

function record(p: Cursor): RecordType {
  const { start } = p.next();
  const name = typeName(p).text;
  const { end } = p.previous;
  p.expect("as");
  const fields = p.braced(() => {
    const result = field(p);
    p.accept(",");
    return result;
  });
  const parameters = fields.filter(({ computed }) => !computed);
  return { kind: "record", document: p.document, name, fields, parameters, start, end };
}

function field(p: Cursor): Field {
  const { start } = p.token;
  const labeled = !p.accept("_");
  const name = p.variable();
  p.expect(":");
  const type = typeName(p);
  const clamp = !p.is(":", 1) && p.acceptWord("clamped") ? bounds(p) : undefined;
  const computed = !p.is(":", 1) && p.acceptWord("computed") && p.expectWord("by") ? definedValue(p, name) : undefined;
  if (computed && !labeled) p.fail("A computed field is not an argument, so it cannot be marked '_'", p.since(start));
  return { text: name.text, label: labeled ? name.text : UNLABELED, type, clamp, computed, start, end: p.previous.end };
}

function callable(p: Cursor): Callable {
  const { kind, start } = p.next();
  const name = p.name();
  if (PREFIX_FUNCTIONS.has(name.text) || GEOMETRY_FUNCTIONS.has(name.text)) {
    p.fail(`'${name.text}' is already a function of the language`, name);
  }
  const parameters = parameterList(p);
  const { end } = p.previous;
  p.expect("be");
  const body = definedValue(p, name);
  return { kind: kind as Callable["kind"], document: p.document, name: name.text, parameters, body, start, end };
}

function handler(p: Cursor): Handler {
  const { start } = p.next();
  if (!p.is("<Name>") && !p.isWord("initialization") && !p.isWord("undeliverable")) {
    const hint = didYouMean(p.token.text, ["initialization", "undeliverable"]);
    p.expected("the name of a message", hint ?? "a message's name starts with a capital letter");
  }
  const name = p.next().text;
  const byName = p.accept("as");
  let parameters: Parameter[] = [];
  if (byName) parameters = [{ ...p.variable(), label: "message" }];
  else if (p.is("(")) parameters = parameterList(p);
  const filters = { matching: new Set<string>(), without: new Set<string>() };
  while (p.is("matching") || p.is("without")) {
    const tags = filters[p.next().kind as keyof typeof filters];
    p.separated(() => tags.add(p.expect("<#>", "a tag such as #enemy").text));
  }
  const { end } = p.previous;
  const [requiredTags, excludedTags] = [[...filters.matching], [...filters.without]];
  const { document } = p;
  return {
    kind: "handler",
    document,
    name,
    byName,
    parameters,
    requiredTags,
    excludedTags,
    body: block(p),
    start,
    end,
  };
}
