import { hex } from "../../bytes/text.js";
import { reorder } from "../build/code.js";
import { type DebugInfo, locate, type RegisterName, type Scope } from "../format/debug-info.js";
import type { Executable, FunctionRecord } from "../format/executable.js";
import {
  type Constant,
  type Instruction,
  InstructionDecoder,
  jumpTarget,
  type OperandValue,
} from "../format/instructions.js";
import { VOID_REGISTER } from "../format/limits.js";
import type { OperandKind } from "../format/opcodes.js";
import { formatConstant, formatName, isIdentifier, quote } from "./literals.js";

export interface DisassembleOptions {
  /** Restores register names, and notes each instruction's source line. */
  readonly debugInfo?: DebugInfo | undefined;
  /** Notes each instruction's address, as stack traces give it. */
  readonly addresses?: boolean | undefined;
  /** Lists the top-level code even if it is the standard call of `main`, which the assembler would write by itself. */
  readonly topLevel?: boolean | undefined;
}

/** One line of a disassembly. Only a line that stands for code has an `address` and a `statement`. */
export interface ListingLine {
  /** The whole line, without a line break. */
  readonly text: string;
  readonly address?: number;
  /** The instruction, or the directive for raw bytes, without indentation or comment. */
  readonly statement?: string;
}

/** Lines that stand for no code. */
export function plainLines(...texts: string[]): ListingLine[] {
  return texts.map((text) => ({ text }));
}

const RAW_LINE_BYTES = 16;
const COMMENT_COLUMN = 44;

/** The bits of `marks`. Statements are cut at each marked address, so that a label can stand there. */
const ENTRY = 1;
const TARGET = 2;

function isJump({ opcode, fault }: Instruction): boolean {
  return !fault && opcode!.operands[0]?.kind === "offset";
}

/** Writes stretches of an executable's code as CASM statements. What no instruction would reproduce stays raw bytes. */
export class Listing {
  jumpsBetweenFunctions = false;
  makesClosures = false;
  private readonly code: Uint8Array;
  private readonly marks: Uint8Array;
  private readonly entryLabels = new Map<number, string>();
  private readonly scopes: Map<number, Scope>;
  /** Each source file without its folder, escaped so that it cannot end a comment. */
  private readonly fileNames: Map<string, string>;
  /** The labels and register names of the stretch being written. */
  private labels = new Map<number, string>();
  private names: (string | undefined)[] = [];

  constructor(
    { code, modules }: Executable,
    private readonly options: DisassembleOptions,
  ) {
    this.code = code;
    this.marks = new Uint8Array(code.length);
    this.scopes = new Map(options.debugInfo?.scopes.map((scope) => [scope.start, scope]));
    this.fileNames = new Map(
      options.debugInfo?.files.map((file) => [file, quote(file.split(/[/\\]/).at(-1)!).slice(1, -1)]),
    );
    const taken = new Set<string>();
    for (const module of modules) {
      for (const { name, entry } of module.functions) {
        if (entry >= code.length || this.marks[entry]) continue;
        const wanted = `${module.name}.${name}`;
        const label = isIdentifier(wanted) && !taken.has(wanted) ? wanted : `entry_${entry}`;
        taken.add(label);
        this.entryLabels.set(entry, label);
        this.marks[entry] = ENTRY;
      }
    }
    const starts = [0, ...Array.from(this.entryLabels.keys()).sort((a, b) => a - b)];
    for (const [i, start] of starts.entries()) this.markTargets(start, starts[i + 1] ?? code.length);
  }

  entryLabel(address: number): string | undefined {
    return this.entryLabels.get(address);
  }

  /** The code from address 0. With `holdsFunctions` that is all of it, and each entry gets a label. */
  top(lines: ListingLine[], end: number, holdsFunctions: boolean): void {
    lines.push(...plainLines("", ".top"));
    this.names = [];
    if (!holdsFunctions) this.declareRegisters(lines, 0, end, 0);
    this.statements(lines, 0, end, holdsFunctions);
  }

  function(lines: ListingLine[], { name, parameters, captures, entry }: FunctionRecord, end: number): void {
    lines.push(...plainLines("", `function ${formatName(name)}(${parameters};${captures}):`));
    this.names = ["self"];
    this.declareRegisters(lines, entry, end, parameters + captures);
    if (this.statements(lines, entry, end, false)?.opcode?.name !== "Ret") lines.push({ text: "    .noret" });
  }

  /** The first `given` registers are parameters and captures. */
  private declareRegisters(lines: ListingLine[], start: number, end: number, given: number): void {
    const declared = new Set<string>();
    const all = this.scopes.get(start)?.registers ?? [];
    // A CASM name holds for a whole function, so it would mislead on a register that has other uses elsewhere.
    const ranges = new Map<number, string | undefined>();
    for (const { register, start, end } of all) {
      const range = `${start}-${end}`;
      ranges.set(register, ranges.has(register) && ranges.get(register) !== range ? undefined : range);
    }
    const strays = this.usesOutsideRanges(all, start, end);
    for (const { name, register, element } of all) {
      // One use outside its range is what gives a variable its first value.
      const isShared = register > given && (strays.get(register) ?? 0) > 1;
      if (element !== undefined || ranges.get(register) === undefined || isShared) continue;
      if (!isIdentifier(name) || declared.has(name) || this.names[register] || register === VOID_REGISTER) continue;
      declared.add(name);
      this.names[register] = name;
      lines.push({ text: `    .reg ${name} = r${register}` });
    }
  }

  /** For each register whose name has a range, how many instructions outside that range use it. */
  private usesOutsideRanges(names: readonly RegisterName[], start: number, end: number): Map<number, number> {
    const ranged = new Map(names.filter((it) => it.start !== undefined).map((it) => [it.register, it]));
    const counts = new Map<number, number>();
    const decoder = this.decoderTo(end);
    for (let address = start; ranged.size > 0 && address < end; ) {
      const { opcode, operands, next } = decoder.at(address);
      const registers = operands.filter(
        (_, i) => !["offset", "constant", "string"].includes(opcode!.operands[i]!.kind),
      );
      for (const register of new Set(registers.flat() as number[])) {
        const { start: from = 0, end: to = end } = ranged.get(register) ?? {};
        if (address < from || address >= to) counts.set(register, (counts.get(register) ?? 0) + 1);
      }
      address = next;
    }
    return counts;
  }

  /** The decoder ends at `end`, so that a length which runs past it is refused before anything is read. */
  private decoderTo(end: number): InstructionDecoder {
    return new InstructionDecoder(this.code.subarray(0, end));
  }

  private markTargets(start: number, end: number): void {
    const decoder = this.decoderTo(end);
    for (let address = start; address < end; ) {
      const instruction = decoder.at(address);
      address = instruction.next;
      if (!isJump(instruction)) continue;
      const target = jumpTarget(instruction);
      if (target < 0 || target >= this.code.length) continue;
      this.marks[target]! |= TARGET;
      if (target < start || target >= end) this.jumpsBetweenFunctions = true;
    }
  }

  /** Gives the last statement, if it is an instruction. */
  private statements(lines: ListingLine[], start: number, end: number, labelEntries: boolean): Instruction | undefined {
    const stops: number[] = [];
    this.labels = new Map();
    for (let address = start, count = 0; address < end; address++) {
      const mark = this.marks[address]!;
      if (mark && address > start) stops.push(address);
      if (labelEntries && mark & ENTRY) this.labels.set(address, this.entryLabels.get(address)!);
      else if (mark & TARGET) this.labels.set(address, `L${++count}`);
    }
    let last: Instruction | undefined;
    let address = start;
    for (const stop of [...stops, end]) {
      const label = this.labels.get(address);
      if (label !== undefined) lines.push({ text: `${label}:` });
      const decoder = this.decoderTo(stop);
      while (address < stop) {
        const instruction = decoder.at(address);
        const problem = this.whyRaw(instruction);
        const { next } = instruction;
        if (problem === undefined) lines.push(this.annotate(this.format(instruction), address));
        else this.raw(lines, address, next, problem);
        last = problem === undefined ? instruction : undefined;
        address = next;
      }
    }
    return last;
  }

  private whyRaw(instruction: Instruction): string | undefined {
    const { opcode, fault, operands, next } = instruction;
    if (fault?.type === "UnexpectedBytecodeEnd") return `${opcode!.mnemonic}, cut short`;
    if (fault) return opcode ? `${opcode.mnemonic}: ${fault.message}` : fault.message;
    if (isJump(instruction) && !this.labels.has(jumpTarget(instruction))) {
      return `${opcode!.mnemonic} to address ${jumpTarget(instruction)}`;
    }
    const isOddBool =
      opcode!.name === "LoadConst" && (operands[1] as Constant).type === "Bool" && this.code[next - 1]! > 1;
    return isOddBool ? this.format(instruction) : undefined;
  }

  private format(instruction: Instruction): string {
    const opcode = instruction.opcode!;
    if (opcode.name === "NewClosure") this.makesClosures = true;
    const operands = opcode.operands.map(({ kind }, i) => this.operand(kind, instruction.operands[i]!, instruction));
    const text = reorder(opcode, operands).filter(Boolean).join(", ");
    return text ? `${opcode.mnemonic} ${text}` : opcode.mnemonic;
  }

  private operand(kind: OperandKind, value: OperandValue, instruction: Instruction): string {
    switch (kind) {
      case "offset":
        return this.labels.get(jumpTarget(instruction))!;
      case "constant":
        return formatConstant(value as Constant);
      case "string":
        return quote(value as string);
      case "list":
        return (value as number[]).map((register) => this.register(register)).join(", ");
      default:
        return this.register(value as number);
    }
  }

  private register(register: number): string {
    return this.names[register] ?? (register === VOID_REGISTER ? "void" : `r${register}`);
  }

  private raw(lines: ListingLine[], start: number, end: number, problem: string): void {
    for (let address = start; address < end; address += RAW_LINE_BYTES) {
      const bytes = this.code.subarray(address, Math.min(end, address + RAW_LINE_BYTES));
      const text = `.hex "${Array.from(bytes, (byte) => hex(byte, 2)).join(" ")}"`;
      lines.push(this.annotate(text, address, address === start ? problem : undefined));
    }
  }

  private annotate(statement: string, address: number, note?: string): ListingLine {
    const { addresses, debugInfo } = this.options;
    const line = `    ${statement}`;
    if (!addresses && !debugInfo && !note) return { text: line, address, statement };
    const position = debugInfo && locate(debugInfo, address);
    const source = position && `${this.fileNames.get(position.file)}:${position.line}`;
    const comment = [addresses && `0x${hex(address, 8)}`, source, note].filter(Boolean).join("  ");
    return { text: comment ? `${line.padEnd(COMMENT_COLUMN - 1)} # ${comment}` : line, address, statement };
  }
}
