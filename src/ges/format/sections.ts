import { hex } from "../../bytes/text.js";

export const SectionType = {
  ProgramMetadata: 0x01,
  StringConstants: 0x02,
  IndexLists: 0x03,
  Bindings: 0x04,
  Code: 0x10,
  DebugSymbols: 0x20,
  SourceMap: 0x21,
  SourceArchive: 0x22,
  BuildMetadata: 0x30,
} as const;

export const FORMAT_VERSION = 1;
export const SECTION_VERSION = 1;

/** Sizes in bytes of the fixed parts of a file. */
export const Size = {
  fileHeader: 16,
  sectionHeader: 12,
  metadata: 16,
  binding: 20,
  instruction: 16,
  symbol: 16,
  mapping: 20,
  hash: 32,
} as const;

/** The greatest length that a file or anything in it may declare. */
export const MAX_LENGTH = 0x7fffffff;

export const REQUIRED_FLAG = 0x0001;
export const CODEC_FLAGS = 0x00f0;

const NAMES = new Map<number, string>(Object.entries(SectionType).map(([name, type]) => [type, name]));

export function isInvalidType(type: number): boolean {
  return type === 0 || type === 0xffff;
}

export function hasStrayFlags(flags: number): boolean {
  return (flags & ~(REQUIRED_FLAG | CODEC_FLAGS)) !== 0;
}

export function isKnownType(type: number): boolean {
  return NAMES.has(type);
}

/** Whether this is one of the five sections that every program has. */
export function isRuntimeType(type: number): boolean {
  return isKnownType(type) && type <= SectionType.Code;
}

/** Whether a section's payload is in a form that is decoded, as opposed to one that is opaque. */
export function isDecodable({ type, flags, version }: { type: number; flags: number; version: number }): boolean {
  return isKnownType(type) && version === SECTION_VERSION && (flags & CODEC_FLAGS) === 0;
}

/** The key in `SectionType`, or for another type its range and number, such as `Private 0x8000`. */
export function sectionName(type: number): string {
  return NAMES.get(type) ?? `${rangeName(type)} 0x${hex(type, 4)}`;
}

function rangeName(type: number): string {
  if (isInvalidType(type)) return "Invalid";
  if (type === 0xfffe) return "NamedCustom";
  if (type >= 0x8000) return "Private";
  return type >= 0x40 && type <= 0x4f ? "Security" : "Unknown";
}
