import { ByteReader } from "../../bytes/reader.js";
import { counted, hex } from "../../bytes/text.js";
import { type ErrorName, GesbError } from "./errors.js";
import { isGesb } from "./magic.js";
import type { ReadLimits } from "./options.js";
import {
  CODEC_FLAGS,
  FORMAT_VERSION,
  hasStrayFlags,
  isDecodable,
  isInvalidType,
  isKnownType,
  isRuntimeType,
  MAX_LENGTH,
  REQUIRED_FLAG,
  SECTION_VERSION,
  Size,
} from "./sections.js";

/** A section's header as it stands in the file. */
export interface SectionHeader {
  /** Where the header starts. */
  readonly offset: number;
  readonly type: number;
  readonly flags: number;
  readonly version: number;
  readonly reserved: number;
  readonly payloadLength: number;
}

export function payloadOf(bytes: Uint8Array, { offset, payloadLength }: SectionHeader): Uint8Array {
  return bytes.subarray(offset + Size.sectionHeader, offset + Size.sectionHeader + payloadLength);
}

/** Follows the chain of section headers without judging them, until no whole header is left. */
export function* sectionHeaders(bytes: Uint8Array): Generator<SectionHeader> {
  const reader = new ByteReader(bytes, () => new RangeError("A section header was read past the end of the file"));
  for (reader.offset = Size.fileHeader; reader.remaining >= Size.sectionHeader; ) {
    const header = {
      offset: reader.offset,
      type: reader.u16(),
      flags: reader.u16(),
      version: reader.u16(),
      reserved: reader.u16(),
      payloadLength: reader.u32(),
    };
    yield header;
    reader.offset += header.payloadLength;
  }
}

export function checkFileSize(size: number, limit: number): void {
  if (size > limit) throw new GesbError("FileTooLarge", `The file has ${size} bytes, and the limit is ${limit}`);
}

function checkFileHeader(bytes: Uint8Array): void {
  const tooShort = (): GesbError =>
    new GesbError("InvalidHeaderSize", `The file has ${counted(bytes.length, "byte")}, too few for a .gesb header`);
  if (bytes.length < Size.fileHeader) throw tooShort();
  if (!isGesb(bytes)) throw new GesbError("InvalidMagic", "This is not a .gesb file: it does not start with GESB");
  const reader = new ByteReader(bytes, tooShort);
  reader.offset = 4;
  const expect = (name: ErrorName, field: string, width: "u16" | "u32", expected: number, advice = ""): void => {
    const { offset } = reader;
    const found = reader[width]();
    if (found !== expected) throw new GesbError(name, `${field} is ${found}, not ${expected}${advice}`, { offset });
  };
  expect("UnsupportedFormatVersion", "The format version", "u16", FORMAT_VERSION, ", the only one that Wick reads");
  expect("InvalidHeaderFlags", "The header's reserved flags field", "u16", 0);
  expect("InvalidHeaderSize", "The header size", "u32", Size.fileHeader);
  expect("FileSizeMismatch", "The file size in the header", "u32", bytes.length, ": the file was cut or added to");
}

function checkSectionHeader(header: SectionHeader, fileSize: number, seen: Set<number>): void {
  const { offset, type, flags, version, reserved, payloadLength } = header;
  const fail = (name: ErrorName, field: number, reason: string): never => {
    throw new GesbError(name, reason, { offset: offset + field, section: type });
  };
  const required = (flags & REQUIRED_FLAG) !== 0;
  const room = Math.min(fileSize - offset - Size.sectionHeader, MAX_LENGTH);
  if (isInvalidType(type)) fail("InvalidSectionType", 0, "Section types 0x0000 and 0xFFFF are not allowed");
  if (hasStrayFlags(flags)) fail("InvalidSectionFlags", 2, `The flags 0x${hex(flags, 4)} include undefined bits`);
  if (reserved !== 0) fail("InvalidSectionReserved", 6, `The header's reserved field is ${reserved}, not 0`);
  if (payloadLength > room) {
    fail("TruncatedSectionPayload", 8, `The payload claims ${payloadLength} bytes, but there is room for ${room}`);
  }
  if (!isKnownType(type)) {
    if (required) fail("UnknownRequiredSection", 0, "The section is marked Required, but its type is unknown");
    return;
  }
  if (seen.has(type)) fail("DuplicateSection", 0, "The file has a second section of this type");
  seen.add(type);
  if (!isRuntimeType(type)) {
    if (required) fail("UnknownRequiredSection", 2, "An optional section must not be marked Required");
    return;
  }
  if (!required) fail("InvalidSectionFlags", 2, "A runtime section must be marked Required");
  if (version !== SECTION_VERSION) fail("UnsupportedSectionVersion", 4, `The section's version is ${version}, not 1`);
  if (flags & CODEC_FLAGS) fail("UnsupportedCompression", 2, "A runtime section must not be compressed");
}

/** Checks the file header and every section header, and returns the latter in file order. */
export function readFraming(bytes: Uint8Array, limits: ReadLimits, keepsOpaque: boolean): SectionHeader[] {
  checkFileSize(bytes.length, limits.fileBytes);
  checkFileHeader(bytes);
  const headers: SectionHeader[] = [];
  const seen = new Set<number>();
  const chain = sectionHeaders(bytes);
  let opaqueBytes = 0;
  for (let offset: number = Size.fileHeader; offset < bytes.length; ) {
    if (headers.length >= limits.sections) {
      throw new GesbError("TooManySections", `The file passes the limit of ${limits.sections} sections`, { offset });
    }
    const { done, value: header } = chain.next();
    if (done) throw new GesbError("TruncatedSectionHeader", "The file ends inside a section header", { offset });
    checkSectionHeader(header, bytes.length, seen);
    if (keepsOpaque && !isDecodable(header)) opaqueBytes += header.payloadLength;
    if (opaqueBytes > limits.opaqueBytes) {
      const reason = `Opaque sections pass the limit of ${limits.opaqueBytes} bytes; retain only known sections to skip them`;
      throw new GesbError("ReaderLimitExceeded", reason, { offset, section: header.type });
    }
    headers.push(header);
    offset += Size.sectionHeader + header.payloadLength;
  }
  return headers;
}
