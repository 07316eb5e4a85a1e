/** Ties the editor's files, lines and addresses to the program's. */
import { existsSync, realpathSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { DebugProtocol as Dap } from "@vscode/debugprotocol";
import { hex } from "../../bytes/text.js";
import { disassembleLines } from "../../candle/casm/disassemble.js";
import { type DebugInfo, locate } from "../../candle/format/debug-info.js";
import type { SourcePosition } from "../../source/errors.js";
import type { Launch, Numbering } from "./launch.js";

/** The `sourceReference` of the disassembly, which stands in for the source of a program that has none. */
const DISASSEMBLY = 1;
const MAX_INSTRUCTIONS = 100_000;

interface Listing {
  readonly lines: readonly string[];
  /** In address order. */
  readonly statements: readonly { address: number; line: number; text: string }[];
}

export function addressReference(address: number): string {
  return `0x${hex(address, 8)}`;
}

/** An editor may reach a file through a link, or spell a drive letter in the other case. */
function canonical(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : resolve(path);
}

export class Sources {
  /** The program's own, or else one that points into its disassembly. */
  readonly info: DebugInfo;
  private cached: Listing | undefined;

  constructor(
    private readonly launch: Launch & Numbering,
    private readonly bytes: Uint8Array,
    private readonly ownInfo: DebugInfo | undefined,
  ) {
    this.info = ownInfo ?? this.infoOfListing();
  }

  /** The names that the debug information has for a source. */
  filesOf({ path, sourceReference }: Dap.Source): readonly string[] {
    if (!this.ownInfo) return sourceReference === DISASSEMBLY ? this.info.files : [];
    const wanted = path === undefined ? undefined : canonical(path);
    return this.info.files.filter((file) => canonical(file) === wanted);
  }

  lineFromEditor(line: number): number {
    return line + 1 - this.launch.firstLine;
  }

  lineForEditor(line: number): number {
    return line - 1 + this.launch.firstLine;
  }

  place({ file, line, column }: SourcePosition): { source: Dap.Source; line: number; column: number } {
    const source = this.ownInfo ? { name: basename(file), path: file } : { name: file, sourceReference: DISASSEMBLY };
    return { source, line: this.lineForEditor(line), column: Math.max(column, 1) - 1 + this.launch.firstColumn };
  }

  disassembly(): string {
    return `${this.listing.lines.join("\n")}\n`;
  }

  /** Exactly as many as were asked for, so those outside the code are marked as invalid. */
  instructions(args: Dap.DisassembleArguments): Dap.DisassembledInstruction[] {
    const { memoryReference, offset = 0, instructionOffset = 0, instructionCount } = args;
    if (!(instructionCount <= MAX_INSTRUCTIONS)) throw new Error(`Ask for at most ${MAX_INSTRUCTIONS} instructions`);
    const { statements } = this.listing;
    const from = Number(memoryReference) + offset;
    const first = statements.findLastIndex(({ address }) => address <= from) + instructionOffset;
    return Array.from({ length: instructionCount }, (_, i) => {
      const statement = statements[first + i];
      if (!statement) return { address: "-1", instruction: "", presentationHint: "invalid" };
      const position = this.ownInfo && locate(this.ownInfo, statement.address);
      const { source, ...lineAndColumn } = position ? this.place(position) : { source: undefined };
      const located = source && { location: source, ...lineAndColumn };
      return { address: addressReference(statement.address), instruction: statement.text, ...located };
    });
  }

  private get listing(): Listing {
    if (this.cached) return this.cached;
    const lines = [...disassembleLines(this.bytes, { addresses: true, topLevel: true, debugInfo: this.ownInfo })];
    const statements = lines.flatMap(({ address, statement }, i) =>
      address === undefined ? [] : { address, line: i + 1, text: statement! },
    );
    this.cached = { lines: lines.map(({ text }) => text), statements };
    return this.cached;
  }

  private infoOfListing(): DebugInfo {
    const { statements } = this.listing;
    const rows = {
      address: statements.map(({ address }) => address),
      file: statements.map(() => 0),
      line: statements.map(({ line }) => line),
      column: statements.map(() => 5),
    };
    return { files: [`${basename(this.launch.program)}.casm`], rows, scopes: [] };
  }
}
