/** Reads, validates, writes, builds and lists `.gesb` files, the compiled form of Game Event Script. It does not run them. */
export { type BindingOptions, type BuilderOptions, type EmitOptions, ProgramBuilder } from "./builder.js";
export type { Label, OperandValue } from "./builder-operands.js";
export { type EntryKind, ErrorCode, type ErrorName, GesbError } from "./errors.js";
export { type ByteRange, locateError, readLayout, type SectionLayout } from "./layout.js";
export { bindingSignature, type ListingLine, listProgram } from "./listing.js";
export { isGesb } from "./magic.js";
export {
  type ArchivedSource,
  type Binding,
  BindingKind,
  type BuildMetadata,
  type DebugSymbol,
  type DebugSymbols,
  type IndexList,
  type Instruction,
  type MappedSource,
  NONE,
  type OpaqueSection,
  type Program,
  type SourceMap,
  type SourceMapping,
  SymbolKind,
} from "./model.js";
export {
  type Family,
  Flag,
  IteratorMode,
  Opcode,
  type OpcodeClass,
  type OpcodeInfo,
  type OpcodeName,
  type Operand,
  type OperandKind,
  opcodeInfo,
  operandsOf,
  PatternKind,
  SeriesKind,
  TypeKind,
  Unit,
} from "./opcodes.js";
export { DEFAULT_LIMITS, type ReadLimits, type ReadOptions, type Retention } from "./options.js";
export { payloadBits, payloadFloat, payloadInteger } from "./payload.js";
export { readProgram } from "./read.js";
export { RELEASE } from "./releases.js";
export { SectionType } from "./sections.js";
export { type SourceLocation, sourceLocation } from "./source-lookup.js";
export { validateProgram } from "./validate/index.js";
export { encodedSize, programsEqual, writeProgram, writeProgramInto } from "./write.js";
