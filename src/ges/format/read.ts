import { type Bytes, viewOf } from "../../bytes/view.js";
import {
  decodeBindings,
  decodeBuildMetadata,
  decodeCode,
  decodeDebugSymbols,
  decodeLists,
  decodeMetadata,
  decodeSourceArchive,
  decodeSourceMap,
  decodeStrings,
} from "./decode.js";
import { GesbError } from "./errors.js";
import { payloadOf, readFraming, type SectionHeader } from "./framing.js";
import type { OpaqueSection, Program } from "./model.js";
import { type ReadOptions, resolveOptions } from "./options.js";
import { SectionReader } from "./section-reader.js";
import { isDecodable, SectionType } from "./sections.js";
import { acceptProgram } from "./validate/index.js";

/** Decodes and validates a file. Throws a `GesbError` for its first fault. The result shares no memory with `input`. */
export function readProgram(input: Bytes, options: ReadOptions = {}): Program {
  const bytes = viewOf(input, "readProgram takes the bytes of a file");
  const { retention, limits } = resolveOptions(options);
  const headers = readFraming(bytes, limits, retention === "PreserveAll");
  const open = (type: number): SectionReader | undefined => {
    const header = headers.find((header) => header.type === type && isDecodable(header));
    return header && new SectionReader(bytes, header);
  };
  const required = (section: number): SectionReader => {
    const reader = open(section);
    if (!reader) throw new GesbError("MissingRequiredSection", "The file lacks a required section", { section });
    return reader;
  };
  const optional = (type: number, decode: (reader: SectionReader) => Partial<Program>): Partial<Program> => {
    const reader = retention === "RuntimeOnly" ? undefined : open(type);
    return reader ? decode(reader) : {};
  };

  // The order of these steps decides which of several faults is reported, and is the same in every implementation.
  const metadata = required(SectionType.ProgramMetadata);
  const strings = decodeStrings(required(SectionType.StringConstants), limits.strings);
  const lists = decodeLists(required(SectionType.IndexLists), limits.lists);
  const encodedSources: Uint8Array[] = [];
  const program: Program = {
    ...decodeMetadata(metadata, strings),
    strings,
    lists,
    bindings: decodeBindings(required(SectionType.Bindings), limits.bindings, lists),
    code: decodeCode(required(SectionType.Code), limits.instructions),
    ...optional(SectionType.DebugSymbols, (reader) => ({ debugSymbols: decodeDebugSymbols(reader) })),
    ...optional(SectionType.SourceMap, (reader) => ({ sourceMap: decodeSourceMap(reader) })),
    ...optional(SectionType.SourceArchive, (reader) => ({
      sourceArchive: decodeSourceArchive(reader, limits.sourceArchiveBytes, encodedSources),
    })),
    ...optional(SectionType.BuildMetadata, (reader) => ({ buildMetadata: decodeBuildMetadata(reader) })),
    opaqueSections: Object.freeze(retention === "PreserveAll" ? copyOpaqueSections(bytes, headers) : []),
  };
  return acceptProgram(Object.freeze(program), encodedSources);
}

function copyOpaqueSections(bytes: Uint8Array, headers: SectionHeader[]): OpaqueSection[] {
  return headers
    .filter((header) => !isDecodable(header))
    .map((header, ordinal) => {
      const { type, flags, version } = header;
      return Object.freeze({ type, flags, version, ordinal, payload: payloadOf(bytes, header).slice() });
    });
}
