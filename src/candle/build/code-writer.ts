import type { SourcePosition } from "../../source/errors.js";
import type { Source, Span } from "../../source/source.js";
import { isConstant } from "../format/debug-info.js";
import type { Constant, OperandValue } from "../format/instructions.js";
import { MAX_ARITY } from "../format/limits.js";
import { OPCODES, type Opcode, type Operand } from "../format/opcodes.js";
import { Code, type Home, numberConstant, sourceOperands, type Target } from "./code.js";
import { type CodeBuilder, type Label, type Register, VOID } from "./code-builder.js";
import type { Report } from "./diagnostics.js";
import { checkText, isText, refuse } from "./misuse.js";
import { Registers } from "./registers.js";

/** What the functions of one program share. */
export interface ProgramContext {
  readonly strings: Map<string, Uint8Array>;
  /** Checks a position, and gives the one `Source` of its file. */
  sourceOf(position: SourcePosition): Source;
}

/** The globals that hold constants are named by one of these and the constant's text or key. */
const INTERNED_PREFIX = "$string:";
const ONCE_PREFIX = "$once:";

class CodeLabel implements Label, Target {
  index: number | undefined = undefined;
  /** The first instruction that jumps here. */
  firstUse: number | undefined = undefined;

  constructor(
    readonly owner: CodeWriter,
    private readonly nameOrNumber: string | number,
  ) {}

  get name(): string {
    return typeof this.nameOrNumber === "number" ? `L${this.nameOrNumber}` : this.nameOrNumber;
  }
}

/** What a call of an opcode's method must look like. */
interface Signature {
  readonly opcode: Opcode;
  /** In source order. */
  readonly operands: readonly Operand[];
  /** The least and the most arguments, which differ if the last operand is a list. */
  readonly least: number;
  readonly most: number;
}

/** The `CodeBuilder` of one function. The method of each opcode is added at the end of this file. */
export class CodeWriter {
  readonly code: Code;
  readonly parameters: readonly Register[];
  readonly captures: readonly Register[];
  private readonly registers: Registers;
  private readonly labels: CodeLabel[] = [];
  /** The current position. */
  private source: Source | undefined = undefined;
  private line = 0;
  private column = 0;
  /** Since the latest instruction, the position has been set; and a statement of the source has started. */
  private moved = true;
  private marked = false;
  /** What `count` was after the latest raw bytes. */
  private rawEnd = -1;
  private finished = false;

  constructor(
    private readonly program: ProgramContext,
    position: SourcePosition | undefined,
    parameters: readonly (string | undefined)[],
    captures: readonly (string | undefined)[],
  ) {
    this.code = new Code(program.strings);
    this.registers = new Registers(this.code);
    this.at(position);
    this.parameters = parameters.map((name) => this.register(name));
    this.captures = captures.map((name) => this.register(name));
  }

  get count(): number {
    return this.code.count;
  }

  register(name?: string): Register {
    const register = this.registers.allocate();
    if (register === undefined) throw this.refuse(`No register is left${name === undefined ? "" : ` for '${name}'`}`);
    if (name !== undefined) this.nameRegister(register, name);
    return register;
  }

  nameRegister(register: Register, name: string): this {
    this.registers.name(this.use(register), this.text(name, "A name"));
    return this;
  }

  scope<Result>(write: () => Result): Result {
    return this.registers.scope(write);
  }

  variable(name: string, home: Register | Home, from = 0, to?: number): this {
    if (!isIndex(from) || (to !== undefined && !(isIndex(to) && to >= from))) {
      throw this.refuse(`Expected a range of instructions for '${name}', but got ${from} to ${to}`);
    }
    this.code.variables.push({ name: this.text(name, "A name"), home: this.home(home), from, to });
    return this;
  }

  raw(bytes: Uint8Array): this {
    this.checkOpen();
    if (!ArrayBuffer.isView(bytes)) throw this.refuse("Expected encoded instructions, as a Uint8Array");
    this.begin();
    this.code.raw(bytes);
    this.rawEnd = this.code.count;
    return this;
  }

  label(name?: string): Label {
    const label = new CodeLabel(this, name ?? this.labels.length + 1);
    this.labels.push(label);
    return label;
  }

  place(label: Label): this {
    this.checkOpen();
    const target = this.target(label);
    if (target.index !== undefined) throw this.refuse(`Label '${label.name}' is already placed`);
    this.code.place(target);
    return this;
  }

  at(position?: SourcePosition): this {
    this.source = position ? this.program.sourceOf(position) : undefined;
    this.line = position?.line ?? 0;
    this.column = position?.column ?? 0;
    this.moved = true;
    return this;
  }

  statement(position: SourcePosition): this {
    this.marked = true;
    return this.at(position);
  }

  loadInterned(destination: Register, text: string): CodeBuilder {
    const global = INTERNED_PREFIX + this.text(text, "An interned string");
    return this.loadCached(destination, global, () => this.builder.strNew(destination, text));
  }

  loadOnce(destination: Register, key: string, make: () => void): CodeBuilder {
    return this.loadCached(destination, ONCE_PREFIX + this.text(key, "A constant's key"), make);
  }

  /** This object, with the methods that are added for the opcodes. */
  get builder(): CodeBuilder {
    return this as unknown as CodeBuilder;
  }

  /** Checks `values`, the arguments of an opcode's method, and turns them into its operands in place. */
  emit({ opcode, operands, least, most }: Signature, values: unknown[]): this {
    this.checkOpen();
    if (values[0] === undefined && opcode.name === "Ret") values[0] = VOID;
    if (values.length < least || values.length > most) {
      const wanted = most > least ? `${least} to ${most}` : least;
      throw this.refuse(`'${opcode.mnemonic}' expects ${wanted} operands, but got ${values.length}`);
    }
    let target: CodeLabel | undefined;
    for (let i = 0; i < operands.length; i++) {
      const { kind, name } = operands[i]!;
      if (kind === "string") {
        if (!isText(values[i])) this.text(values[i], `The ${name} of '${opcode.mnemonic}'`);
      } else if (kind === "list") {
        for (let at = i; at < values.length; at++) this.use(values[at]);
        values[i] = values.slice(i);
      } else if (kind === "offset") {
        target = this.target(values[i]);
        values[i] = 0;
      } else if (kind === "constant") values[i] = this.constant(values[i]);
      else this.use(values[i]);
    }
    if (target) target.firstUse ??= this.code.count;
    this.begin();
    this.code.instruction(opcode, values as OperandValue[], target);
    return this;
  }

  /** Closes the code, unless a jump has nowhere to go. */
  finish(implicitReturn: boolean, report: Report): void {
    const { code } = this;
    if (this.finished) return;
    const missing = this.labels.filter(({ firstUse, index }) => firstUse !== undefined && index === undefined);
    for (const { name, firstUse } of missing) {
      report.add("E_INSTRUCTION", `Label '${name}' is never placed`, code.spanOf(firstUse!));
    }
    code.faulty = missing.length > 0;
    if (code.faulty) return;
    this.registers.finish();
    // Raw bytes most likely end in a `ret` of their own, so one is added after them without a warning.
    if (implicitReturn && this.rawEnd === code.count) this.builder.ret();
    if (implicitReturn) code.ensureReturn();
    code.resolveJumps();
    this.finished = true;
  }

  /** The value is made on first use and not at start-up, since a host may call a function without running `main`. */
  private loadCached(destination: Register, global: string, make: () => void): CodeBuilder {
    const { builder } = this;
    const made = this.label();
    builder.loadGlobal(destination, global).ne(destination, destination, VOID).jmpIf(made, destination);
    make();
    return builder.storeGlobal(destination, global).place(made).loadGlobal(destination, global);
  }

  private begin(): void {
    if (this.moved) this.code.moveTo(this.source, this.line, this.column, this.marked);
    this.moved = this.marked = false;
    this.code.begin();
  }

  private get span(): Span | undefined {
    return this.source && { source: this.source, line: this.line, column: this.column };
  }

  private refuse(message: string): Error {
    return refuse(message, this.span);
  }

  private checkOpen(): void {
    if (this.finished) throw this.refuse("This code has been built, and cannot be added to");
  }

  private text(value: unknown, what: string): string {
    return isText(value) ? value : checkText(value, what, this.span);
  }

  private target(label: unknown): CodeLabel {
    if (label instanceof CodeLabel && label.owner === this) return label;
    throw this.refuse("Expected a label made by this function's label()");
  }

  private use(register: unknown): Register {
    if (typeof register !== "number" || register !== (register & 0xff)) {
      throw this.refuse(`Expected a register from 0 to 255, but got ${String(register)}`);
    }
    this.registers.taken[register] = 1;
    return register;
  }

  private home(home: Register | Home): Home {
    if (typeof home !== "object" || home === null) return { register: this.use(home) };
    if ("global" in home) return { global: this.text(home.global, "A global's name") };
    if ("constant" in home) {
      if (isConstant(home.constant)) return { constant: home.constant };
      throw this.refuse(
        `A variable's constant must be a finite number, a boolean or a string, but is ${home.constant}`,
      );
    }
    const { element } = home;
    const register = this.use(home.register);
    if (element === undefined) return { register };
    if (isIndex(element)) return { register, element };
    throw this.refuse(`Expected the index of an element, but got ${element}`);
  }

  private constant(value: unknown): Constant {
    if (value === null) return { type: "Null", value };
    if (typeof value === "boolean") return { type: "Bool", value };
    if (typeof value === "number" && Number.isFinite(value)) return numberConstant(value);
    if (isText(value) && /^.$/su.test(value)) return { type: "Char", value: value.codePointAt(0)! };
    throw this.refuse(`Expected null, a boolean, a finite number or one character, but got ${String(value)}`);
  }
}

function isIndex(value: number): boolean {
  return Number.isSafeInteger(value) && value >= 0;
}

for (const opcode of OPCODES) {
  const operands = sourceOperands(opcode);
  const least = operands.filter(({ kind }) => kind !== "list").length;
  const signature = { opcode, operands, least, most: least < operands.length ? least + MAX_ARITY : least };
  const name = opcode.mnemonic.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  Object.defineProperty(CodeWriter.prototype, name, {
    value(this: CodeWriter, ...values: unknown[]): CodeWriter {
      return this.emit(signature, values);
    },
  });
}
