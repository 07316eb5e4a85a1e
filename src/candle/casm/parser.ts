import { hexToBytes } from "@noble/hashes/utils.js";
import { encodeUtf8 } from "../../bytes/text.js";
import { ByteWriter } from "../../bytes/writer.js";
import type { Source, Span } from "../../source/source.js";
import { didYouMean } from "../../source/suggest.js";
import { type Report, WARNING_CODES } from "../build/diagnostics.js";
import type { Draft, FunctionDraft, ModuleDraft, Narrower } from "../build/draft.js";
import { MAX_TABLE_LENGTH } from "../format/limits.js";
import { Body, type FileContext, SECTION_DIRECTIVES } from "./body.js";
import { type Columns, Fault, Lexer, type Token, tokenize } from "./lexer.js";
import { Line, syntaxFault } from "./line.js";
import { constantOf, isWhole, numberValue } from "./literals.js";

/** Each directive, with how it is written. */
export const DIRECTIVES = {
  ".plugin": '.plugin "name" "version"',
  ".module": ".module name",
  ".main": ".main module",
  ".const": ".const NAME = literal",
  ".reg": ".reg name, other = r5",
  ".resource": '.resource "id" "text"',
  ".bytes": '.bytes 1, 0xFF, "text"',
  ".hex": '.hex "01 FF"',
  ".top": ".top",
  ".noret": ".noret",
  ".allow": ".allow W_MISSING_RET",
} as const;

type Directive = keyof typeof DIRECTIVES;

const ALLOWABLE = [...WARNING_CODES, "E_CAPTURE_COUNT"] as const;
const PHASES = ["E_LEX", "E_PARSE"];
/** Past this many errors a file is hardly CASM, and more of them would help nobody. */
const MAX_ERRORS = 1000;

/** Adds one file to `draft`. Its functions go into `module` until a `.module` says otherwise. */
export function parseSource(source: Source, module: string, draft: Draft, report: Report): void {
  const first = report.diagnostics.length;
  new Parser(source, report, module, draft).run();
  // The reference assembler finishes each phase before the next, and its first error is to be ours.
  const phase = ({ code }: { code: string }): number => (PHASES.includes(code) ? PHASES.indexOf(code) : PHASES.length);
  const found = report.diagnostics.splice(first).sort((a, b) => phase(a) - phase(b) || (a.line ?? 0) - (b.line ?? 0));
  for (const diagnostic of found) report.diagnostics.push(diagnostic);
}

/** The draft keeps only the column at which each instruction starts, so its line is read again to find a token. */
const narrow: Narrower = (start, part) => {
  const tokens = tokenize(start.source.line(start.line!)!);
  const { column, endColumn } =
    part === "name" ? tokens.at(-2)! : tokens.find(({ column }) => column === start.column)!;
  return { ...start, column, endColumn };
};

class Parser implements FileContext {
  readonly lexer: Lexer;
  readonly constants = new Map<string, Token>();
  private module: ModuleDraft | undefined;
  /** At most one of these two is open. */
  private body: Body | undefined;
  private resource: ByteWriter | undefined;
  private header: Span | undefined;
  private top: Body | undefined;
  private readonly entries: { readonly record: FunctionDraft; readonly label: string; readonly span: Span }[] = [];
  private readonly earlierPlugins: number;

  constructor(
    readonly source: Source,
    readonly report: Report,
    private readonly defaultModule: string,
    readonly draft: Draft,
  ) {
    this.lexer = new Lexer(source.text);
    this.earlierPlugins = draft.plugins.length;
    draft.narrowers.set(source, narrow);
  }

  run(): void {
    const { lexer, report, source } = this;
    if (/^[^\n]*\r[^\r\n]/.test(source.text) && !source.text.trimEnd().includes("\n")) {
      report.add("W_LINE_ENDINGS", "Lines end in CR alone, which is no line break", { source }, "use LF or CRLF");
    }
    const limit = report.errors + MAX_ERRORS;
    while (!lexer.done) {
      if (report.errors >= limit) {
        report.add("E_TASK", `Stopped reading after ${MAX_ERRORS} errors`, { source, line: lexer.line });
        this.draft.incomplete = true;
        return;
      }
      const fault = lexer.nextLine() ?? this.line(new Line(lexer.tokens));
      if (fault) this.recover(fault);
    }
    this.close();
    if (!this.module && !this.top) this.openModule(this.defaultModule, { source });
    for (const { record, label, span } of this.entries) {
      record.entry = this.top?.offsetOf(label) ?? -1;
      if (record.entry >= 0) continue;
      report.add("E_INSTRUCTION", `Unknown label '${label}' in this file's .top code`, span, () =>
        this.top?.suggestLabel(label),
      );
    }
  }

  private span({ column, endColumn }: Columns): Span {
    return { source: this.source, line: this.lexer.line, column, endColumn: Math.max(endColumn, column + 1) };
  }

  private line(line: Line): Fault | undefined {
    try {
      const { kind } = line.peek();
      if (kind === "function") this.function(line);
      else if (kind === "directive") this.directive(line);
      else if (kind !== "end") this.statement(line);
      return undefined;
    } catch (thrown) {
      if (thrown instanceof Fault) return thrown;
      throw thrown;
    }
  }

  /** Reports a fault, and leaves things so that the lines after it raise no errors of its making. */
  private recover({ code, message, at, hint }: Fault): void {
    this.report.add(code, message, this.span(at), hint);
    const [first, second] = this.lexer.tokens;
    const declares = first?.kind === "function" || (first?.kind === "directive" && SECTION_DIRECTIVES.has(first.text));
    if (declares || (!this.body && !this.resource && first?.kind !== "directive")) {
      this.close();
      this.body = new Body(this, 0, true);
      this.body.namesUnknown = this.draft.incomplete = true;
    }
    if (first?.kind === "directive" && first.text !== ".reg") this.draft.incomplete = true;
    const { body } = this;
    if (!body) return;
    body.code.faulty = true;
    if (first?.text === ".reg" || (code === "E_LEX" && second?.kind === ":")) body.namesUnknown = true;
    const counted = body.code.runs.at(-1)?.line === this.lexer.line;
    if (!counted && !declares && first?.kind !== "directive") this.begin(body, at);
  }

  private close(): void {
    if (this.header && this.body?.code.count === 0) {
      this.report.add("E_PARSE", "Function body cannot be empty", this.header);
      this.body.code.faulty = true;
    }
    this.body?.finish();
    this.body = this.resource = this.header = undefined;
  }

  private openModule(name: string, span: Span): ModuleDraft {
    const existing = this.draft.modules.get(name);
    const other = existing?.span?.source;
    if (other && other !== this.source) {
      this.report.add("E_LINK", `Module '${name}' is already defined in ${other.file}`, span);
    }
    this.module = existing ?? { name, span, functions: [] };
    this.draft.modules.set(name, this.module);
    return this.module;
  }

  private function(line: Line): void {
    this.close();
    const keyword = line.accept("function")!;
    const { functions } = this.module ?? this.openModule(this.defaultModule, { source: this.source });
    if (functions.length === MAX_TABLE_LENGTH) {
      throw syntaxFault(`A module cannot contain more than ${MAX_TABLE_LENGTH} functions`, keyword);
    }
    const name = line.name("Expected function name");
    const { parameters, captures } = line.signature();
    const record = { name: name.text, parameters: parameters.count, captures: captures.count, span: this.span(name) };
    if (line.peek().kind === "name" && line.peek().text === "at") {
      functions.push(this.entry(line, { ...record, code: undefined }));
      return;
    }
    line.expect(":", "Expected ':' after function declaration");
    if (line.peek().kind !== "end" || this.lexer.done) {
      throw syntaxFault("Expected newline after function declaration", line.peek());
    }
    const body = new Body(this, parameters.count + captures.count, true);
    for (const [i, token] of parameters.names.entries()) body.nameRegister(token, 1 + i);
    for (const [i, token] of captures.names.entries()) body.nameRegister(token, 1 + parameters.count + i);
    functions.push({ ...record, code: body.code });
    this.body = body;
    this.header = record.span;
  }

  private entry(line: Line, record: FunctionDraft): FunctionDraft {
    line.accept("name");
    const token = line.accept("name") ?? line.expect("number", "Expected a label or an address after 'at'");
    line.expect("end", "Expected newline after function declaration");
    if (token.kind === "name") {
      this.entries.push({ record, label: token.text, span: this.span(token) });
      return record;
    }
    record.entry = numberValue(token.text);
    if (!isWhole(token.text) || record.entry !== record.entry >>> 0) {
      throw syntaxFault("An address must be an integer from 0 to 4294967295", token);
    }
    return record;
  }

  private statement(line: Line): void {
    const { body } = this;
    if (!body) {
      throw syntaxFault("Expected 'function'", line.peek(), "instructions go after a header: function main():");
    }
    if (line.peek().kind === "name" && line.peek(1).kind === ":") {
      body.placeLabel(line.accept("name")!);
      line.accept(":");
      if (line.accept("end")) return;
    }
    const mnemonic = line.expect("name", "Expected instruction name");
    this.begin(body, mnemonic);
    body.instruction(mnemonic, line.operands());
  }

  private begin({ code }: Body, { column }: Columns): void {
    code.moveTo(this.source, this.lexer.line, column);
    code.begin();
  }

  private directive(line: Line): void {
    const token = line.accept("directive")!;
    if (!Object.hasOwn(DIRECTIVES, token.text)) {
      throw syntaxFault(`Unknown directive '${token.text}'`, token, didYouMean(token.text, Object.keys(DIRECTIVES)));
    }
    const directive = token.text as Directive;
    if (SECTION_DIRECTIVES.has(directive)) this.close();
    try {
      this.apply(directive, token, line);
      if (line.peek().kind !== "end") throw syntaxFault(`Expected newline after '${directive}'`, line.peek());
    } catch (thrown) {
      if (!(thrown instanceof Fault) || !thrown.message.startsWith("Expected")) throw thrown;
      throw syntaxFault(thrown.message, thrown.at, thrown.hint ?? `the form is: ${DIRECTIVES[directive]}`);
    }
  }

  private apply(directive: Directive, token: Token, line: Line): void {
    const { draft } = this;
    switch (directive) {
      case ".plugin":
        this.plugin(line);
        break;
      case ".module": {
        const name = line.name("Expected module name");
        this.openModule(name.text, this.span(name));
        break;
      }
      case ".main":
        if (draft.mainSpan) throw syntaxFault("The main module is already chosen", token);
        draft.mainSpan = this.span(line.peek());
        draft.main = line.name("Expected module name").text;
        break;
      case ".const":
        this.constant(line);
        break;
      case ".reg":
        this.registers(line, this.openBody(token));
        break;
      case ".resource":
        this.openResource(line);
        break;
      case ".bytes":
        this.append(token, this.data(line.operands()));
        break;
      case ".hex":
        this.append(token, this.hex(line.expect("string", "Expected a string literal")));
        break;
      case ".top":
        if (draft.top) throw syntaxFault("The program already has top-level code", token);
        this.body = this.top = new Body(this, 0, false);
        draft.top = this.top.code;
        break;
      case ".noret":
        this.openBody(token).implicitReturn = false;
        break;
      case ".allow":
        this.allow(line);
        break;
    }
  }

  private openBody(directive: Token): Body {
    if (!this.body) throw syntaxFault(`'${directive.text}' belongs in a function or in .top code`, directive);
    return this.body;
  }

  private plugin(line: Line): void {
    const name = line.name("Expected plugin name");
    line.accept(",");
    const version = line.expect("string", "Expected plugin version, in quotes");
    const { plugins, pluginSpans } = this.draft;
    // Each file of a project may say what it needs. Only a repeat within one file is kept, as an executable may have one.
    const earlier = plugins.slice(0, this.earlierPlugins);
    if (earlier.some((plugin) => plugin.name === name.text && plugin.version === version.text)) return;
    const requirement = { name: name.text, version: version.text };
    plugins.push(requirement);
    pluginSpans.set(requirement, { name: this.span(name), version: this.span(version) });
  }

  private constant(line: Line): void {
    const name = line.expect("name", "Expected constant name");
    if (!line.accept("=")) line.accept(",");
    const [written = line.peek(), surplus] = line.operands();
    const value = this.resolve(written);
    if (value.kind !== "string" && !constantOf(value)) throw syntaxFault("Expected a literal value", written);
    if (surplus) throw syntaxFault("Expected newline after '.const'", surplus);
    if (this.constants.has(name.text)) throw syntaxFault(`Constant '${name.text}' is already defined`, name);
    this.constants.set(name.text, value);
  }

  resolve(token: Token): Token {
    return (token.kind === "name" && this.constants.get(token.text)) || token;
  }

  private registers(line: Line, body: Body): void {
    do {
      const name = line.expect("name", "Expected register name");
      body.nameRegister(name, line.accept("=") && line.expect("register", "Expected a register").register);
    } while (line.accept(",") || line.peek().kind === "name");
  }

  private openResource(line: Line): void {
    const id = line.expect("string", "Expected resource id, in quotes");
    line.accept(",");
    const writer = new ByteWriter(new Uint8Array(0));
    writer.bytes(this.data(line.operands()));
    this.draft.resources.push({ id: id.text, span: this.span(id), read: () => writer.written() });
    this.resource = writer;
  }

  private data(tokens: readonly Token[]): Uint8Array {
    const writer = new ByteWriter(new Uint8Array(64));
    for (const token of tokens) {
      const literal = this.resolve(token);
      const constant = constantOf(literal);
      if (literal.kind === "string") writer.bytes(encodeUtf8(literal.text));
      else if (constant?.type === "Byte") writer.u8(constant.value);
      else throw syntaxFault("Expected a string, or an integer from 0 to 255", token);
    }
    return writer.written();
  }

  private hex(token: Token): Uint8Array {
    try {
      return hexToBytes(token.text.replaceAll(" ", ""));
    } catch {
      throw syntaxFault("Expected pairs of hexadecimal digits", token);
    }
  }

  private append(directive: Token, bytes: Uint8Array): void {
    if (this.resource) {
      this.resource.bytes(bytes);
      return;
    }
    const body = this.openBody(directive);
    this.begin(body, directive);
    body.code.raw(bytes);
  }

  private allow(line: Line): void {
    const allowed = this.draft.allowed.get(this.source.file) ?? new Set();
    this.draft.allowed.set(this.source.file, allowed);
    do {
      const token = line.expect("name", "Expected a warning code");
      const code = ALLOWABLE.find((known) => known === token.text);
      if (!code) throw syntaxFault(`Unknown warning code '${token.text}'`, token, didYouMean(token.text, ALLOWABLE));
      allowed.add(code);
    } while (line.accept(","));
  }
}
