import { SectionType, sectionName } from "./sections.js";

/** The format's stable error codes, shared by all its implementations. */
export const ErrorCode = {
  InvalidMagic: 1,
  UnsupportedFormatVersion: 2,
  InvalidHeaderFlags: 3,
  InvalidHeaderSize: 4,
  FileSizeMismatch: 5,
  FileTooLarge: 6,
  TooManySections: 7,
  TruncatedSectionHeader: 8,
  TruncatedSectionPayload: 9,
  SectionTooLarge: 10,
  InvalidSectionType: 11,
  InvalidSectionFlags: 12,
  InvalidSectionReserved: 13,
  UnsupportedSectionVersion: 14,
  UnsupportedCompression: 15,
  MissingRequiredSection: 16,
  DuplicateSection: 17,
  UnknownRequiredSection: 18,
  InvalidPayloadLength: 19,
  InvalidUtf8: 20,
  TooManyEntries: 21,
  InvalidStringIndex: 22,
  InvalidListIndex: 23,
  InvalidBindingKind: 24,
  DuplicateBindingId: 25,
  InvalidEntryAddress: 26,
  InvalidOpcode: 27,
  InvalidOperand: 28,
  InvalidJumpAddress: 29,
  InvalidCallAddress: 30,
  CyclicCallGraph: 31,
  InvalidResourceMetadata: 32,
  InvalidDebugSymbol: 33,
  InvalidSourceMap: 34,
  InvalidSourceArchive: 35,
  SourceMetadataMismatch: 36,
  ReaderLimitExceeded: 37,
  InvalidProgram: 38,
} as const;

export type ErrorName = keyof typeof ErrorCode;

/** What an error's `entry` counts. */
export type EntryKind =
  "string" | "list" | "binding" | "instruction" | "symbol" | "source" | "mapping" | "opaque section";

export interface ErrorPlace {
  readonly offset?: number;
  readonly section?: number;
  readonly entry?: number;
  /** Needed only where it is not the section's usual kind of entry. */
  readonly entryKind?: EntryKind;
}

const USUAL_ENTRIES = new Map<number | undefined, EntryKind>([
  [SectionType.IndexLists, "list"],
  [SectionType.Bindings, "binding"],
  [SectionType.Code, "instruction"],
  [SectionType.DebugSymbols, "symbol"],
  [SectionType.SourceMap, "source"],
  [SectionType.SourceArchive, "source"],
]);

/** A file or program breaks a rule of the format. The message gives the cause and the place. */
export class GesbError extends Error {
  override readonly name: ErrorName;
  readonly code: number;
  /** The message without the place. */
  readonly reason: string;
  /** A byte position in the file. Only faults of framing and decoding have one; `locateError` finds the others. */
  readonly offset: number | undefined;
  /** The type of the section at fault. */
  readonly section: number | undefined;
  /** The index of the record at fault within its section. For code, this is the address. */
  readonly entry: number | undefined;
  readonly entryKind: EntryKind | undefined;

  constructor(name: ErrorName, reason: string, { offset, section, entry, entryKind }: ErrorPlace = {}) {
    const kind = entry === undefined ? undefined : (entryKind ?? USUAL_ENTRIES.get(section) ?? "string");
    const place = [
      section !== undefined && `${sectionName(section)} section`,
      kind !== undefined && `${kind} ${entry}`,
      offset !== undefined && `byte offset ${offset}`,
    ].filter(Boolean);
    super(place.length > 0 ? `${reason} (${place.join(", ")})` : reason);
    this.name = name;
    this.reason = reason;
    this.code = ErrorCode[name];
    this.offset = offset;
    this.section = section;
    this.entry = entry;
    this.entryKind = kind;
  }

  override toString(): string {
    return `${this.name} (code ${this.code}): ${this.message}`;
  }

  toJSON(): Pick<GesbError, "code" | "name" | "message" | "offset" | "section" | "entry"> {
    const { code, name, message, offset, section, entry } = this;
    return { code, name, message, offset, section, entry };
  }
}
