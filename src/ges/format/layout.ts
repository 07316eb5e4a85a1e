import { type Bytes, viewOf } from "../../bytes/view.js";
import type { GesbError } from "./errors.js";
import { sectionHeaders } from "./framing.js";
import { isGesb, MAGIC } from "./magic.js";
import { DEFAULT_LIMITS } from "./options.js";
import { SectionReader } from "./section-reader.js";
import { isDecodable, SectionType, Size, sectionName } from "./sections.js";

export interface ByteRange {
  readonly offset: number;
  readonly size: number;
}

/** Where a section stands in a file. The range includes its 12-byte header. */
export interface SectionLayout extends ByteRange {
  readonly type: number;
  readonly name: string;
  readonly flags: number;
  readonly version: number;
  /** Whether its type, version or compression keeps it from being decoded. */
  readonly opaque: boolean;
}

/**
 * The sections of a file in their order there, after its 16-byte header. This never throws, so that a broken file can
 * be shown too: it lists the headers that it can follow, at most `limit`, and cuts the last section at the file's end.
 */
export function readLayout(input: Bytes, limit = DEFAULT_LIMITS.sections): SectionLayout[] {
  const bytes = viewOf(input, "readLayout takes the bytes of a file");
  const sections: SectionLayout[] = [];
  for (const header of isGesb(bytes) ? sectionHeaders(bytes) : []) {
    if (sections.length >= limit) break;
    const { offset, type, flags, version, payloadLength } = header;
    const size = Math.min(Size.sectionHeader + payloadLength, bytes.length - offset);
    sections.push({ offset, size, type, name: sectionName(type), flags, version, opaque: !isDecodable(header) });
  }
  return sections;
}

/**
 * The bytes to show for an error that reading `bytes` gave: the record at fault, or else the byte at the error's offset,
 * or else the whole section. A fault of the file as a whole, such as a missing section, has none.
 */
export function locateError(input: Bytes, error: GesbError): ByteRange | undefined {
  const bytes = viewOf(input, "locateError takes the bytes of a file");
  const { name, offset, entry } = error;
  if (name === "InvalidMagic") return { offset: 0, size: MAGIC.length };
  // A binding's bad list index is reported at the start of the payload, which is less exact than its record.
  if (offset !== undefined && name !== "InvalidListIndex")
    return { offset: Math.min(offset, bytes.length - 1), size: 1 };
  const type = name === "CyclicCallGraph" ? SectionType.Code : error.section;
  for (const header of sectionHeaders(bytes)) {
    if (header.type !== type) continue;
    if (entry === undefined) return { offset: header.offset, size: Size.sectionHeader + header.payloadLength };
    const record = locateRecord(new SectionReader(bytes, header), error, entry);
    return { offset: header.offset + Size.sectionHeader + record.offset, size: record.size };
  }
  return undefined;
}

/** Finds a record within a payload that is known to decode. */
function locateRecord(reader: SectionReader, { section, entryKind }: GesbError, entry: number): ByteRange {
  const skip = (elementSize: number): void => void reader.bytes(reader.u32() * elementSize);
  const skipSource = (): void => {
    if (section === SectionType.SourceArchive) reader.u32();
    skip(1);
    if (section === SectionType.SourceMap) reader.bytes(4 + Size.hash);
    skip(section === SectionType.SourceMap ? 4 : 1);
  };
  const repeat = (count: number, step: () => void): void => {
    for (let done = 0; done < count; done++) step();
  };
  if (entryKind === "source") {
    reader.u32();
    repeat(entry, skipSource);
    const { offset } = reader;
    skipSource();
    return { offset, size: reader.offset - offset };
  }
  if (entryKind === "symbol") repeat(reader.u32(), () => skip(1));
  if (entryKind === "mapping") repeat(reader.u32(), skipSource);
  const size = Size[entryKind as "binding" | "instruction" | "symbol" | "mapping"];
  // Control that runs off the end of the code is reported one past the last instruction.
  const index = Math.min(entry, reader.u32() - 1);
  return { offset: reader.offset + index * size, size };
}
