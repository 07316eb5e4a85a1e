import { encodeUtf8 } from "../../bytes/text.js";
import { isPromise } from "../runtime/host/realms.js";
import { type NativeFunction, native, type PluginContext } from "../vm/index.js";
import { pay, reserve } from "./costs.js";
import { countLines, decodeText, NEWLINE, RETURN } from "./decode.js";
import type { Eventually, InputSource } from "./options.js";
import { startsPair } from "./scalars.js";
import { ITEM_STEPS } from "./shared/results.js";

/** The work of making a Buffer, however short. */
const BUFFER_STEPS = 4 * ITEM_STEPS;

/** What a snapshot stores: the bytes and the lines read, and what a source has given beyond them. */
export type SavedInput = [position: number, lines: number, unread: Uint8Array, halfPair: number];

/** One VM's standard input. Results and fuel do not depend on how the source cuts it into pieces. */
export class InputReader {
  /** The unread bytes are those from `start` to `end`. */
  private buffer: Uint8Array;
  private start = 0;
  private end: number;
  /** How many of the unread bytes are known to hold no newline. */
  private searched = 0;
  /** The first half of a surrogate pair, if the last piece ended with one. */
  private halfPair = "";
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
    const unread = this.source ? this.buffer.subarray(this.start, this.end) : new Uint8Array();
    return [this.position, this.lines, unread, this.halfPair.charCodeAt(0) || 0];
  }

  restore([position, lines, unread, halfPair]: SavedInput): void {
    if (!Number.isInteger(position) || position < 0)
      throw new RangeError("the position in standard input is not valid");
    this.halfPair = startsPair(halfPair) ? String.fromCharCode(halfPair) : "";
    this.position = position;
    this.lines = lines;
    if (this.source) this.append(unread);
    else this.start = Math.min(position, this.end);
  }

  line(): Eventually<string | null> {
    return this.once(
      () => this.hasLine(),
      () => {
        const length = this.searched;
        if (length === this.unread) return this.text(length, 0) || null;
        const ending = length > 0 && this.buffer[this.start + length - 1] === RETURN ? 2 : 1;
        return this.text(length + 1 - ending, ending);
      },
    );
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
        pay(this.vm, BUFFER_STEPS + length);
        const bytes = this.buffer.subarray(this.start, this.start + length);
        this.consume(length, countLines(bytes));
        return bytes;
      },
    );
  }

  private get unread(): number {
    return this.end - this.start;
  }

  private hasLine(): boolean {
    const { buffer, start, end } = this;
    let i = start + this.searched;
    while (i < end && buffer[i] !== NEWLINE) i++;
    this.searched = i - start;
    return i < end;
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
    this.searched = 0;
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
      if (isPromise(piece)) return this.onceLater(piece, enough, take);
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
    if (piece === null || piece === undefined) {
      this.ended = true;
      return;
    }
    // The buffer grows by doubling.
    reserve(this.vm, 2 * (this.unread + piece.length));
    if (typeof piece !== "string") this.append(piece);
    else {
      const text = this.halfPair + piece;
      const whole = text.length - (startsPair(text.charCodeAt(text.length - 1)) ? 1 : 0);
      this.halfPair = text.slice(whole);
      this.append(encodeUtf8(text.slice(0, whole)));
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
