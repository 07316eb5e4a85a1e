export { type BuiltInPlugin, builtInPluginsFor } from "./built-in-plugins.js";
export { FILE_KINDS, type FileKind, type FileKindFacts, kindOfFile, kindOfName } from "./file-kinds.js";
