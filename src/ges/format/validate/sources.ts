import { counted } from "../../../bytes/text.js";
import { addTo } from "../collections.js";
import { outOfRange } from "../decode.js";
import { GesbError } from "../errors.js";
import type { ArchivedSource, MappedSource, SourceMap } from "../model.js";
import { SectionType } from "../sections.js";
import { BOM, countLines, followsLineBreak, hashOf, splitsCharacter } from "../source-text.js";
import { quote } from "../text.js";
import { failAt } from "./tables.js";

function badSource(entry: number, reason: string): never {
  return failAt(SectionType.SourceMap, entry, "InvalidSourceMap", reason);
}

function badMapping(entry: number, reason: string): never {
  throw new GesbError("InvalidSourceMap", reason, { section: SectionType.SourceMap, entry, entryKind: "mapping" });
}

function mismatch(entry: number | undefined, reason: string): never {
  return failAt(SectionType.SourceMap, entry, "SourceMetadataMismatch", reason);
}

export function checkSourceMap({ sources, mappings }: SourceMap, codeSize: number): void {
  sources.forEach(({ name, byteLength, lineStarts }, entry) => {
    if (name === "") badSource(entry, "The source has no name");
    if (lineStarts[0] !== 0) badSource(entry, "The source needs a first line that starts at 0");
    for (let line = 1; line < lineStarts.length; line++) {
      const start = lineStarts[line]!;
      if (start > byteLength) badSource(entry, `Line ${line + 1} starts past the source's ${byteLength} bytes`);
      if (start <= lineStarts[line - 1]!) badSource(entry, `Line ${line + 1} does not start after line ${line}`);
    }
  });
  let previousEnd = 0;
  mappings.forEach(({ codeStart, codeLength, sourceId, byteOffset, byteLength }, entry) => {
    const source = sources[sourceId] ?? badMapping(entry, outOfRange("source", sourceId, sources.length));
    if (codeLength === 0 || byteLength === 0) badMapping(entry, "The mapping must cover some code and some text");
    if (codeStart < previousEnd) badMapping(entry, `The mapping starts at ${codeStart}, before the last one ends`);
    previousEnd = codeStart + codeLength;
    if (previousEnd > codeSize) badMapping(entry, outOfRange("instruction", previousEnd - 1, codeSize));
    if (byteOffset + byteLength > source.byteLength) {
      badMapping(entry, `The mapping ends past the ${source.byteLength} bytes of ${quote(source.name)}`);
    }
  });
}

export function checkSourceArchive(archive: readonly ArchivedSource[]): void {
  const ids = new Set<number>();
  archive.forEach(({ id, name, content }, entry) => {
    const fail = (reason: string): never => failAt(SectionType.SourceArchive, entry, "InvalidSourceArchive", reason);
    if (ids.has(id)) fail(`Two sources have the id ${id}`);
    if (name === "") fail("The source has no name");
    if (content.startsWith(BOM)) fail(`The text of ${quote(name)} must not start with a byte order mark`);
    ids.add(id);
  });
}

/** Checks that the map describes the archived texts. `bytesOf` takes an index into the archive. */
export function checkAgreement(
  { sources, mappings }: SourceMap,
  archive: readonly ArchivedSource[],
  bytesOf: (index: number) => Uint8Array,
): void {
  if (sources.length !== archive.length) {
    mismatch(undefined, `The map has ${counted(sources.length, "source")}, but the archive has ${archive.length}`);
  }
  const archiveIndexes = new Map(archive.map(({ id }, index) => [id, index]));
  const mappingsOf = new Map<number, number[]>();
  for (const [entry, { sourceId }] of mappings.entries()) addTo(mappingsOf, sourceId, entry);
  sources.forEach((source, id) => {
    const index = archiveIndexes.get(id) ?? mismatch(id, `The archive has no source with the id ${id}`);
    const { name, content } = archive[index]!;
    if (name !== source.name) mismatch(id, `${quote(source.name)} is named ${quote(name)} in the archive`);
    const text = bytesOf(index);
    checkText(source, id, text);
    checkLines(source, id, text, countLines(content));
    for (const entry of mappingsOf.get(id) ?? []) {
      const { byteOffset, byteLength } = mappings[entry]!;
      if (splitsCharacter(text, byteOffset) || splitsCharacter(text, byteOffset + byteLength)) {
        badMapping(entry, "The mapping starts or ends inside a character");
      }
    }
  });
}

function checkText({ name, byteLength, sha256 }: MappedSource, id: number, text: Uint8Array): void {
  if (text.length !== byteLength) {
    mismatch(id, `${quote(name)} has ${counted(byteLength, "byte")} in the map, but ${text.length} in the archive`);
  }
  if (hashOf(text) !== sha256) mismatch(id, `The archived text of ${quote(name)} does not have the map's SHA-256`);
}

function checkLines({ name, lineStarts }: MappedSource, id: number, text: Uint8Array, lines: number): void {
  for (let line = 1; line < lineStarts.length; line++) {
    if (followsLineBreak(text, lineStarts[line]!)) continue;
    const split = lineStarts.findIndex((offset) => splitsCharacter(text, offset));
    if (split >= 0) badSource(id, `Line ${split + 1} starts inside a character`);
    mismatch(id, `Line ${line + 1} in the map does not start after a line break of ${quote(name)}`);
  }
  if (lineStarts.length !== lines) {
    mismatch(id, `${quote(name)} has ${counted(lineStarts.length, "line")} in the map, but ${lines} in the archive`);
  }
}
