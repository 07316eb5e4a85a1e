/** Compiles Game Event Script to the programs that `wickvm/ges` runs and `wickvm/gesb` writes. */
export { check, compile } from "./compile.js";
export {
  type CompileCode,
  type CompileDiagnostic,
  CompileError,
  type CompilePhase,
  type SymbolKind,
} from "./faults.js";
export type {
  CompileOptions,
  DebugSection,
  ExternalMember,
  ExternalTypeShape,
  Sources,
  SourceText,
} from "./options.js";
export { BUILT_IN_TYPES, CONTEXTUAL_WORDS, KEYWORDS, SELECTORS } from "./syntax/words.js";
