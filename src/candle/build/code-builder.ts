import type { SourcePosition } from "../../source/errors.js";
import type { Constant, OperandValue } from "../format/instructions.js";
import { MAX_ARITY, VOID_REGISTER } from "../format/limits.js";
import { OPCODES, type Opcode, type OpcodeRow, type Operand } from "../format/opcodes.js";
import { Code, sourceOperands, type Target } from "./code.js";
import { AssemblyError, Report } from "./diagnostics.js";
import { numberConstant } from "../casm/literals.js";
import type { Span } from "../../source/source.js";

/** A register number, from 0 to 255. */
export type Register = number;
/** Inside a function, reads as the function's module. */
export const SELF: Register = 0;
/** Reads as null, and drops writes. */
export const VOID: Register = VOID_REGISTER;

/** What `loadConst` takes. A string of one character is a Char. */
export type Literal = null | boolean | number | string;

/** A place to jump to, made by `label` and fixed by `place`. */
export interface Label {
  readonly name: string;
}

type CamelCase<Name extends string> = Name extends `${infer Head}_${infer Tail}`
  ? `${Head}${Capitalize<CamelCase<Tail>>}`
  : Name;

type Argument<Kind> = Kind extends "offset"
  ? Label
  : Kind extends "constant"
    ? Literal
    : Kind extends "string"
      ? string
      : Register;

type Arguments<Operands> = Operands extends readonly [Operand<infer Kind>, ...infer Rest]
  ? Kind extends "list"
    ? Register[]
    : [Argument<Kind>, ...Arguments<Rest>]
  : [];

/** The table's `reversedInSource` is no part of a row's type, so the one row that has it is named here. */
type SourceArguments<Row extends OpcodeRow> = Row["name"] extends "StoreGlobal"
  ? [source: Register, name: string]
  : Row["name"] extends "Ret"
    ? [value?: Register]
    : Arguments<Row["operands"]>;

/** A method per opcode, named as its mnemonic in camel case, with the operands in CASM's order. */
type Instructions = {
  [Row in OpcodeRow as CamelCase<Row["mnemonic"]>]: (...operands: SourceArguments<Row>) => CodeBuilder;
};

/** Writes one function, or the top-level code. A misuse throws `AssemblyError` at once, at the current position. */
export interface CodeBuilder extends Instructions {
  /** The registers that the parameters arrive in. */
  readonly parameters: readonly Register[];
  /** The registers that the captures arrive in. */
  readonly captures: readonly Register[];
  /** The lowest register that this code has not yet used or been given. A debugger shows it by `name`. */
  register(name?: string): Register;
  /** Names a register that the caller allocated. */
  nameRegister(register: Register, name: string): CodeBuilder;
  /** `name` is for error messages, and need not be unique. */
  label(name?: string): Label;
  /** Points `label` at the next instruction. */
  place(label: Label): CodeBuilder;
  /** Sets the source position of the instructions that follow; without one, they have none. */
  at(position?: SourcePosition): CodeBuilder;
}

export function refuse(message: string, span?: Span): AssemblyError {
  const report = new Report();
  report.add("E_INSTRUCTION", message, span);
  return new AssemblyError(report.diagnostics);
}

export function checkText(value: unknown, what: string, span?: Span): string {
  if (typeof value === "string" && value.isWellFormed()) return value;
  throw refuse(`${what} must be a string of whole Unicode characters`, span);
}

/** Turns a position into a span, sharing one `Source` per file. */
export type Locator = (position: SourcePosition | undefined) => Span | undefined;

interface LabelState extends Target {
  /** Set by the first jump to the label. */
  firstUse?: { readonly span: Span | undefined };
}

export class CodeWriter {
  readonly code = new Code();
  readonly parameters: readonly Register[];
  readonly captures: readonly Register[];
  private readonly taken = new Set<Register>([SELF]);
  private readonly labels = new Map<Label, LabelState>();
  private finished = false;

  constructor(
    private readonly locate: Locator,
    private span: Span | undefined,
    parameters: readonly (string | undefined)[],
    captures: readonly (string | undefined)[],
  ) {
    this.parameters = parameters.map((name) => this.register(name));
    this.captures = captures.map((name) => this.register(name));
  }

  register(name?: string): Register {
    let register = 1;
    while (this.taken.has(register)) register++;
    if (register >= VOID) throw refuse(`No register is left${name === undefined ? "" : ` for '${name}'`}`, this.span);
    this.taken.add(register);
    if (name !== undefined) this.nameRegister(register, name);
    return register;
  }

  nameRegister(register: Register, name: string): this {
    this.code.registers.push({ name: checkText(name, "A name", this.span), register: this.use(register) });
    return this;
  }

  label(name = `L${this.labels.size + 1}`): Label {
    const label = { name };
    this.labels.set(label, { index: undefined });
    return label;
  }

  place(label: Label): this {
    this.checkOpen();
    const target = this.target(label);
    if (target.index !== undefined) throw refuse(`Label '${label.name}' is already placed`, this.span);
    this.code.place(target);
    return this;
  }

  at(position?: SourcePosition): this {
    this.span = this.locate(position);
    return this;
  }

  emit(opcode: Opcode, given: readonly unknown[]): this {
    this.checkOpen();
    const declared = sourceOperands(opcode);
    const fixed = declared.filter(({ kind }) => kind !== "list").length;
    const most = fixed < declared.length ? fixed + MAX_ARITY : fixed;
    const args = opcode.name === "Ret" && given[0] === undefined ? [VOID] : given;
    if (args.length < fixed || args.length > most) {
      const wanted = most > fixed ? `${fixed} to ${most}` : fixed;
      throw refuse(`'${opcode.mnemonic}' expects ${wanted} operands, but got ${args.length}`, this.span);
    }
    const target = declared[0]?.kind === "offset" ? this.target(args[0] as Label) : undefined;
    const values = declared.map(({ kind, name }, i): OperandValue => {
      if (kind === "list") return args.slice(i).map((register) => this.use(register));
      if (kind === "string") return checkText(args[i], `The ${name} of '${opcode.mnemonic}'`, this.span);
      if (kind === "constant") return this.constant(args[i]);
      return kind === "offset" ? 0 : this.use(args[i]);
    });
    if (target) target.firstUse ??= { span: this.span };
    this.code.begin(this.span?.source, this.span?.line ?? 0, this.span?.column ?? 0);
    this.code.instruction(opcode, values, target);
    return this;
  }

  /** Closes the code, unless a jump has nowhere to go. */
  finish(implicitReturn: boolean, report: Report): void {
    const missing = Array.from(this.labels).filter(([, { firstUse, index }]) => firstUse && index === undefined);
    for (const [{ name }, { firstUse }] of missing)
      report.add("E_INSTRUCTION", `Label '${name}' is never placed`, firstUse!.span);
    this.code.faulty = missing.length > 0;
    if (this.code.faulty) return;
    if (implicitReturn) this.code.ensureReturn();
    this.code.resolveJumps();
    this.finished = true;
  }

  private checkOpen(): void {
    if (this.finished) throw refuse("This code has been built, and cannot be added to", this.span);
  }

  private target(label: Label): LabelState {
    const target = this.labels.get(label);
    if (!target) throw refuse("Expected a label made by this function's label()", this.span);
    return target;
  }

  private use(register: unknown): Register {
    if (typeof register !== "number" || register !== (register & 0xff)) {
      throw refuse(`Expected a register from 0 to 255, but got ${String(register)}`, this.span);
    }
    this.taken.add(register);
    return register;
  }

  private constant(value: unknown): Constant {
    if (value === null) return { type: "Null", value };
    if (typeof value === "boolean") return { type: "Bool", value };
    if (typeof value === "number" && Number.isFinite(value)) return numberConstant(value);
    if (typeof value === "string" && /^\P{Cs}$/u.test(value)) return { type: "Char", value: value.codePointAt(0)! };
    throw refuse(`Expected null, a boolean, a finite number or one character, but got ${String(value)}`, this.span);
  }
}

for (const opcode of OPCODES) {
  const name = opcode.mnemonic.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  Object.defineProperty(CodeWriter.prototype, name, {
    value(this: CodeWriter, ...operands: unknown[]): CodeWriter {
      return this.emit(opcode, operands);
    },
  });
}
