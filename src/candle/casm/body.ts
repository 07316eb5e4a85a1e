import type { Hint } from "../../source/diagnostics.js";
import type { Source } from "../../source/source.js";
import { closest, didYouMean } from "../../source/suggest.js";
import { Code, MNEMONICS, sourceOperands, type Target } from "../build/code.js";
import type { Report } from "../build/diagnostics.js";
import type { Draft } from "../build/draft.js";
import type { Constant, OperandValue } from "../format/instructions.js";
import { MAX_ARITY, VOID_REGISTER } from "../format/limits.js";
import { OPCODES, type Opcode, type OperandKind } from "../format/opcodes.js";
import { type Columns, Fault, Lexer, type Token } from "./lexer.js";
import { syntaxFault } from "./line.js";
import { constantOf, isWhole, numberValue } from "./literals.js";

/** What a body needs of the file that it is in. */
export interface FileContext {
  readonly source: Source;
  readonly report: Report;
  readonly lexer: Lexer;
  readonly draft: Draft;
  readonly constants: ReadonlyMap<string, Token>;
  /** The literal of a constant; any other token as it is. */
  resolve(token: Token): Token;
}

interface Jump {
  readonly target: Target;
  readonly token: Token;
  readonly line: number;
}

/** The directives that end a body. */
export const SECTION_DIRECTIVES = new Set([".module", ".top", ".resource"]);

function fault(message: string, at: Columns, hint?: Hint): Fault {
  return new Fault("E_INSTRUCTION", message, at, hint);
}

function suggestMnemonic(word: string): string | undefined {
  const spellings = new Map(MNEMONICS);
  for (const opcode of OPCODES) spellings.set(opcode.name, opcode);
  spellings.set("return", MNEMONICS.get("ret")!);
  const match = closest(word, spellings.keys());
  return match && `did you mean '${spellings.get(match)!.mnemonic}'?`;
}

function usage(opcode: Opcode): string {
  const names = sourceOperands(opcode).map(({ name, kind }) =>
    kind === "string" ? `"${name}"` : kind === "list" ? `${name}...` : name,
  );
  return `the form is: ${opcode.mnemonic} ${names.join(", ")}`.trimEnd();
}

/** Assembles the lines of one function, or of the top-level code, with the labels and register names local to it. */
export class Body {
  readonly code: Code;
  /** A line that may have declared a name could not be read, so undeclared names are not worth reporting. */
  namesUnknown = false;
  private readonly labels = new Map<string, Target>();
  private readonly names = new Map<string, number>();
  private readonly jumps: Jump[] = [];
  private readonly start: number;
  private taken: Set<number> | undefined;
  private target: Target | undefined;

  /** Registers up to `reserved` hold the module, the parameters and the captures. */
  constructor(
    private readonly file: FileContext,
    private readonly reserved: number,
    public implicitReturn: boolean,
  ) {
    this.code = new Code(file.draft.strings);
    this.start = file.lexer.lineStart;
  }

  nameRegister(token: Token, register = this.freeRegister(token)): void {
    if (this.names.has(token.text)) throw syntaxFault(`Register name '${token.text}' is already declared`, token);
    this.names.set(token.text, register);
    this.code.variables.push({ name: token.text, home: { register }, from: 0, to: undefined });
  }

  placeLabel(token: Token): void {
    const label = this.label(token.text);
    if (label.index !== undefined) throw syntaxFault(`Label '${token.text}' is already defined`, token);
    this.code.place(label);
  }

  /** The offset of a label in the finished code. */
  offsetOf(name: string): number | undefined {
    const index = this.labels.get(name)?.index;
    return index === undefined ? undefined : this.code.offsetOf(index);
  }

  suggestLabel(name: string): string | undefined {
    return didYouMean(
      name,
      Array.from(this.labels.keys()).filter((label) => this.offsetOf(label) !== undefined),
    );
  }

  /** Encodes an instruction into the statement that has been begun. */
  instruction(mnemonic: Token, tokens: readonly Token[]): void {
    const opcode = MNEMONICS.get(mnemonic.text);
    if (!opcode) throw fault(`Unknown instruction '${mnemonic.text}'`, mnemonic, () => suggestMnemonic(mnemonic.text));
    if (tokens.length === 0 && opcode.name === "Ret") {
      this.code.instruction(opcode, [VOID_REGISTER]);
      return;
    }
    this.checkCount(opcode, mnemonic, tokens);
    const { operands, reversedInSource } = opcode;
    const values: OperandValue[] = [];
    this.target = undefined;
    for (let i = 0; i < operands.length; i++) {
      const { kind } = operands[i]!;
      const at = reversedInSource ? operands.length - 1 - i : i;
      values[at] =
        kind === "list" ? tokens.slice(at).map((token) => this.register(token)) : this.operand(kind, tokens[at]!);
    }
    this.code.instruction(opcode, values, this.target);
  }

  finish(): void {
    const { code, file } = this;
    if (this.implicitReturn) code.ensureReturn();
    for (const { target, token, line } of this.jumps) {
      const { index } = target;
      if (index !== undefined && index >= 0 && index < code.count) continue;
      const span = { source: file.source, line, column: token.column, endColumn: token.endColumn };
      if (index === code.count) {
        file.report.add("W_JUMP_PAST_END", "Jump goes past the last instruction, into whatever follows", span);
        continue;
      }
      code.faulty = true;
      if (index !== undefined) {
        file.report.add("E_INSTRUCTION", `Jump target line is outside the function: ${index}`, span);
      } else if (!this.namesUnknown) {
        file.report.add("E_INSTRUCTION", `Unknown label '${token.text}'`, span, () => this.suggestLabel(token.text));
      }
    }
    if (!code.faulty) code.resolveJumps();
  }

  private checkCount(opcode: Opcode, mnemonic: Token, tokens: readonly Token[]): void {
    const { length } = opcode.operands;
    const name = opcode.mnemonic;
    if (opcode.operands[length - 1]?.kind !== "list") {
      if (tokens.length === length) return;
      throw fault(`'${name}' expects exactly ${length} operands`, tokens[length] ?? mnemonic, usage(opcode));
    }
    if (tokens.length < length - 1) {
      throw fault(`'${name}' expects at least ${length - 1} operands`, mnemonic, usage(opcode));
    }
    const surplus = tokens[length - 1 + MAX_ARITY];
    const what = opcode.name === "NewClosure" ? "captures" : "parameters";
    if (surplus) throw fault(`'${name}' accepts at most ${MAX_ARITY} ${what}`, surplus);
  }

  private operand(kind: OperandKind, token: Token): OperandValue {
    if (kind === "constant") return this.constant(token);
    if (kind === "offset") return this.jump(token);
    if (kind !== "string") return this.register(token);
    const literal = this.file.resolve(token);
    if (literal.kind === "string") return literal.text;
    throw fault("Expected a string literal", token, this.constantHint(literal) ?? "strings take double quotes");
  }

  private constantHint({ kind, text }: Token): Hint {
    if (kind === "register" || (kind === "name" && this.names.has(text))) return "a register cannot stand here";
    if (kind !== "name") return undefined;
    return () => didYouMean(text, this.file.constants.keys()) ?? `no '.const ${text}' comes before this line`;
  }

  private constant(token: Token): Constant {
    const literal = this.file.resolve(token);
    const constant = constantOf(literal);
    if (!constant) {
      const hint = literal.kind === "string" ? "use str_new for a string" : this.constantHint(literal);
      throw fault("Expected a literal value (null, boolean, char or number)", token, hint);
    }
    if (constant.type === "Number" && !Number.isFinite(constant.value)) {
      throw fault(`Invalid number literal: ${literal.text}`, token);
    }
    return constant;
  }

  private register(token: Token): number {
    if (token.kind === "register") return token.register;
    const { text } = token;
    const message = "Expected a register, 'self' or 'void'";
    const register = token.kind === "name" ? this.names.get(text) : undefined;
    if (register !== undefined) return register;
    const { kind } = this.file.resolve(token);
    if (kind !== "name") {
      throw fault(message, token, `put it in a register first, with ${kind === "string" ? "str_new" : "load_const"}`);
    }
    if (this.namesUnknown) return VOID_REGISTER;
    if (/^R\d+$/.test(text)) throw fault(message, token, `did you mean '${text.toLowerCase()}'?`);
    const hint = (): string =>
      didYouMean(text, [...this.names.keys(), "self", "void"]) ?? `declare it with '.reg ${text}'`;
    throw fault(message, token, hint);
  }

  /** Notes the target, and gives a stand-in for the offset. */
  private jump(token: Token): number {
    if (token.kind === "name") this.target = this.label(token.text);
    else if (token.kind === "number") {
      const distance = numberValue(token.text);
      if (!isWhole(token.text) || distance !== (distance | 0)) {
        throw fault(`Invalid 32-bit integer literal: ${token.text}`, token);
      }
      this.target = { index: this.code.count - 1 + distance };
    } else throw fault("Expected a number literal", token, "a jump's first operand is a label or a distance");
    this.jumps.push({ target: this.target, token, line: this.file.lexer.line });
    return 0;
  }

  private label(name: string): Target {
    let label = this.labels.get(name);
    if (!label) {
      label = { index: undefined };
      this.labels.set(name, label);
    }
    return label;
  }

  private freeRegister(token: Token): number {
    this.taken ??= this.numberedRegisters();
    let register = this.reserved + 1;
    while (this.taken.has(register)) register++;
    if (register >= VOID_REGISTER) throw fault(`No register is left for '${token.text}'`, token);
    this.taken.add(register);
    return register;
  }

  /** The registers that the body writes as `rN`, found by reading on to its end. A name must not land on one. */
  private numberedRegisters(): Set<number> {
    const registers = new Set<number>();
    const lexer = new Lexer(this.file.source.text, this.start);
    lexer.nextLine();
    while (!lexer.done) {
      lexer.nextLine();
      const first = lexer.tokens[0];
      if (first?.kind === "function" || (first?.kind === "directive" && SECTION_DIRECTIVES.has(first.text))) break;
      for (const { kind, register } of lexer.tokens) if (kind === "register") registers.add(register);
    }
    return registers;
  }
}
