import { ByteReader } from "../../bytes/reader.js";
import { counted, decodeUtf8 } from "../../bytes/text.js";
import { type EntryKind, type ErrorName, GesbError } from "./errors.js";
import { payloadOf, type SectionHeader } from "./framing.js";
import { MAX_ENTRIES } from "./model.js";
import { MAX_LENGTH, Size } from "./sections.js";

/** Reads one section's payload. Offsets are relative to the payload, and errors give them as file offsets. */
export class SectionReader extends ByteReader {
  constructor(
    file: Uint8Array,
    private readonly header: SectionHeader,
  ) {
    super(payloadOf(file, header), (at) => this.fail("TruncatedSectionPayload", "The payload ends too early", at));
  }

  fail(name: ErrorName, reason: string, at: number, entry?: number, entryKind?: EntryKind): never {
    const offset = this.header.offset + Size.sectionHeader + at;
    throw new GesbError(name, reason, { offset, section: this.header.type, entry, entryKind });
  }

  /** A number of entries of a table. */
  count(noun: string, limit = MAX_ENTRIES): number {
    return this.boundedCount(noun, Math.min(limit, MAX_ENTRIES));
  }

  /** A number of things that no 16-bit index refers to. */
  boundedCount(noun: string, limit = MAX_LENGTH): number {
    const count = this.u32();
    if (count > limit) {
      this.fail("TooManyEntries", `${counted(count, noun)} pass the limit of ${limit}`, this.offset - 4);
    }
    return count;
  }

  length(): number {
    const length = this.u32();
    if (length > MAX_LENGTH) this.fail("SectionTooLarge", `The length ${length} passes 2^31 - 1`, this.offset - 4);
    return length;
  }

  /** Checks that `size` more bytes are there, before anything is allocated for them. */
  need(size: number, entry: number, entryKind?: EntryKind): void {
    if (size <= this.remaining) return;
    const reason = `The entry needs ${counted(size, "more byte")}, but the payload has ${this.remaining}`;
    this.fail("TruncatedSectionPayload", reason, this.offset, entry, entryKind);
  }

  text(length: number, entry: number, entryKind?: EntryKind): string {
    this.need(length, entry, entryKind);
    const start = this.offset;
    return decodeUtf8(this.bytes(length)) ?? this.fail("InvalidUtf8", "The text is not UTF-8", start, entry, entryKind);
  }

  string(entry: number, entryKind?: EntryKind): string {
    return this.text(this.length(), entry, entryKind);
  }

  /** Reads a reserved field, which must be zero. */
  reserved(width: 1 | 2, entry?: number): void {
    const value = width === 1 ? this.u8() : this.u16();
    if (value === 0) return;
    this.fail("InvalidSectionReserved", `A reserved field is ${value}, not 0`, this.offset - width, entry);
  }

  /** Reads `count` entries into a frozen array. */
  entries<Entry>(count: number, read: (entry: number) => Entry): readonly Entry[] {
    const entries = new Array<Entry>(count);
    for (let entry = 0; entry < count; entry++) entries[entry] = read(entry);
    return Object.freeze(entries);
  }

  /** Reads and freezes `count` records of one size, which must fill the rest of the payload. */
  records<Entry>(count: number, size: number, read: (entry: number) => Entry): readonly Entry[] {
    if (this.remaining !== count * size) {
      const reason = `${counted(count, "record")} of ${size} bytes should follow, but ${this.remaining} bytes do`;
      this.fail("InvalidPayloadLength", reason, this.offset);
    }
    return this.entries(count, (entry) => Object.freeze(read(entry)));
  }

  /** Returns `content`, once it is seen to have taken the whole payload. */
  end<Content>(content: Content): Content {
    if (this.remaining === 0) return content;
    this.fail("InvalidPayloadLength", `The payload has ${counted(this.remaining, "byte")} left over`, this.offset);
  }
}
