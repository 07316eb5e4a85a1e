/** The fields that snapshots are made of. docs/embedding/snapshots.md describes the format. */
import { ByteReader } from "../../bytes/reader.js";
import { decodeUtf8, encodeUtf8 } from "../../bytes/text.js";
import { ByteWriter } from "../../bytes/writer.js";
import { SnapshotError } from "./errors.js";

/** The low two bits of a value. The rest say which one it is. */
export const enum ValueClass {
  Other,
  Integer,
  Char,
  Object,
}

export const enum Other {
  Null,
  False,
  True,
  ApiVersion,
  VmVersion,
  Number,
  Module,
  Function,
}

/** The first seven are what `ObjectType` gives. */
export const enum ObjectTag {
  Array,
  Map,
  String,
  Error,
  Buffer,
  Closure,
  Native,
  JoinedString,
  InternedString,
}

export const enum MainState {
  Ready,
  Paused,
  Exited,
}

/** Longer texts are not looked up, since engines hash them by their length alone. */
const LONGEST_SHARED_TEXT = 4096;
const MAX_SHARED_TEXTS = 2 ** 16;

export class SnapshotWriter extends ByteWriter {
  private readonly shared = new Map<string, number>();
  private textCount = 0;

  /** LEB128. */
  uint(value: number): void {
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.u8((rest & 127) | 128);
    this.u8(rest);
  }

  text(text: string): void {
    const shareable = text.length <= LONGEST_SHARED_TEXT;
    const earlier = shareable ? this.shared.get(text) : undefined;
    if (earlier !== undefined) {
      this.uint(earlier * 2 + 1);
      return;
    }
    if (this.shared.size === MAX_SHARED_TEXTS) this.shared.clear();
    if (shareable) this.shared.set(text, this.textCount);
    this.textCount++;
    const bytes = encodeUtf8(text);
    this.uint(bytes.length * 2);
    this.bytes(bytes);
  }
}

export function damaged(what: string, offset: number): SnapshotError {
  return new SnapshotError("Damaged", `The snapshot is damaged: ${what} (at byte ${offset})`);
}

export class SnapshotReader extends ByteReader {
  private readonly texts: string[] = [];

  constructor(data: Uint8Array) {
    super(data, (offset) => damaged("it ends too soon", offset));
  }

  check(sound: unknown, what: string): asserts sound {
    if (!sound) throw damaged(what, this.offset);
  }

  uint(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.u8();
      value += (byte & 127) * scale;
      this.check(scale <= 2 ** 49 && value <= Number.MAX_SAFE_INTEGER, "an integer is too large");
      if (byte < 128) return value;
    }
  }

  /** How many things follow, each of at least one byte. */
  count(most = Number.POSITIVE_INFINITY): number {
    const count = this.uint();
    this.check(count <= most && count <= this.remaining, "a count is too large");
    return count;
  }

  /** `beforeDecoding` is told the least length that a new text can have. */
  text(beforeDecoding?: (length: number) => void): string {
    const field = this.uint();
    if (field % 2 === 1) {
      const earlier = this.texts[(field - 1) / 2];
      this.check(earlier !== undefined, "a text is missing");
      return earlier;
    }
    const bytes = this.bytes(field / 2);
    beforeDecoding?.(Math.floor(bytes.length / 3));
    const text = decodeUtf8(bytes);
    this.check(text !== undefined, "a text is not UTF-8");
    this.texts.push(text);
    return text;
  }
}
