/** A program's standard input, and how a resumed program finds its place in it. */
import { fstatSync } from "node:fs";
import type { Eventually } from "../../candle/std/options.js";
import { RuntimeError } from "../../candle/vm/index.js";
import { FileError } from "../../node/files.js";
import { readInput, stdout } from "../../node/stdio.js";
import { Refusal } from "../failure.js";
import type { Waits } from "./waits.js";

const PIECE_BYTES = 1 << 16;

/** How far a saved program had read. It includes what was read ahead, which the snapshot holds. */
export interface InputMark {
  /** The count of bytes taken from the stream. */
  taken: number;
  /** The CRC-32 of the bytes from `checkedFrom` to `taken`. */
  checksum: number;
  checkedFrom: number;
  ended: boolean;
  /** Identifies the pipe or the socket that was read. Empty for anything else. */
  pipe: string;
}

/** A program cannot catch this. */
function mismatch({ taken }: InputMark): Refusal {
  return new Refusal(
    `The saved program had read ${taken} bytes of standard input, and this input does not start with them. ` +
      "Give it the same input again, or add --new-input if this is only what follows",
  );
}

export function crc32(bytes: Uint8Array, before = 0): number {
  return bytes.length === 0 ? before : (require("node:zlib") as typeof import("node:zlib")).crc32(bytes, before);
}

/**
 * A named pipe is left out, since each opening of it may carry the input from its start again; it has a time of birth.
 * So is a pipe on no device, as on macOS, whose number the next pipe may well get.
 */
function pipeIdentity(): string {
  const stats = fstatSync(0);
  const isUnique = (stats.isFIFO() || stats.isSocket()) && stats.birthtimeMs === 0 && stats.dev !== 0;
  return isUnique ? `${stats.dev}:${stats.ino}` : "";
}

export class ProgramInput {
  private mark: InputMark = { taken: 0, checksum: 0, checkedFrom: 0, ended: false, pipe: "" };
  /** Of a saved program, while the input is being passed over to reach it. */
  private target: InputMark | undefined;
  /** Set once a resumed program reads a file by position. */
  private isPositioned = false;
  private piece: Uint8Array | undefined;

  /** Without `isSaved`, no checksum is kept. */
  constructor(
    private readonly waits: Waits,
    private readonly isSaved: boolean,
  ) {}

  /** The next piece, which the one after it overwrites, or null at the end. */
  readonly next = (): Eventually<Uint8Array | null> => {
    // A prompt must be seen before it is answered.
    stdout.flush();
    const piece = this.attempt();
    return piece === undefined ? this.later() : piece;
  };

  save(): InputMark {
    return this.target ?? { ...this.mark, pipe: pipeIdentity() };
  }

  /**
   * Goes on from `saved`. A terminal, or the very pipe that was being read, has moved on by itself. Anything else must
   * give the same input again: a file is checked now, and a pipe when the program first needs more of it.
   */
  resume(saved: InputMark): void {
    if (saved.taken === 0 || (require("node:tty") as typeof import("node:tty")).isatty(0)) return;
    if (saved.ended || (saved.pipe !== "" && saved.pipe === pipeIdentity())) {
      this.mark = saved;
      return;
    }
    if (!fstatSync(0).isFile()) this.startTowards(saved);
    // The file may be open at its start, or be left where the saved run stopped, or start after a header.
    else if (!this.passOverFile(saved, true) && !this.passOverFile(saved, false)) throw mismatch(saved);
  }

  private startTowards(saved: InputMark): void {
    this.target = saved;
    this.mark = { ...saved, taken: 0, checksum: 0 };
  }

  private passOverFile(saved: InputMark, isPositioned: boolean): boolean {
    this.isPositioned = isPositioned;
    this.startTowards(saved);
    return this.passOver() === true;
  }

  /** Reads up to the target, and tells whether the input was the same. Gives nothing if it has to wait. */
  private passOver(limit?: number): boolean | undefined {
    const { mark, target } = this;
    if (target === undefined) return true;
    while (mark.taken < target.taken) {
      const piece = this.read(Math.min(PIECE_BYTES, target.taken - mark.taken), limit);
      if (piece === undefined) return undefined;
      if (piece.length === 0) return false;
    }
    if (mark.checksum !== target.checksum) return false;
    this.target = undefined;
    return true;
  }

  private read(most: number, limit?: number): Uint8Array | undefined {
    const { mark } = this;
    this.piece ??= new Uint8Array(PIECE_BYTES);
    const length = readInput(this.piece.subarray(0, most), this.isPositioned ? mark.taken : null, limit);
    if (length === undefined) return undefined;
    const piece = this.piece.subarray(0, length);
    if (this.isSaved || this.target) {
      mark.checksum = crc32(piece.subarray(Math.max(0, mark.checkedFrom - mark.taken)), mark.checksum);
    }
    mark.taken += length;
    return piece;
  }

  /** Gives nothing if the input is not ready by the time `limit`. */
  private attempt(limit?: number): Uint8Array | null | undefined {
    if (this.mark.ended) return null;
    try {
      const isSame = this.passOver(limit);
      if (isSame === false) throw mismatch(this.target!);
      const piece = isSame && this.read(PIECE_BYTES, limit);
      this.mark.ended = piece?.length === 0;
      return this.mark.ended ? null : piece;
    } catch (error) {
      throw error instanceof FileError ? new RuntimeError("Os", error.message) : error;
    }
  }

  private async later(): Promise<Uint8Array | null> {
    this.waits.forInput = true;
    const piece = await this.waits.poll(() => {
      stdout.flush(0);
      return this.attempt(0);
    });
    // The run has stopped, and the program must not take that for the end of its input.
    if (piece === undefined) return new Promise(() => {});
    this.waits.forInput = false;
    return piece;
  }
}
