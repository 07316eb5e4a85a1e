import { bytesToHex } from "@noble/hashes/utils.js";
import { counted } from "../../bytes/text.js";
import {
  type ArchivedSource,
  type Binding,
  type BuildMetadata,
  type DebugSymbols,
  type IndexList,
  type Instruction,
  NONE,
  type Program,
  type SourceMap,
} from "./model.js";
import { addedIn, laterReleaseNote } from "./releases.js";
import type { SectionReader } from "./section-reader.js";
import { Size } from "./sections.js";
import { hexByte } from "./text.js";

const EMPTY_LIST: IndexList = Object.freeze([]);

export function outOfRange(noun: string, index: number, count: number): string {
  return `There is no ${noun} ${index}: the program has ${counted(count, noun)}`;
}

export function decodeStrings(reader: SectionReader, limit: number): readonly string[] {
  return reader.end(reader.entries(reader.count("string", limit), (entry) => reader.string(entry)));
}

export function decodeLists(reader: SectionReader, limit: number): readonly IndexList[] {
  const element = (): number => reader.u16();
  const lists = reader.entries(reader.count("list", limit), (entry) => {
    const length = reader.length();
    reader.need(length * 2, entry);
    return reader.entries(length, element);
  });
  return reader.end(lists);
}

export function decodeMetadata(
  reader: SectionReader,
  strings: readonly string[],
): Pick<Program, "moduleName" | "programVersion" | "requiredRegisterCount" | "requiredCallStackDepth"> {
  if (reader.remaining !== Size.metadata) {
    reader.fail("InvalidPayloadLength", `The payload has ${counted(reader.remaining, "byte")}, not 16`, 0);
  }
  const name = reader.u16();
  const requiredRegisterCount = reader.u16();
  const requiredCallStackDepth = reader.u16();
  reader.reserved(2);
  const moduleName = strings[name] ?? reader.fail("InvalidStringIndex", outOfRange("string", name, strings.length), 0);
  return { moduleName, programVersion: reader.u64(), requiredRegisterCount, requiredCallStackDepth };
}

export function decodeBindings(reader: SectionReader, limit: number, lists: readonly IndexList[]): readonly Binding[] {
  const list = (entry: number): IndexList => {
    const index = reader.u16();
    if (index === NONE) return EMPTY_LIST;
    return lists[index] ?? reader.fail("InvalidListIndex", outOfRange("list", index, lists.length), 0, entry);
  };
  return reader.records(reader.count("binding", limit), Size.binding, (entry) => {
    const kind = reader.u8();
    const flags = reader.u8();
    if (flags !== 0) {
      const reason = `The binding flag ${hexByte(flags)} is not defined${laterReleaseNote(addedIn.bindingFlags(flags))}`;
      reader.fail("InvalidSectionFlags", reason, reader.offset - 1, entry);
    }
    const binding = {
      kind,
      id: reader.u16(),
      name: reader.u16(),
      argumentNames: list(entry),
      requiredTags: list(entry),
      excludedTags: list(entry),
      entryAddress: reader.u16(),
      requiredRegisterCount: reader.u16(),
      requiredCallStackDepth: reader.u16(),
    };
    reader.reserved(2, entry);
    return binding;
  });
}

export function decodeCode(reader: SectionReader, limit: number): readonly Instruction[] {
  return reader.records(reader.count("instruction", limit), Size.instruction, () => ({
    opcode: reader.u8(),
    unitAndFlags: reader.u8(),
    w0: reader.u16(),
    w1: reader.u16(),
    w2: reader.u16(),
    a: reader.u16(),
    b: reader.u16(),
    c: reader.u16(),
    d: reader.u16(),
  }));
}

export function decodeDebugSymbols(reader: SectionReader): DebugSymbols {
  const names = reader.entries(reader.count("name"), (entry) => reader.string(entry, "string"));
  const symbols = reader.records(reader.count("symbol"), Size.symbol, (entry) => {
    const kind = reader.u8();
    reader.reserved(1, entry);
    const register = reader.u16();
    const name = reader.u32();
    if (name >= names.length) {
      reader.fail("InvalidStringIndex", outOfRange("debug name", name, names.length), reader.offset - 4, entry);
    }
    return { kind, register, name, codeStart: reader.u32(), codeLength: reader.u32() };
  });
  return Object.freeze({ names, symbols });
}

export function decodeSourceMap(reader: SectionReader): SourceMap {
  const lineStart = (): number => reader.u32();
  const sources = reader.entries(reader.count("source"), (entry) => {
    const name = reader.string(entry);
    const byteLength = reader.u32();
    reader.need(Size.hash, entry);
    const sha256 = bytesToHex(reader.bytes(Size.hash));
    const lines = reader.boundedCount("line");
    reader.need(lines * 4, entry);
    return Object.freeze({ name, byteLength, sha256, lineStarts: reader.entries(lines, lineStart) });
  });
  const mappings = reader.records(reader.boundedCount("mapping"), Size.mapping, () => ({
    codeStart: reader.u32(),
    codeLength: reader.u32(),
    sourceId: reader.u32(),
    byteOffset: reader.u32(),
    byteLength: reader.u32(),
  }));
  return Object.freeze({ sources, mappings });
}

/** Also puts a view of each text's bytes in `encoded`, which saves the validator from encoding them again. */
export function decodeSourceArchive(
  reader: SectionReader,
  limit: number,
  encoded: Uint8Array[],
): readonly ArchivedSource[] {
  let total = 0;
  const sources = reader.entries(reader.count("source"), (entry) => {
    const id = reader.u32();
    const name = reader.string(entry);
    const length = reader.length();
    total += length;
    if (total > limit) {
      reader.fail("ReaderLimitExceeded", `The sources pass the limit of ${limit} bytes`, reader.offset, entry);
    }
    const content = reader.text(length, entry);
    encoded.push(reader.data.subarray(reader.offset - length, reader.offset));
    return Object.freeze({ id, name, content });
  });
  return reader.end(sources);
}

export function decodeBuildMetadata(reader: SectionReader): BuildMetadata {
  return reader.end(Object.freeze({ compilerId: reader.string(0), compilerVersion: reader.string(1) }));
}
