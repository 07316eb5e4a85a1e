/** Ties the editor's files, lines and addresses to the program's. */
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { DebugProtocol as Dap } from "@vscode/debugprotocol";
import { hex } from "../../bytes/text.js";
import { disassembleLines, mainEntry } from "../../candle/casm/disassemble.js";
import { type DebugInfo, locate } from "../../candle/format/debug-info.js";
import { readExecutable } from "../../candle/format/executable.js";
import type { SourcePosition } from "../../source/errors.js";
import { Source } from "../../source/source.js";
import type { Launch, Numbering } from "./launch.js";

/** Neovim sends no `sourceReference` with breakpoints, but has it in the path that it makes up for a fetched source. */
const REFERENCE_IN_PATH = /^dap-src:\/\/\d+\/(\d+)/;
const MAX_INSTRUCTIONS = 100_000;

interface Listing {
  readonly lines: readonly string[];
  /** In address order. */
  readonly statements: readonly { address: number; line: number; text: string }[];
}

interface KnownSource {
  readonly forEditor: Dap.Source;
  /** Missing if it was not kept and the file cannot be read. */
  readonly text: Source | undefined;
}

export function addressReference(address: number): string {
  return `0x${hex(address, 8)}`;
}

/** An editor may reach a file through a link, or spell a drive letter in the other case. */
function canonical(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : resolve(path);
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/**
 * An editor opens a source by its path if it is on disk. Any other that has a text is fetched, by a `sourceReference`
 * that is its index plus 1. The disassembly stands in as the one source of a program without debug information.
 */
export class Sources {
  /** The program's own, or else one that points into its disassembly. */
  readonly info: DebugInfo;
  private cached: Listing | undefined;
  private readonly known = new Map<string, KnownSource>();

  constructor(
    private readonly launch: Launch & Numbering,
    private readonly bytes: Uint8Array,
    private readonly ownInfo: DebugInfo | undefined,
  ) {
    this.info = ownInfo ?? this.infoOfListing();
  }

  /** The names that the debug information has for a source. */
  filesOf({ path, name, sourceReference }: Dap.Source = {}): readonly string[] {
    const { files } = this.info;
    const reference = sourceReference || Number(REFERENCE_IN_PATH.exec(path ?? "")?.[1]);
    if (reference) return files.filter((_, index) => index + 1 === reference);
    const wanted = path === undefined ? undefined : canonical(path);
    const onDisk = this.ownInfo ? files.filter((file) => canonical(file) === wanted) : [];
    if (onDisk.length > 0 || (wanted !== undefined && isFile(wanted))) return onDisk;
    // An editor may also know a fetched source only by the name that it was given.
    const given = [name, path && basename(path)];
    return files.filter((file) => given.includes(basename(file)) && this.source(file).forEditor.sourceReference);
  }

  /** The text that an editor asks for with a `source` request. */
  content({ source, sourceReference }: Dap.SourceArguments): string {
    const [file] = this.filesOf({ ...source, sourceReference: source?.sourceReference || sourceReference });
    if (file === undefined)
      throw new Error(`The program has no source ${source?.path ?? source?.name ?? sourceReference}`);
    const { text } = this.source(file);
    if (!text) throw new Error(`Cannot read ${file}`);
    return text.text;
  }

  /** Whether the top-level code is only the standard call of `main`. */
  get startsAtMain(): boolean {
    return mainEntry(readExecutable(this.bytes)) !== undefined;
  }

  lineFromEditor(line: number): number {
    return line + 1 - this.launch.firstLine;
  }

  lineForEditor(line: number): number {
    return line - 1 + this.launch.firstLine;
  }

  place({ file, line, column }: SourcePosition): { source: Dap.Source; line: number; column: number } {
    const { forEditor, text } = this.source(file);
    // Wick's columns count characters, and the protocol's count UTF-16 units.
    const before = Math.max(column, 1) - 1;
    const astral = Array.from(text?.line(line)?.slice(0, before * 2) ?? "")
      .slice(0, before)
      .filter(({ length }) => length > 1);
    return {
      source: forEditor,
      line: this.lineForEditor(line),
      column: before + astral.length + this.launch.firstColumn,
    };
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

  private source(file: string): KnownSource {
    const known = this.known.get(file) ?? this.open(file);
    this.known.set(file, known);
    return known;
  }

  private open(file: string): KnownSource {
    const index = this.info.files.indexOf(file);
    const kept = this.info.texts?.[index] ?? undefined;
    const name = basename(file);
    const onDisk = this.ownInfo !== undefined && isFile(file);
    const text = kept ?? (onDisk ? readText(file) : undefined);
    return {
      forEditor: onDisk || kept === undefined ? { name, path: file } : { name, sourceReference: index + 1 },
      text: text === undefined ? undefined : new Source(file, text),
    };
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
    const { lines, statements } = this.listing;
    const rows = {
      address: statements.map(({ address }) => address),
      file: statements.map(() => 0),
      line: statements.map(({ line }) => line),
      column: statements.map(() => 5),
    };
    return { files: [`${basename(this.launch.program)}.casm`], texts: [`${lines.join("\n")}\n`], rows, scopes: [] };
  }
}

/** A source that cannot be read is no reason to stop debugging. */
function readText(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return undefined;
  }
}
