/** The fields that snapshots are made of. docs/embedding/snapshot-format.md describes the format. */

import { ByteReader } from "../../bytes/reader.js";
import { decodeUtf8, encodeUtf8 } from "../../bytes/text.js";
import { ByteWriter } from "../../bytes/writer.js";
import type { Vm } from "../vm/vm.js";
import { SnapshotError } from "./errors.js";

/** The format that is written. Every earlier one is still read. */
export const FORMAT = 2;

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
  /** Only in a reload: a value that was made for the new VM beforehand. */
  Given,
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
  Direct,
}

/** Added to the tag of an object whose contents end with its attachment. */
export const HAS_ATTACHMENT = 128;

export const enum TaskState {
  Ready,
  Stopped,
  Exited,
}

/** The low two bits of a text's first field. Format 1 has only the first two, in one bit. */
const enum TextForm {
  Utf8,
  Repeated,
  /** For a text with a lone surrogate, which a script's strings may have. */
  Utf16,
}

/** Saving a direct object makes a String for each of its keys, which it does not hold while it is in the VM. */
const DIRECT_OBJECT_GROWTH = 8;

/** How many bytes the objects of a snapshot may count for. A restored VM is then measured against its real limit. */
export function sizeAllowance(vm: Vm): number {
  const { scheduler, plugins } = vm;
  const hasDirectTypes = [...plugins.nativeTypes.values()].some((type) => "create" in type);
  return scheduler.memoryLimit * (hasDirectTypes ? DIRECT_OBJECT_GROWTH : 1);
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

/** Longer texts are not looked up, since engines hash them by their length alone. */
const LONGEST_SHARED_TEXT = 4096;
const MAX_SHARED_TEXTS = 2 ** 16;
/** Few enough for their units to be the arguments of one call. */
const PIECE_BYTES = 8192;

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
      this.uint(earlier * 4 + TextForm.Repeated);
      return;
    }
    if (this.shared.size === MAX_SHARED_TEXTS) this.shared.clear();
    if (shareable) this.shared.set(text, this.textCount);
    this.textCount++;
    if (text.isWellFormed()) {
      const bytes = encodeUtf8(text);
      this.uint(bytes.length * 4 + TextForm.Utf8);
      this.bytes(bytes);
    } else {
      this.uint(text.length * 4 + TextForm.Utf16);
      for (let i = 0; i < text.length; i++) this.u16(text.charCodeAt(i));
    }
  }
}

export function damaged(what: string, offset: number): SnapshotError {
  return new SnapshotError("Damaged", `The snapshot is damaged: ${what} (at byte ${offset})`);
}

export class SnapshotReader extends ByteReader {
  format = FORMAT;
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

  /** An amount of fuel that has been used. */
  fuel(): number {
    const fuel = this.f64();
    this.check(Number.isSafeInteger(fuel) && fuel >= 0, "the fuel is invalid");
    return fuel;
  }

  /** `beforeDecoding` is told the least length that a new text can have. */
  text(beforeDecoding?: (length: number) => void): string {
    const field = this.uint();
    const forms = this.format === 1 ? 2 : 4;
    const form: TextForm = field % forms;
    const number = (field - form) / forms;
    if (form === TextForm.Repeated) {
      const earlier = this.texts[number];
      this.check(earlier !== undefined, "a text is missing");
      return earlier;
    }
    this.check(form <= TextForm.Utf16, "a text has an unknown form");
    const isUtf8 = form === TextForm.Utf8;
    const bytes = this.bytes(isUtf8 ? number : number * 2);
    beforeDecoding?.(isUtf8 ? Math.floor(number / 3) : number);
    const text = isUtf8 ? decodeUtf8(bytes) : decodeUnits(bytes);
    this.check(text !== undefined, "a text is not UTF-8");
    this.texts.push(text);
    return text;
  }
}

/** Decodes UTF-16 and keeps its lone surrogates, which `TextDecoder` would replace. */
function decodeUnits(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    const units: number[] = [];
    for (let i = start; i < Math.min(start + PIECE_BYTES, bytes.length); i += 2)
      units.push(bytes[i]! | (bytes[i + 1]! << 8));
    pieces.push(String.fromCharCode(...units));
  }
  return pieces.join("");
}
