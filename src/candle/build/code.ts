import { ByteWriter } from "../../bytes/writer.js";
import type { RegisterName } from "../format/debug-info.js";
import { encodeInstruction, type OperandValue } from "../format/instructions.js";
import { VOID_REGISTER } from "../format/limits.js";
import { OPCODES, type Opcode, type Operand } from "../format/opcodes.js";
import type { Source } from "../../source/source.js";

export const MNEMONICS: ReadonlyMap<string, Opcode> = new Map(OPCODES.map((opcode) => [opcode.mnemonic, opcode]));
const RET = MNEMONICS.get("ret")!;

/** Turns encoding order into the order that CASM and the builder use, or the other way round. */
export function reorder<Item>(opcode: Opcode, items: readonly Item[]): readonly Item[] {
  return opcode.reversedInSource ? items.toReversed() : items;
}

export function sourceOperands(opcode: Opcode): readonly Operand[] {
  return reorder(opcode, opcode.operands);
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
  /** These four have an entry per statement. */
  readonly offsets: number[] = [];
  readonly sources: (Source | undefined)[] = [];
  readonly lines: number[] = [];
  readonly columns: number[] = [];
  readonly registers: RegisterName[] = [];
  hasRawBytes = false;
  /** A statement had an error, so the bytes mean nothing. */
  faulty = false;
  addedReturn = false;
  private readonly writer = new ByteWriter(new Uint8Array(64));
  private readonly jumps: { readonly index: number; readonly target: Target }[] = [];
  private endsInReturn = false;

  get count(): number {
    return this.offsets.length;
  }

  get bytes(): Uint8Array {
    return this.writer.written();
  }

  offsetOf(index: number): number {
    return this.offsets[index] ?? this.writer.length;
  }

  /** Starts a statement, whose bytes follow by `instruction` or `raw`. */
  begin(source: Source | undefined, line: number, column: number): void {
    this.offsets.push(this.writer.length);
    this.sources.push(source);
    this.lines.push(line);
    this.columns.push(column);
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

  /** Points `target` at the next statement. There must then be one, if only the implicit return. */
  place(target: Target): void {
    target.index = this.count;
    this.endsInReturn = false;
  }

  /** Appends `ret void`, unless the code ends in a `ret`. It shares the position of the statement before it. */
  ensureReturn(): void {
    if (this.endsInReturn) return;
    this.begin(this.sources.at(-1), this.lines.at(-1) ?? 0, this.columns.at(-1) ?? 0);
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
