// Tiny's parser. Each node of the tree has a `kind`, and in `at` the position that stack traces will show.

const TOKEN = /#.*|\d+(?:\.\d+)?|"[^"]*"|[A-Za-z_]\w*|[=!<>]=|\S/gu;
const KEYWORDS = ["fn", "let", "if", "else", "while", "return", "true", "false"];
/** From the loosest to the tightest. */
const OPERATORS = [
  ["==", "!=", "<", "<=", ">", ">="],
  ["+", "-"],
  ["*", "/", "%"],
];

export class CompileError extends Error {
  constructor({ file, line, column }, message) {
    super(`${file}:${line}:${column}: ${message}`);
  }
}

function tokenize(source, file) {
  const lines = source.replace(/^\ufeff/, "").split("\n");
  const tokens = lines.flatMap((line, i) =>
    Array.from(line.matchAll(TOKEN), (match) => ({
      text: match[0],
      at: { file, line: i + 1, column: match.index + 1 },
    })),
  );
  const end = { text: "", at: { file, line: lines.length, column: lines.at(-1).length + 1 } };
  return [...tokens.filter(({ text }) => !text.startsWith("#")), end];
}

/** Gives the program's functions. */
export function parse(source, file) {
  const tokens = tokenize(source, file);
  let index = 0;

  const peek = () => tokens[index];
  const accept = (text) => peek().text === text && tokens[index++];
  const expect = (text) => accept(text) || unexpected(`'${text}'`);

  function unexpected(wanted) {
    const { text, at } = peek();
    throw new CompileError(at, `expected ${wanted}, but found ${text ? `'${text}'` : "the end of the file"}`);
  }

  function name(wanted = "a name") {
    const { text } = peek();
    return /^[A-Za-z_]/.test(text) && !KEYWORDS.includes(text) ? tokens[index++].text : unexpected(wanted);
  }

  function parenthesised(item) {
    const items = [];
    expect("(");
    while (!accept(")")) {
      if (items.length > 0) expect(",");
      items.push(item());
    }
    return items;
  }

  function operand() {
    const { text, at } = peek();
    if (/^(\d|".|true$|false$)/.test(text)) {
      index++;
      if (text.startsWith('"')) return { kind: "string", value: text.slice(1, -1), at };
      return { kind: "constant", value: /^\d/.test(text) ? Number(text) : text === "true", at };
    }
    if (accept("-"))
      return { kind: "binary", operator: "-", left: { kind: "constant", value: 0, at }, right: operand(), at };
    if (accept("(")) {
      const inner = expression();
      expect(")");
      return inner;
    }
    name("an expression");
    if (peek().text === "(") return { kind: "call", name: text, args: parenthesised(expression), at };
    return { kind: "variable", name: text, at };
  }

  function expression(level = 0) {
    if (level === OPERATORS.length) return operand();
    let left = expression(level + 1);
    while (OPERATORS[level].includes(peek().text)) {
      const { text: operator, at } = tokens[index++];
      left = { kind: "binary", operator, left, right: expression(level + 1), at };
    }
    return left;
  }

  function simpleStatement(at) {
    if (accept("return")) return { kind: "return", value: expression(), at };
    const kind = accept("let") ? "let" : tokens[index + 1]?.text === "=" && "assign";
    if (!kind) return { kind: "evaluate", value: expression(), at };
    const target = name();
    expect("=");
    return { kind, name: target, value: expression(), at };
  }

  function statement() {
    const { at } = peek();
    if (accept("while")) return { kind: "while", test: expression(), body: block(), at };
    if (accept("if"))
      return { kind: "if", test: expression(), body: block(), otherwise: accept("else") ? block() : [], at };
    const simple = simpleStatement(at);
    expect(";");
    return simple;
  }

  function block() {
    const statements = [];
    expect("{");
    while (!accept("}")) statements.push(statement());
    return statements;
  }

  const functions = [];
  while (peek().text !== "") {
    const { at } = expect("fn");
    functions.push({ name: name(), parameters: parenthesised(name), body: block(), at });
  }
  return functions;
}
