import { encodeUtf8 } from "../bytes/text.js";
import { type NativeFunction, native, type PluginContext } from "../vm/index.js";
import { pay, reserve } from "./costs.js";
import { countLines, decodeText, NEWLINE } from "./decode.js";
import type { Eventually, InputSource } from "./options.js";

/** What a snapshot stores: the bytes and the lines read, and what a source has given beyond them. */
export type SavedInput = [position: number, lines: number, unread: Uint8Array];

const RETURN = 13;

export function bytesOf(input: string | Uint8Array): Uint8Array {
  return typeof input === "string" ? encodeUtf8(input) : input;
}

/** One VM's standard input. Results and fuel do not depend on how the source cuts it into pieces. */
export class InputReader {
  /** The unread bytes are those from `start` to `end`. */
  private buffer: Uint8Array;
  private start = 0;
  private end: number;
  private position = 0;
  private lines = 0;
  private readonly source: InputSource | undefined;
  private ended: boolean;

  constructor(
    private readonly vm: PluginContext,
    input: Uint8Array | InputSource,
  ) {
    this.source = typeof input === "function" ? input : undefined;
    this.buffer = typeof input === "function" ? new Uint8Array() : input;
    this.end = this.buffer.length;
    this.ended = this.source === undefined;
  }

  save(): SavedInput {
    return [this.position, this.lines, this.source ? this.buffer.subarray(this.start, this.end) : new Uint8Array()];
  }

  restore([position, lines, unread]: SavedInput): void {
    this.position = position;
    this.lines = lines;
    if (this.source) this.append(unread);
    else this.start = Math.min(position, this.end);
  }

  line(): Eventually<string | null> {
    let length = 0;
    const hasLine = (): boolean => {
      const { buffer, start, end } = this;
      let i = start + length;
      while (i < end && buffer[i] !== NEWLINE) i++;
      length = i - start;
      return i < end;
    };
    return this.once(hasLine, () => {
      if (this.unread === 0) return null;
      if (length === this.unread) return this.text(length, 0) || null;
      const ending = length > 0 && this.buffer[this.start + length - 1] === RETURN ? 2 : 1;
      return this.text(length + 1 - ending, ending);
    });
  }

  all(): Eventually<string> {
    return this.once(
      () => false,
      () => this.text(this.unread, 0),
    );
  }

  bytes(count: number): Eventually<Uint8Array> {
    return this.once(
      () => this.unread >= count,
      () => {
        const length = Math.min(count, this.unread);
        reserve(this.vm, length);
        pay(this.vm, length);
        const bytes = this.buffer.subarray(this.start, this.start + length);
        this.consume(length, countLines(bytes));
        return bytes;
      },
    );
  }

  private get unread(): number {
    return this.end - this.start;
  }

  /** Takes text and a line ending. It is taken even if it is not UTF-8, so that a program can go on after it. */
  private text(length: number, ending: number): string {
    const bytes = this.buffer.subarray(this.start, this.start + length);
    const origin = { name: "standard input", line: this.lines + 1, atStart: this.position === 0 };
    this.consume(length + ending, ending > 0 ? 1 : 0);
    return decodeText(this.vm, bytes, origin);
  }

  private consume(length: number, lines: number): void {
    this.start += length;
    this.position += length;
    this.lines += lines;
    if (this.source === undefined || this.start < this.end) return;
    this.buffer = new Uint8Array();
    this.start = 0;
    this.end = 0;
  }

  /** Reads until there is enough or the input ends, and then calls `take`. */
  private once<T>(enough: () => boolean, take: () => T): Eventually<T> {
    while (!enough() && !this.ended) {
      const piece = this.source!();
      if (piece instanceof Promise) return this.onceLater(piece, enough, take);
      this.accept(piece);
    }
    return take();
  }

  private async onceLater<T>(first: ReturnType<InputSource>, enough: () => boolean, take: () => T): Promise<T> {
    this.accept(await first);
    while (!enough() && !this.ended) this.accept(await this.source!());
    return take();
  }

  private accept(piece: Uint8Array | string | null | undefined): void {
    if (piece === null || piece === undefined) this.ended = true;
    else {
      reserve(this.vm, this.unread + piece.length);
      this.append(bytesOf(piece));
    }
  }

  private append(piece: Uint8Array): void {
    if (this.end + piece.length > this.buffer.length) {
      const { unread } = this;
      const larger = new Uint8Array(unread * 2 + piece.length);
      larger.set(this.buffer.subarray(this.start, this.end));
      this.buffer = larger;
      this.start = 0;
      this.end = unread;
    }
    this.buffer.set(piece, this.end);
    this.end += piece.length;
  }
}

export function inputFunctions(readerOf: (vm: PluginContext) => InputReader): Record<string, NativeFunction> {
  return {
    read_line: native([], (vm) => readerOf(vm).line()),
    read_all: native([], (vm) => readerOf(vm).all()),
    read_bytes: native(["index"], (vm, count) => readerOf(vm).bytes(count)),
  };
}
