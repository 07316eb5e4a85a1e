/** The value of an id or address that is absent. */
export const NONE = 0xffff;

/** The most strings, lists, bindings, instructions, symbols or sources that a program can hold. */
export const MAX_ENTRIES = 0xffff;

/** A whole `.gesb` program. Those from `readProgram` and `ProgramBuilder` are valid and deeply frozen. */
export interface Program {
  /** Also present in `strings`. */
  readonly moduleName: string;
  /** The application's own 64-bit version. Zero means unspecified. */
  readonly programVersion: bigint;
  /** The most registers that any handler declares. */
  readonly requiredRegisterCount: number;
  /** The greatest call depth that any handler declares. */
  readonly requiredCallStackDepth: number;
  readonly strings: readonly string[];
  /** Lists of string indexes or of registers, according to what refers to them. */
  readonly lists: readonly IndexList[];
  readonly bindings: readonly Binding[];
  /** An instruction's address is its index. */
  readonly code: readonly Instruction[];
  readonly debugSymbols?: DebugSymbols;
  readonly sourceMap?: SourceMap;
  readonly sourceArchive?: readonly ArchivedSource[];
  readonly buildMetadata?: BuildMetadata;
  readonly opaqueSections: readonly OpaqueSection[];
}

export type IndexList = readonly number[];

export const BindingKind = {
  MessageHandler: 0x10,
  MessageNameHandler: 0x11,
  Function: 0x12,
  Predicate: 0x13,
  ExtensionCall: 0x20,
  OutboundMessage: 0x21,
  Record: 0x30,
  ExternalType: 0x31,
} as const;

/** Something that the program defines or imports. Its name and the elements of its lists are string indexes. */
export interface Binding {
  /** A `BindingKind`. */
  readonly kind: number;
  /** What instructions refer to, or `NONE`. For a handler, its place among the overloads of its message. */
  readonly id: number;
  readonly name: number;
  readonly argumentNames: IndexList;
  readonly requiredTags: IndexList;
  readonly excludedTags: IndexList;
  /** `NONE` for an import. */
  readonly entryAddress: number;
  readonly requiredRegisterCount: number;
  readonly requiredCallStackDepth: number;
}

/** The 64-bit payload is kept as four 16-bit words, `a` the lowest, so that every bit pattern survives. */
export interface Instruction {
  readonly opcode: number;
  /** The unit in bits 0 to 4, and flags in bits 5 to 7. */
  readonly unitAndFlags: number;
  readonly w0: number;
  readonly w1: number;
  readonly w2: number;
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
}

export const SymbolKind = { Parameter: 1, Local: 2 } as const;

export interface DebugSymbols {
  readonly names: readonly string[];
  readonly symbols: readonly DebugSymbol[];
}

/** The name of a register over a range of code. */
export interface DebugSymbol {
  /** A `SymbolKind`. */
  readonly kind: number;
  readonly register: number;
  /** An index into `DebugSymbols.names`. */
  readonly name: number;
  readonly codeStart: number;
  readonly codeLength: number;
}

export interface SourceMap {
  /** A source's id is its index. */
  readonly sources: readonly MappedSource[];
  /** In order of address, without overlap. */
  readonly mappings: readonly SourceMapping[];
}

export interface MappedSource {
  readonly name: string;
  readonly byteLength: number;
  /** Of the UTF-8 text, as 64 lower-case hexadecimal digits. */
  readonly sha256: string;
  /** The byte offset at which each line starts. */
  readonly lineStarts: readonly number[];
}

/** Ties a range of code to a range of UTF-8 bytes in a source. */
export interface SourceMapping {
  readonly codeStart: number;
  readonly codeLength: number;
  readonly sourceId: number;
  readonly byteOffset: number;
  readonly byteLength: number;
}

export interface ArchivedSource {
  readonly id: number;
  readonly name: string;
  readonly content: string;
}

export interface BuildMetadata {
  readonly compilerId: string;
  readonly compilerVersion: string;
}

/** An optional section that is carried along unread. */
export interface OpaqueSection {
  readonly type: number;
  readonly flags: number;
  readonly version: number;
  /** Opaque sections are written in ascending order of this. */
  readonly ordinal: number;
  /** The program's own copy, and its one part that JavaScript cannot freeze. */
  readonly payload: Uint8Array;
}
