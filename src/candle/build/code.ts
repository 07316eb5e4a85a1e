import { ByteWriter } from "../../bytes/writer.js";
import type { Source, Span } from "../../source/source.js";
import { type Appearance, type ConstantName, lastAtOrBefore } from "../format/debug-info.js";
import { type Constant, encodeInstruction, type OperandValue } from "../format/instructions.js";
import { VOID_REGISTER } from "../format/limits.js";
import { OPCODES, type Opcode, type Operand } from "../format/opcodes.js";

export const MNEMONICS: ReadonlyMap<string, Opcode> = new Map(OPCODES.map((opcode) => [opcode.mnemonic, opcode]));
const RET = MNEMONICS.get("ret")!;

/** Turns encoding order into the order that CASM and the builder use, or the other way round. */
export function reorder<Item>(opcode: Opcode, items: readonly Item[]): readonly Item[] {
  return opcode.reversedInSource ? items.toReversed() : items;
}

export function sourceOperands(opcode: Opcode): readonly Operand[] {
  return reorder(opcode, opcode.operands);
}

/** A number is a Byte if it is one and is written as one. */
export function numberConstant(value: number, whole = Number.isInteger(value)): Constant {
  return { type: whole && value <= 255 && (value > 0 || Object.is(value, 0)) ? "Byte" : "Number", value };
}

/**
 * Where a variable lives: in a register, in an element of the Array that a register holds, or in a global. A constant
 * that the compiler has written in line lives nowhere, and has only its value.
 */
export type Home =
  | { readonly register: number; readonly element?: number }
  | { readonly global: string }
  | { readonly constant: ConstantName["constant"] };

/** A variable that exists from the statement `from` up to but not including `to`, or to the end of the code. */
export interface VariableDraft {
  readonly name: string;
  readonly home: Home;
  from: number;
  to: number | undefined;
}

/** Code names the same few modules and functions over and over, and encoding a string is slow, so each is encoded once. */
class CodeBytes extends ByteWriter {
  constructor(private readonly encoded: Map<string, Uint8Array>) {
    super(new Uint8Array(64));
  }

  override string(text: string): void {
    const known = this.encoded.get(text);
    if (known) {
      this.bytes(known);
      return;
    }
    const start = this.length;
    super.string(text);
    this.encoded.set(text, this.written().slice(start));
  }
}

/** The statements from `index` up to the next run's, which share one position. */
export interface Run {
  readonly index: number;
  readonly source: Source | undefined;
  readonly line: number;
  readonly column: number;
  /** It starts a statement of the source language. */
  readonly marked: boolean;
}

/** Where a jump goes: the index of a statement, or the count of them for the end of the code. */
export interface Target {
  index: number | undefined;
}

/**
 * The body of a function, or the top-level code. It is encoded as it arrives, and can be placed at any address since
 * jumps are relative. A statement is an instruction or a run of raw bytes.
 */
export class Code {
  /** By statement. */
  private readonly offsets: number[] = [];
  /** In order. The first starts at the first statement. */
  readonly runs: Run[] = [];
  readonly variables: VariableDraft[] = [];
  appearance: Appearance = {};
  hasRawBytes = false;
  /** A statement had an error, so the bytes mean nothing. */
  faulty = false;
  addedReturn = false;
  private readonly writer: ByteWriter;
  private readonly jumps: { readonly index: number; readonly target: Target }[] = [];
  private endsInReturn = false;

  /** `strings` is the `Draft`'s. */
  constructor(strings: Map<string, Uint8Array>) {
    this.writer = new CodeBytes(strings);
  }

  get count(): number {
    return this.offsets.length;
  }

  get bytes(): Uint8Array {
    return this.writer.written();
  }

  offsetOf(index: number): number {
    return index < this.offsets.length ? this.offsets[index]! : this.writer.length;
  }

  /** Where a statement starts in its source, if it has one. */
  spanOf(index: number): Span | undefined {
    const { runs } = this;
    const { source, line, column } = runs[lastAtOrBefore(runs.length, (run) => runs[run]!.index, index)]!;
    return source && { source, line, column };
  }

  /** Gives a position to the statement that is about to begin, and to those after it. */
  moveTo(source: Source | undefined, line: number, column: number, marked = false): void {
    const { runs, offsets } = this;
    const last = runs.length > 0 ? runs[runs.length - 1] : undefined;
    if (last && !marked && last.column === column && last.line === line && last.source === source) return;
    runs.push({ index: offsets.length, source, line, column, marked });
  }

  /** Starts a statement, whose bytes follow by `instruction` or `raw`. */
  begin(): void {
    this.offsets.push(this.writer.length);
    this.endsInReturn = false;
  }

  /** `operands` are in source order. A jump's offset is filled in from `target` by `resolveJumps`. */
  instruction(opcode: Opcode, operands: readonly OperandValue[], target?: Target): void {
    encodeInstruction(this.writer, opcode, reorder(opcode, operands));
    if (target) this.jumps.push({ index: this.count - 1, target });
    this.endsInReturn = opcode === RET;
  }

  raw(bytes: Uint8Array): void {
    this.writer.bytes(bytes);
    this.hasRawBytes = true;
  }

  /** Points `target` at the next statement. If none is written, `ensureReturn` adds one. */
  place(target: Target): void {
    target.index = this.count;
    this.endsInReturn = false;
  }

  /** Appends `ret void`, unless the code ends in a `ret`. It shares the position of the statement before it. */
  ensureReturn(): void {
    if (this.endsInReturn) return;
    if (this.runs.length === 0) this.moveTo(undefined, 0, 0);
    this.begin();
    this.instruction(RET, [VOID_REGISTER]);
    this.addedReturn = true;
  }

  /** The statements that jumps go to. */
  targets(): number[] {
    return this.jumps.map(({ target }) => target.index!);
  }

  /** Every target must have been placed. */
  resolveJumps(): void {
    for (const { index, target } of this.jumps) {
      this.writer.patchU32(this.offsetOf(index) + 1, this.offsetOf(target.index!) - this.offsetOf(index + 1));
    }
  }
}
