export type { SourcePosition } from "../../source/errors.js";
export { formatDiagnostics } from "../../source/report.js";
export {
  type BuildOptions,
  type FunctionOptions,
  type ModuleBuilder,
  ProgramBuilder,
  type ProgramOptions,
} from "../build/builder.js";
export type { Home } from "../build/code.js";
export { type CodeBuilder, type Label, type Literal, type Register, SELF, VOID } from "../build/code-builder.js";
export { decodeDebugInfo, encodeDebugInfo } from "../build/debug-file.js";
export { AssemblyError, type Diagnostic, type WarningCode } from "../build/diagnostics.js";
export type { Assembly } from "../build/linker.js";
export type { PluginInterface } from "../build/lint.js";
export {
  type DebugInfo,
  type GlobalName,
  locate,
  type PositionRows,
  type RegisterName,
  type Scope,
  type SharedGlobalName,
} from "../format/debug-info.js";
export { type Executable, readExecutable, writeExecutable } from "../format/executable.js";
export { OPCODES, type Opcode } from "../format/opcodes.js";
export { type AssembleOptions, assemble, check } from "./assemble.js";
export { disassemble, disassembleLines, mainEntry } from "./disassemble.js";
export type { DisassembleOptions, ListingLine } from "./listing.js";
export { DIRECTIVES } from "./parser.js";
