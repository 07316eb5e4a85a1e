/** One set of breakpoints, shown as dots in both the source and the disassembly. */
import type { EditorView } from "@codemirror/view";
import { breakpointLines, setBreakpointLines } from "../editor/marks.js";
import { type CodeMap, NO_ADDRESS, NO_LINE } from "../languages/toolchain.js";

/** An instruction's address, and the source line that it came from or `NO_LINE`. */
type Instruction = readonly [address: number, line: number];

/** As they are stored. */
export interface SavedBreakpoints {
  readonly lines: readonly number[];
  readonly instructions: readonly Instruction[];
}

export const NO_BREAKPOINTS: SavedBreakpoints = { lines: [], instructions: [] };

/** Gives no breakpoints for text that is not a list of them. */
export function parseBreakpoints(json: string | undefined): SavedBreakpoints {
  try {
    const { lines, instructions } = JSON.parse(json ?? "") as SavedBreakpoints;
    const linesFit = lines.every((line) => Number.isInteger(line) && line > 0);
    const instructionsFit = instructions.every((pair) => pair.length === 2 && pair.every(Number.isInteger));
    return linesFit && instructionsFit ? { lines, instructions } : NO_BREAKPOINTS;
  } catch {
    return NO_BREAKPOINTS;
  }
}

/**
 * The dots in the source say which lines have a breakpoint, and the disassembly shows each on the line's first
 * instruction. The user can also pick other instructions there. A line with such picks pauses only at those.
 */
export class Breakpoints {
  private picked: readonly Instruction[] = [];
  /** Of the disassembly on show, if there is one. */
  private map: CodeMap | undefined;

  constructor(
    private readonly source: EditorView,
    private readonly disassembly: EditorView,
  ) {}

  get saved(): SavedBreakpoints {
    return { lines: breakpointLines(this.source), instructions: this.picked };
  }

  /** For the debugger. */
  get wanted(): { lines: number[]; addresses: number[] } {
    const narrowed = new Set(this.picked.map(([, line]) => line));
    const lines = breakpointLines(this.source).filter((line) => !narrowed.has(line));
    return { lines, addresses: this.picked.map(([address]) => address) };
  }

  get any(): boolean {
    return Object.values(this.saved).some(({ length }) => length > 0);
  }

  restore({ lines, instructions }: SavedBreakpoints): void {
    this.picked = instructions;
    setBreakpointLines(this.source, lines);
  }

  /** The source has changed, so addresses mean nothing now. A picked instruction leaves a breakpoint on its line. */
  forgetAddresses(): void {
    this.picked = [];
    this.map = undefined;
  }

  /** A disassembly has just been put on show. */
  listed(map: CodeMap | undefined): void {
    this.map = map;
    // Stored picks can be out of date, if another version of the compiler laid the program out.
    if (map) this.picked = this.picked.filter(([address, line]) => map.lines[map.addresses.indexOf(address)] === line);
    this.drawDisassembly();
  }

  /** `row` counts from 1, as an editor's lines do. */
  holdsCode(row: number): boolean {
    return (this.map?.addresses[row - 1] ?? NO_ADDRESS) !== NO_ADDRESS;
  }

  /** The debugger has moved the breakpoints on whole lines to these. */
  moveTo(lines: readonly number[]): void {
    this.drawSource(lines);
    this.drawDisassembly();
  }

  toggledInSource(): void {
    const dotted = new Set([NO_LINE, ...breakpointLines(this.source)]);
    this.picked = this.picked.filter(([, line]) => dotted.has(line));
    this.drawDisassembly();
  }

  toggledInDisassembly(): void {
    if (!this.map) return;
    const { addresses, lines } = this.map;
    const rows = breakpointLines(this.disassembly).map((row) => row - 1);
    const isWholeLine = (row: number): boolean => {
      const line = lines[row]!;
      const alone = rows.every((other) => other === row || lines[other] !== line);
      return line !== NO_LINE && alone && lines.indexOf(line) === row;
    };
    // A disassembly that is cut short has no row for the later lines.
    const unlisted = this.wanted.lines.filter((line) => !lines.includes(line));
    this.picked = rows.filter((row) => !isWholeLine(row)).map((row) => [addresses[row]!, lines[row]!]);
    this.drawSource([...unlisted, ...rows.filter(isWholeLine).map((row) => lines[row]!)]);
  }

  private drawSource(wholeLines: readonly number[]): void {
    const narrowed = this.picked.map(([, line]) => line).filter((line) => line !== NO_LINE);
    setBreakpointLines(this.source, [...wholeLines, ...narrowed]);
  }

  private drawDisassembly(): void {
    const { map } = this;
    if (!map) return;
    const { lines, addresses } = this.wanted;
    const rows = [...lines.map((line) => map.lines.indexOf(line)), ...addresses.map((it) => map.addresses.indexOf(it))];
    setBreakpointLines(
      this.disassembly,
      rows.filter((row) => row >= 0).map((row) => row + 1),
    );
  }
}
