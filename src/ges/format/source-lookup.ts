import { decodeUtf8, encodeUtf8 } from "../../bytes/text.js";
import { lastAtMost } from "./collections.js";
import type { ArchivedSource, Program } from "./model.js";
import { splitsCharacter } from "./source-text.js";

/** Where an instruction came from. Lines and columns count from 1. */
export interface SourceLocation {
  readonly sourceId: number;
  readonly name: string;
  readonly line: number;
  /** In Unicode code points. A program without its archive cannot tell those, and gives `byteColumn` here. */
  readonly column: number;
  /** In UTF-8 bytes. */
  readonly byteColumn: number;
  /** The range of the source that the instruction is mapped to, in UTF-8 bytes. */
  readonly byteOffset: number;
  readonly byteLength: number;
}

const STRIDE = 256;

/** An archived text in which a column is found quickly however long the line is. */
class IndexedText {
  readonly bytes: Uint8Array;
  /** The number of characters before each multiple of `STRIDE` bytes, as far as has been needed. */
  private readonly counts = [0];

  constructor(content: string) {
    this.bytes = encodeUtf8(content);
  }

  charactersBefore(offset: number): number {
    const { counts } = this;
    const block = Math.floor(offset / STRIDE);
    for (let last = counts.length - 1; last < block; last++) {
      counts.push(counts[last]! + this.count(last * STRIDE, (last + 1) * STRIDE));
    }
    return counts[block]! + this.count(block * STRIDE, offset);
  }

  private count(start: number, end: number): number {
    let characters = 0;
    for (let at = start; at < end; at++) if (!splitsCharacter(this.bytes, at)) characters++;
    return characters;
  }
}

const archives = new WeakMap<readonly ArchivedSource[], Map<number, string | IndexedText>>();

function archivedText({ sourceArchive }: Program, id: number): IndexedText | undefined {
  if (!sourceArchive) return undefined;
  const texts =
    archives.get(sourceArchive) ??
    new Map<number, string | IndexedText>(sourceArchive.map((source) => [source.id, source.content]));
  archives.set(sourceArchive, texts);
  const text = texts.get(id);
  if (typeof text !== "string") return text;
  const indexed = new IndexedText(text);
  texts.set(id, indexed);
  return indexed;
}

/** The source of the instruction at `address` in a valid program, or `undefined` if it is not mapped. */
export function sourceLocation(program: Program, address: number): SourceLocation | undefined {
  if (!program.sourceMap) return undefined;
  const { sources, mappings } = program.sourceMap;
  const mapping = mappings[lastAtMost(mappings.length, (index) => mappings[index]!.codeStart, address)];
  if (!mapping || address >= mapping.codeStart + mapping.codeLength) return undefined;
  const { sourceId, byteOffset, byteLength } = mapping;
  const { name, lineStarts } = sources[sourceId]!;
  const line = lastAtMost(lineStarts.length, (index) => lineStarts[index]!, byteOffset) + 1;
  const lineStart = lineStarts[line - 1]!;
  const byteColumn = byteOffset - lineStart + 1;
  const text = archivedText(program, sourceId);
  const column = text ? text.charactersBefore(byteOffset) - text.charactersBefore(lineStart) + 1 : byteColumn;
  return { sourceId, name, line, column, byteColumn, byteOffset, byteLength };
}

/** The archived line that holds a location, without its indentation and cut to `limit` bytes. */
export function sourceLine(program: Program, { sourceId, line }: SourceLocation, limit: number): string | undefined {
  const bytes = archivedText(program, sourceId)?.bytes;
  if (!bytes) return undefined;
  const { lineStarts } = program.sourceMap!.sources[sourceId]!;
  const start = lineStarts[line - 1]!;
  const lineEnd = lineStarts[line] ?? bytes.length;
  let end = Math.min(lineEnd, start + limit);
  while (splitsCharacter(bytes, end)) end--;
  return decodeUtf8(bytes.subarray(start, end))!.trim() + (end < lineEnd ? "…" : "");
}
