import type { DebugInfo } from "../format/debug-info.js";
import { UsageError } from "../runtime/errors.js";

/** Where a breakpoint on a line came to rest. */
export interface Breakpoint {
  readonly line: number;
  /** Of the line's first instruction. */
  readonly address: number;
}

export const enum Mark {
  Line = 1,
  Address = 2,
}

/** The breakpoints of one program, as marks on its code. */
export class Breakpoints {
  /** By address. A line's mark covers all of its code, since a jump may enter it anywhere. */
  readonly marks: Uint8Array;
  private addresses: readonly number[] = [];

  constructor(
    private readonly codeLength: number,
    private readonly info: DebugInfo | undefined,
  ) {
    this.marks = new Uint8Array(codeLength + 1);
  }

  setLines(file: string, lines: readonly number[]): (Breakpoint | undefined)[] {
    const { info, marks } = this;
    if (!lines.every(Number.isInteger)) throw new UsageError("A breakpoint's line must be an integer");
    if (info === undefined) return lines.map(() => undefined);
    const { address, line } = info.rows;
    const rows: number[] = [];
    for (let row = 0; row < line.length; row++) {
      if (line[row] && info.files[info.rows.file[row]!] === file) rows.push(row);
    }
    const placed = lines.map((wanted) => {
      let best = -1;
      for (const row of rows) if (line[row]! >= wanted && (best < 0 || line[row]! < line[best]!)) best = row;
      return best < 0 ? undefined : { line: line[best]!, address: address[best]! };
    });
    const marked = new Set(placed.map((breakpoint) => breakpoint?.line));
    for (const row of rows) {
      const mark = marked.has(line[row]) ? Mark.Line : 0;
      const end = Math.min(address[row + 1] ?? this.codeLength, this.codeLength);
      for (let at = address[row]!; at < end; at++) marks[at] = (marks[at]! & Mark.Address) | mark;
    }
    return placed;
  }

  setAddresses(addresses: readonly number[]): boolean[] {
    const inCode = (address: number): boolean => Number.isInteger(address) && address >= 0 && address < this.codeLength;
    for (const address of this.addresses) this.marks[address]! &= ~Mark.Address;
    this.addresses = addresses.filter(inCode);
    for (const address of this.addresses) this.marks[address]! |= Mark.Address;
    return addresses.map(inCode);
  }
}
