import { counted, printable } from "../../bytes/text.js";
import { BINDING_KINDS, isHandler } from "./binding-kinds.js";
import { addTo, memoize } from "./collections.js";
import { type Binding, type DebugSymbol, type IndexList, type Instruction, NONE, type Program } from "./model.js";
import {
  ENUMERATIONS,
  FLAG_BITS,
  Flag,
  IteratorMode,
  Opcode,
  type OpcodeClass,
  type Operand,
  opcodeInfo,
  operandsOf,
  REFERENCES,
  signed16,
  UNIT_BITS,
  Unit,
} from "./opcodes.js";
import { payloadBits, payloadFloat, payloadInteger, QUIET_NAN } from "./payload.js";
import { type SourceLocation, sourceLine, sourceLocation } from "./source-lookup.js";
import { nameIn, quote, shorten } from "./text.js";
import { validateProgram } from "./validate/index.js";
import { markEntries } from "./validate/routines.js";

/** One line of a listing. Its text has no line break or control character. */
export interface ListingLine {
  readonly kind: "blank" | "module" | "binding" | "routine" | "source" | "instruction";
  readonly text: string;
  /** The instruction that the line shows or stands above. */
  readonly address?: number;
}

/** Any number of instructions can share one long text or list, so a listing shows only the start of each. */
const TEXT_LIMIT = 200;
const NAME_LIMIT = 64;
const LIST_LIMIT = 32;
const LIST_TEXT_LIMIT = 400;

const FLAG_NAMES: Partial<Record<OpcodeClass, (keyof typeof Flag)[]>> = {
  P: ["Predicate"],
  N: ["StrictNumeric"],
  S: ["WithTags", "Indirect"],
  IN: ["Components"],
};

function joinSome(list: IndexList, show: (element: number) => string): string {
  let text = "";
  for (let index = 0; index < list.length; index++) {
    if (index === LIST_LIMIT || text.length > LIST_TEXT_LIMIT) return `${text}, … ${list.length - index} more`;
    text += (index > 0 ? ", " : "") + show(list[index]!);
  }
  return text;
}

/** A binding of a valid program as `name(argument, argument)`. */
export function bindingSignature({ strings }: Program, { name, argumentNames }: Binding): string {
  const show = (index: number): string => shorten(strings[index]!, NAME_LIMIT);
  return `${show(name)}(${joinSome(argumentNames, show)})`;
}

/** A binding's kind, signature, tags and id, and for a handler its declared needs. */
export function describeBinding(program: Program, binding: Binding): string {
  const tags = (list: IndexList): string => joinSome(list, (tag) => `#${shorten(program.strings[tag]!, NAME_LIMIT)}`);
  const notes = [binding.id === NONE ? "no id" : `id ${binding.id}`];
  const parts = [BINDING_KINDS.get(binding.kind)!.name, bindingSignature(program, binding)];
  if (binding.requiredTags.length > 0) parts.push(`requires ${tags(binding.requiredTags)}`);
  if (binding.excludedTags.length > 0) parts.push(`excludes ${tags(binding.excludedTags)}`);
  if (isHandler(binding)) {
    notes.push(counted(binding.requiredRegisterCount, "register"), `call depth ${binding.requiredCallStackDepth}`);
  }
  return `${parts.join(" ")}  ; ${notes.join(", ")}`;
}

/** A program's imports and code, with operands resolved, and local names and source lines where it has them. */
export function listProgram(program: Program): ListingLine[] {
  validateProgram(program);
  return new Listing(program).lines();
}

class Listing {
  private readonly bindingsAt = new Map<number, Binding[]>();
  private readonly bindingsById = new Map<number, Binding>();
  private readonly symbolsStarting = new Map<number, DebugSymbol[]>();
  /** By register, the symbols that have started, the latest last. */
  private readonly symbolsStarted = new Map<number, DebugSymbol[]>();
  private readonly signature = memoize((binding: Binding) => bindingSignature(this.program, binding));
  private address = 0;

  constructor(private readonly program: Program) {
    for (const binding of program.bindings) {
      addTo(this.bindingsAt, binding.entryAddress, binding);
      this.bindingsById.set((binding.kind << 16) | binding.id, binding);
    }
    for (const symbol of program.debugSymbols?.symbols ?? []) addTo(this.symbolsStarting, symbol.codeStart, symbol);
  }

  lines(): ListingLine[] {
    const { program } = this;
    const { moduleName, programVersion, code } = program;
    const lines: ListingLine[] = [{ kind: "module", text: `Module ${moduleName}  ; version ${programVersion}` }];
    for (const binding of this.bindingsAt.get(NONE) ?? []) {
      lines.push({ kind: "binding", text: describeBinding(program, binding) });
    }
    const entries = markEntries(program);
    const width = String(code.length).length + 2;
    let shown: SourceLocation | undefined;
    code.forEach((instruction, address) => {
      this.address = address;
      for (const symbol of this.symbolsStarting.get(address) ?? []) addTo(this.symbolsStarted, symbol.register, symbol);
      if (entries[address] || address === 0) {
        lines.push({ kind: "blank", text: "" });
        const unbound = entries[address] ? `Routine @${address}` : "; Outside every routine";
        const headings = this.bindingsAt.get(address)?.map((binding) => describeBinding(program, binding));
        for (const text of headings ?? [unbound]) lines.push({ kind: "routine", text, address });
        shown = undefined;
      }
      const location = sourceLocation(program, address);
      if (location && (location.line !== shown?.line || location.sourceId !== shown.sourceId)) {
        lines.push({ kind: "source", text: `${" ".repeat(width)}  ; ${this.source(location)}`, address });
      }
      shown = location;
      const text = `${String(address).padStart(width)}  ${this.instruction(instruction)}`;
      lines.push({ kind: "instruction", text, address });
    });
    return lines;
  }

  private source(location: SourceLocation): string {
    const place = `${shorten(location.name, TEXT_LIMIT)}:${location.line}:${location.column}`;
    const line = sourceLine(this.program, location, TEXT_LIMIT);
    return printable(line ? `${place}  ${line}` : place).replace(/[\t\n]/g, " ");
  }

  private instruction(instruction: Instruction): string {
    const { name, class: opcodeClass } = opcodeInfo(instruction.opcode)!;
    const operands = operandsOf(instruction).map((operand) => this.operand(instruction, operand));
    const flags = instruction.unitAndFlags & FLAG_BITS;
    const unit = instruction.unitAndFlags & UNIT_BITS;
    const modifiers: string[] = FLAG_NAMES[opcodeClass]?.filter((flag) => flags & Flag[flag]) ?? [];
    if (opcodeClass === "IC" && flags !== IteratorMode.Normal) modifiers.push(nameIn(IteratorMode, flags)!);
    if (opcodeClass === "U" && unit !== Unit.None) modifiers.push(nameIn(Unit, unit)!);
    const text = operands.length > 0 ? `${name.padEnd(20)} ${operands.join(", ")}` : name;
    return modifiers.length > 0 ? `${text}  {${modifiers.join(", ")}}` : text;
  }

  private operand(instruction: Instruction, { kind, word }: Operand): string {
    const { strings, lists } = this.program;
    const value = instruction[word];
    const name = (index: number): string => shorten(strings[index]!, NAME_LIMIT);
    switch (kind) {
      case "dst":
      case "r":
        return this.register(value);
      case "dsts":
      case "regs":
      case "srcs":
        return `[${joinSome(lists[value]!, (register) => this.register(register))}]`;
      case "addr": {
        const callee = instruction.opcode === Opcode.Call ? this.bindingsAt.get(value)?.[0] : undefined;
        return callee ? `@${value} ${this.signature(callee)}` : `@${value}`;
      }
      case "str":
        return quote(strings[value]!, TEXT_LIMIT);
      case "tag":
        return `#${name(value)}`;
      case "type":
        return name(value);
      case "keys":
      case "labels":
      case "shape":
        return `[${joinSome(lists[value]!, name)}]`;
      case "out":
      case "ext":
      case "rec":
      case "xtype":
        return this.signature(this.bindingsById.get((REFERENCES[kind] << 16) | value)!);
      case "tkind":
      case "skind":
      case "pkind":
        return nameIn(ENUMERATIONS[kind], value)!;
      case "i16":
        return String(signed16(value));
      case "u16":
        return String(value);
      case "i64":
        return String(payloadInteger(instruction));
      case "f64":
        return showFloat(instruction);
    }
  }

  private register(register: number): string {
    const started = this.symbolsStarted.get(register) ?? [];
    for (let symbol = started.at(-1); symbol; started.pop(), symbol = started.at(-1)) {
      if (this.address >= symbol.codeStart + symbol.codeLength) continue;
      return `r${register}:${shorten(this.program.debugSymbols!.names[symbol.name]!, NAME_LIMIT)}`;
    }
    return `r${register}`;
  }
}

/** The shortest text that tells the value from every other, and from an integer. */
function showFloat(instruction: Instruction): string {
  const value = payloadFloat(instruction);
  if (Number.isNaN(value)) {
    const bits = payloadBits(instruction);
    return bits === QUIET_NAN ? "NaN" : `NaN(0x${bits.toString(16).toUpperCase()})`;
  }
  const text = Object.is(value, -0) ? "-0" : String(value);
  return /^-?\d+$/.test(text) ? `${text}.0` : text;
}
