import { type DebugInfo, locate, scopeAt } from "../format/debug-info.js";
import { UsageError } from "../runtime/errors.js";
import type { Expression, Language } from "./language.js";

/** Where a breakpoint on a line came to rest. */
export interface Breakpoint {
  readonly line: number;
  /** Of the line's first instruction. */
  readonly address: number;
}

/** A breakpoint with a `condition` stops the program only when that expression is true. */
export type LineRequest = number | { readonly line: number; readonly condition?: string | undefined };
export type AddressRequest = number | { readonly address: number; readonly condition?: string | undefined };

/** The bits of `Breakpoints.marks`. */
export const enum Mark {
  Line = 1,
  Address = 2,
  /** The source asks for a pause. */
  Written = 4,
}

/** The condition of each breakpoint at one place. A breakpoint that has none is there as `undefined`. */
export type Conditions = readonly (Expression | undefined)[];

/** The breakpoints of one program, as marks on its code. */
export class Breakpoints {
  /** By address. A line's mark covers all of its rows that can have a breakpoint, since a jump may enter anywhere. */
  readonly marks: Uint8Array;
  private readonly byFileAndLine = new Map<string, Map<number, Conditions>>();
  private byAddress = new Map<number, Conditions>();

  /** `hiddenEntries` are the addresses of the functions in which the program never stops at a line. */
  constructor(
    private readonly codeLength: number,
    private readonly info: DebugInfo | undefined,
    private readonly language: Language,
    private readonly hiddenEntries: ReadonlySet<number>,
    written: readonly number[] = [],
  ) {
    this.marks = new Uint8Array(codeLength + 1);
    for (const address of written) this.marks[address] = Mark.Written;
  }

  setLines(file: string, requests: readonly LineRequest[]): (Breakpoint | undefined)[] {
    const { info, marks } = this;
    const lines = requests.map((request) => (typeof request === "object" ? request?.line : request));
    if (!lines.every(Number.isInteger)) throw new UsageError("A breakpoint's line must be an integer");
    const conditions = requests.map((request) => this.conditionOf(request));
    if (info === undefined) return lines.map(() => undefined);
    const { address, line } = info.rows;
    const rows = this.rowsOf(info, file);
    const placed = lines.map((wanted) => {
      let best = -1;
      for (const row of rows) if (line[row]! >= wanted && (best < 0 || line[row]! < line[best]!)) best = row;
      return best < 0 ? undefined : { line: line[best]!, address: address[best]! };
    });
    const marked = byPlace(
      placed.map((breakpoint) => breakpoint?.line),
      conditions,
    );
    this.byFileAndLine.set(file, marked);
    for (const row of rows) {
      const mark = marked.has(line[row]!) ? Mark.Line : 0;
      const end = Math.min(address[row + 1] ?? this.codeLength, this.codeLength);
      for (let at = address[row]!; at < end; at++) marks[at] = (marks[at]! & ~Mark.Line) | mark;
    }
    return placed;
  }

  setAddresses(requests: readonly AddressRequest[]): boolean[] {
    const conditions = requests.map((request) => this.conditionOf(request));
    const addresses = requests
      .map((request) => (typeof request === "object" ? request?.address : request))
      .map((address) => (Number.isInteger(address) && address >= 0 && address < this.codeLength ? address : undefined));
    for (const address of this.byAddress.keys()) this.marks[address]! &= ~Mark.Address;
    this.byAddress = byPlace(addresses, conditions);
    for (const address of this.byAddress.keys()) this.marks[address]! |= Mark.Address;
    return addresses.map((address) => address !== undefined);
  }

  /** Of the breakpoints at `address` whose kinds are among the bits of `reached`. */
  conditionsAt(address: number, reached: number): Conditions {
    if (reached & Mark.Written) return [undefined];
    const position = reached & Mark.Line ? locate(this.info!, address) : undefined;
    const ofLine = position && this.byFileAndLine.get(position.file)?.get(position.line);
    return [...(ofLine ?? []), ...(this.byAddress.get(address) ?? [])];
  }

  private conditionOf(request: LineRequest | AddressRequest): Expression | undefined {
    const condition = typeof request === "object" ? (request?.condition ?? "") : "";
    if (typeof condition !== "string") throw new UsageError("A breakpoint's condition must be a string");
    return condition.trim() === "" ? undefined : this.language.parse(condition);
  }

  /** The rows of a file that can have a breakpoint. */
  private rowsOf(info: DebugInfo, file: string): number[] {
    const { address, line, statement } = info.rows;
    const rows: number[] = [];
    for (let row = 0; row < line.length; row++) {
      if (!line[row] || statement?.[row] === 0 || info.files[info.rows.file[row]!] !== file) continue;
      if (!this.hiddenEntries.has(scopeAt(info, address[row]!)?.start ?? -1)) rows.push(row);
    }
    return rows;
  }
}

/** Groups conditions by their lines or addresses, leaving out those that have none. */
function byPlace(places: readonly (number | undefined)[], conditions: Conditions): Map<number, Conditions> {
  const groups = new Map<number, Conditions>();
  for (const [i, place] of places.entries()) {
    if (place !== undefined) groups.set(place, [...(groups.get(place) ?? []), conditions[i]]);
  }
  return groups;
}
