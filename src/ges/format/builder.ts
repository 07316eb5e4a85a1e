import { counted, encodeUtf8 } from "../../bytes/text.js";
import { anonymousName } from "./anonymous.js";
import { BINDING_KINDS, type BindingKindName, handlerMaxima, idScope, isHandler } from "./binding-kinds.js";
import { Label, type OperandValue, storeOperand } from "./builder-operands.js";
import { Interner } from "./collections.js";
import { GesbError } from "./errors.js";
import {
  type ArchivedSource,
  type Binding,
  BindingKind,
  type BuildMetadata,
  type DebugSymbol,
  type IndexList,
  type Instruction,
  MAX_ENTRIES,
  type MappedSource,
  NONE,
  type OpaqueSection,
  type Program,
  type SourceMapping,
  SymbolKind,
} from "./model.js";
import { FLAG_BITS, Opcode, type OpcodeName, operandsOf, UNIT_BITS } from "./opcodes.js";
import { SECTION_VERSION, SectionType } from "./sections.js";
import { BOM, hashOf, lineStartsOf } from "./source-text.js";
import { checkFields } from "./validate/fields.js";
import { analyse, markValid } from "./validate/index.js";
import { failAt, failInCode } from "./validate/tables.js";

export interface BuilderOptions {
  readonly programVersion?: bigint;
  readonly buildMetadata?: BuildMetadata;
  /** Whether the texts given to `source` are mapped. They are by default. */
  readonly mapSources?: boolean;
  /** Whether the texts given to `source` are archived. They are by default. */
  readonly archiveSources?: boolean;
}

export interface BindingOptions {
  readonly requiredTags?: readonly string[];
  readonly excludedTags?: readonly string[];
  /** Where its code starts. By default that is the next instruction to be emitted. */
  readonly entry?: Label;
}

export interface EmitOptions {
  /** A `Unit`. */
  readonly unit?: number;
  /** Values of `Flag` joined by `|`, or an `IteratorMode`. */
  readonly flags?: number;
  /** The range of a source, in UTF-8 bytes, that the instruction comes from. */
  readonly source?: Pick<SourceMapping, "sourceId" | "byteOffset" | "byteLength">;
}

const OPCODES = new Map(Object.entries(Opcode));

export function tooManyInstructions(): never {
  return failInCode(MAX_ENTRIES, "TooManyEntries", `A program holds at most ${MAX_ENTRIES} instructions`);
}

/** Distinct values in order of first use. */
class Pool<Value> {
  readonly values: Value[] = [];
  readonly ids = new Interner();

  constructor(
    private readonly section: number,
    private readonly noun: string,
  ) {}

  /** `id` is what `ids` gave for the value. */
  add(id: number, value: Value): number {
    if (id >= MAX_ENTRIES)
      failAt(this.section, undefined, "TooManyEntries", `A program holds at most 65535 ${this.noun}`);
    this.values[id] ??= value;
    return id;
  }
}

/** Puts a program together from names and values. It interns strings and lists, and derives ids and resource needs. */
export class ProgramBuilder {
  private readonly strings = new Pool<string>(SectionType.StringConstants, "strings");
  private readonly lists = new Pool<IndexList>(SectionType.IndexLists, "lists");
  private readonly symbolNames = new Pool<string>(SectionType.DebugSymbols, "symbol names");
  private readonly bindings: { binding: Binding; entry: Label | undefined }[] = [];
  private readonly nextIds = new Map<number, number>();
  private readonly code: Instruction[] = [];
  private readonly targets = new Map<number, Label>();
  private readonly symbols: DebugSymbol[] = [];
  private readonly sources: { mapped: MappedSource; archived: ArchivedSource }[] = [];
  private readonly mappings: SourceMapping[] = [];
  private readonly opaqueSections: OpaqueSection[] = [];

  /** Without a `moduleName`, the program is named after a hash of its code. */
  constructor(
    private readonly moduleName: string | undefined,
    private readonly options: BuilderOptions = {},
  ) {
    if (moduleName !== undefined) this.string(moduleName);
  }

  /** The address of the next instruction. */
  get address(): number {
    return this.code.length;
  }

  /** The index of a text in the string table. */
  string(text: string): number {
    return this.strings.add(this.strings.ids.text(text), text);
  }

  /** The index of a list in the list table. */
  list(elements: IndexList): number {
    const id = this.lists.ids.list(elements);
    return id < this.lists.values.length ? id : this.lists.add(id, Object.freeze([...elements]));
  }

  label(): Label {
    return new Label();
  }

  /** Puts a label, or a new one, at the next instruction. */
  place(label = new Label()): Label {
    if (label.address !== undefined) throw new RangeError(`The label is already placed, at ${label.address}`);
    label.address = this.address;
    return label;
  }

  /** Adds a binding and returns its id. */
  bind(
    kindName: BindingKindName,
    name: string,
    argumentNames: readonly string[] = [],
    options: BindingOptions = {},
  ): number {
    const kind = BindingKind[kindName];
    const rules =
      BINDING_KINDS.get(kind) ??
      failAt(SectionType.Bindings, this.bindings.length, "InvalidBindingKind", `${kindName} is not a kind of binding`);
    const names = (texts: readonly string[] = []): IndexList =>
      texts.length === 0 ? Object.freeze([]) : this.lists.values[this.list(texts.map((text) => this.string(text)))]!;
    const identity = { kind, name: this.string(name) };
    const id = this.nextIds.get(idScope(identity)) ?? 0;
    // A handler declares the most that it can until its needs are known.
    const needs = isHandler(identity) ? 0xffff : 0;
    const binding = {
      kind,
      id,
      name: identity.name,
      argumentNames: names(argumentNames),
      requiredTags: names(options.requiredTags),
      excludedTags: names(options.excludedTags),
      entryAddress: NONE,
      requiredRegisterCount: needs,
      requiredCallStackDepth: needs,
    };
    this.bindings.push({ binding, entry: options.entry ?? (rules.executable ? this.place() : undefined) });
    this.nextIds.set(idScope(identity), id + 1);
    return id;
  }

  /** Adds an instruction and returns its address. `operands` are in the order of their words, less those unused. */
  emit(name: OpcodeName, operands: readonly OperandValue[] = [], options: EmitOptions = {}): number {
    const { address } = this;
    const { unit = 0, flags = 0, source } = options;
    const opcode = OPCODES.get(name) ?? failInCode(address, "InvalidOpcode", `${name} is not an opcode`);
    if (address >= MAX_ENTRIES) tooManyInstructions();
    if ((unit & UNIT_BITS) !== unit) this.refuse(`The unit of ${name} must be a value of Unit, not ${unit}`);
    if ((flags & FLAG_BITS) !== flags) {
      this.refuse(`The flags of ${name} must be values of Flag or IteratorMode, not ${flags}`);
    }
    const instruction = { opcode, unitAndFlags: unit | flags, w0: 0, w1: 0, w2: 0, a: 0, b: 0, c: 0, d: 0 };
    let shapes = operandsOf(instruction);
    let target: Label | undefined;
    for (let index = 0; index < operands.length && index < shapes.length; index++) {
      const shape = shapes[index]!;
      const value = operands[index];
      if (shape.kind === "addr" && value instanceof Label) target = value;
      else {
        const wanted = storeOperand(instruction, shape, value, this);
        if (wanted) this.refuse(`Operand ${index + 1} of ${name} (${shape.kind}) must be ${wanted}`);
      }
      // A pattern's kind decides whether another operand follows.
      if (shape.kind === "pkind") shapes = operandsOf(instruction);
    }
    if (operands.length !== shapes.length) {
      const kinds = shapes.map(({ kind }) => kind).join(", ");
      this.refuse(`${name} takes ${counted(shapes.length, "operand")} [${kinds}], but was given ${operands.length}`);
    }
    this.code.push(Object.freeze(instruction));
    if (target) this.targets.set(address, target);
    if (source) this.map(address, source);
    return address;
  }

  /** Names a register from `codeStart` up to `codeEnd`, which by default is the next instruction. */
  symbol(
    kind: keyof typeof SymbolKind,
    name: string,
    register: number,
    codeStart: number,
    codeEnd = this.address,
  ): void {
    const index = this.symbolNames.add(this.symbolNames.ids.text(name), name);
    const codeLength = codeEnd - codeStart;
    this.symbols.push(Object.freeze({ kind: SymbolKind[kind], register, name: index, codeStart, codeLength }));
  }

  /** Adds a source and returns its id. A leading byte order mark is dropped, and offsets do not count it. */
  source(name: string, text: string): number {
    const id = this.sources.length;
    const content = text.startsWith(BOM) ? text.slice(1) : text;
    const bytes = encodeUtf8(content);
    const lineStarts = Object.freeze(lineStartsOf(bytes));
    this.sources.push({
      mapped: Object.freeze({ name, byteLength: bytes.length, sha256: hashOf(bytes), lineStarts }),
      archived: Object.freeze({ id, name, content }),
    });
    return id;
  }

  /** Adds an optional section of the application's own. Types 0x8000 to 0xFFFD are set aside for these. */
  opaqueSection(type: number, payload: Uint8Array, version = SECTION_VERSION): void {
    const ordinal = this.opaqueSections.length;
    this.opaqueSections.push(Object.freeze({ type, flags: 0, version, ordinal, payload: new Uint8Array(payload) }));
  }

  /** The program so far, validated and frozen. Each handler declares exactly what its code needs. */
  build(): Program {
    const core = this.runtimeSections();
    const optional = this.optionalSections();
    // Each instruction's fields were checked as it was emitted.
    checkFields({ ...core, ...optional, code: [] });
    const routines = analyse({ ...core, ...optional });
    const bindings = core.bindings.map((binding) => {
      if (!isHandler(binding)) return Object.freeze(binding);
      const { registers, depth } = routines.at(binding.entryAddress)!;
      return Object.freeze({ ...binding, requiredRegisterCount: registers, requiredCallStackDepth: depth });
    });
    return markValid(
      Object.freeze({ ...core, ...handlerMaxima(bindings), bindings: Object.freeze(bindings), ...optional }),
    );
  }

  private refuse(reason: string): never {
    return failInCode(this.address, "InvalidOperand", reason);
  }

  /** Extends the last mapping if it is of the same text and ends at `address`. */
  private map(address: number, { sourceId, byteOffset, byteLength }: NonNullable<EmitOptions["source"]>): void {
    const last = this.mappings.at(-1);
    const continues =
      last?.sourceId === sourceId &&
      last.byteOffset === byteOffset &&
      last.byteLength === byteLength &&
      last.codeStart + last.codeLength === address;
    const codeStart = continues ? this.mappings.pop()!.codeStart : address;
    const codeLength = address + 1 - codeStart;
    this.mappings.push(Object.freeze({ codeStart, codeLength, sourceId, byteOffset, byteLength }));
  }

  private runtimeSections(): Program {
    const bindings = this.bindings.map(({ binding, entry }, index) => {
      if (entry && entry.address === undefined) {
        failAt(SectionType.Bindings, index, "InvalidEntryAddress", "The label of the binding's entry was never placed");
      }
      return { ...binding, entryAddress: entry?.address ?? NONE };
    });
    const code = [...this.code];
    for (const [address, { address: w2 }] of this.targets) {
      if (w2 === undefined) {
        const name = code[address]!.opcode === Opcode.Call ? "InvalidCallAddress" : "InvalidJumpAddress";
        throw new GesbError(name, "The label was never placed", { section: SectionType.Code, entry: address });
      }
      code[address] = Object.freeze({ ...code[address]!, w2 });
    }
    const strings = [...this.strings.values];
    const lists = frozenCopy(this.lists.values);
    const moduleName = this.moduleName ?? anonymousName({ strings, lists, bindings, code });
    if (this.moduleName === undefined) strings.push(moduleName);
    return {
      moduleName,
      programVersion: this.options.programVersion ?? 0n,
      ...handlerMaxima(bindings),
      strings: Object.freeze(strings),
      lists,
      bindings,
      code: Object.freeze(code),
      opaqueSections: [],
    };
  }

  private optionalSections(): Partial<Program> {
    const { buildMetadata, mapSources = true, archiveSources = true } = this.options;
    const debugSymbols = { names: frozenCopy(this.symbolNames.values), symbols: frozenCopy(this.symbols) };
    const sources = Object.freeze(this.sources.map(({ mapped }) => mapped));
    const sourceMap = { sources, mappings: frozenCopy(this.mappings) };
    const sourceArchive = Object.freeze(this.sources.map(({ archived }) => archived));
    return {
      ...(this.symbols.length > 0 && { debugSymbols: Object.freeze(debugSymbols) }),
      ...(sources.length + this.mappings.length > 0 && mapSources && { sourceMap: Object.freeze(sourceMap) }),
      ...(sources.length > 0 && archiveSources && { sourceArchive }),
      ...(buildMetadata && { buildMetadata: Object.freeze({ ...buildMetadata }) }),
      opaqueSections: frozenCopy(this.opaqueSections),
    };
  }
}

function frozenCopy<Value>(values: readonly Value[]): readonly Value[] {
  return Object.freeze([...values]);
}
