import { hexToBytes } from "@noble/hashes/utils.js";
import { encodeUtf8 } from "../../bytes/text.js";
import { ByteWriter } from "../../bytes/writer.js";
import { Interner, memoize } from "./collections.js";
import { GesbError } from "./errors.js";
import { MAGIC } from "./magic.js";
import { type DebugSymbols, type IndexList, NONE, type Program, type SourceMap } from "./model.js";
import {
  FORMAT_VERSION,
  isRuntimeType,
  MAX_LENGTH,
  REQUIRED_FLAG,
  SECTION_VERSION,
  SectionType,
  Size,
} from "./sections.js";
import { validateProgram } from "./validate/index.js";

type Sink = Pick<ByteWriter, "length" | "u8" | "u16" | "u32" | "u64" | "bytes" | "patchU32">;

/** Takes what a writer takes and only counts it, so that the size and the bytes come from the same code. */
class SizeCounter implements Sink {
  length = 0;

  u8(): void {
    this.length += 1;
  }

  u16(): void {
    this.length += 2;
  }

  u32(): void {
    this.length += 4;
  }

  u64(): void {
    this.length += 8;
  }

  bytes(bytes: Uint8Array): void {
    this.length += bytes.length;
  }

  patchU32(): void {}
}

/** The size in bytes of a program's canonical file. Like the writers, this validates the program first. */
export function encodedSize(program: Program): number {
  return new Encoder(program).size;
}

/** A program's canonical file. */
export function writeProgram(program: Program): Uint8Array {
  const encoder = new Encoder(program);
  const bytes = new Uint8Array(encoder.size);
  encoder.write(new ByteWriter(bytes));
  return bytes;
}

/** Writes a program's canonical file at the start of `target`, and returns its size. On failure nothing is written. */
export function writeProgramInto(program: Program, target: Uint8Array): number {
  const encoder = new Encoder(program);
  if (target.length < encoder.size) {
    throw new RangeError(`The program needs ${encoder.size} bytes, but the buffer has ${target.length}`);
  }
  encoder.write(new ByteWriter(target));
  return encoder.size;
}

/** Whether two valid programs are the same program, which is whether they have the same canonical file. */
export function programsEqual(left: Program, right: Program): boolean {
  const [first, second] = [writeProgram(left), writeProgram(right)];
  if (first.length !== second.length) return false;
  for (let at = 0; at < first.length; at++) if (first[at] !== second[at]) return false;
  return true;
}

class Encoder {
  readonly size: number;
  private out: Sink = new SizeCounter();
  /** The UTF-8 of each text, in the order of writing. Counting fills this, and writing takes from it. */
  private readonly texts: Uint8Array[] = [];
  private textsWritten = 0;
  private readonly findList: (list: IndexList) => number | undefined;

  constructor(private readonly program: Program) {
    validateProgram(program);
    this.findList = listFinder(program);
    this.write(this.out);
    this.size = this.out.length;
    if (this.size > MAX_LENGTH) {
      throw new GesbError("SectionTooLarge", `The file would have ${this.size} bytes, and the most is 2^31 - 1`);
    }
  }

  write(out: Sink): void {
    this.out = out;
    this.textsWritten = 0;
    for (const byte of MAGIC) out.u8(byte);
    this.words(FORMAT_VERSION, 0);
    out.u32(Size.fileHeader);
    out.u32(0);
    this.runtimeSections();
    this.optionalSections();
    out.patchU32(Size.fileHeader - 4, out.length);
  }

  private runtimeSections(): void {
    const { out, program } = this;
    this.section(SectionType.ProgramMetadata, () => {
      const name = program.strings.indexOf(program.moduleName);
      this.words(name, program.requiredRegisterCount, program.requiredCallStackDepth, 0);
      out.u64(program.programVersion);
    });
    this.section(SectionType.StringConstants, () => this.table(program.strings, (text) => this.string(text)));
    this.section(SectionType.IndexLists, () =>
      this.table(program.lists, (list) => this.table(list, (element) => out.u16(element))),
    );
    this.section(SectionType.Bindings, () =>
      this.table(program.bindings, (binding, entry) => {
        this.words(binding.kind, binding.id, binding.name);
        for (const list of [binding.argumentNames, binding.requiredTags, binding.excludedTags]) {
          out.u16(this.listIndex(list, entry));
        }
        this.words(binding.entryAddress, binding.requiredRegisterCount, binding.requiredCallStackDepth, 0);
      }),
    );
    this.section(SectionType.Code, () =>
      this.table(program.code, ({ opcode, unitAndFlags, w0, w1, w2, a, b, c, d }) =>
        this.words(opcode | (unitAndFlags << 8), w0, w1, w2, a, b, c, d),
      ),
    );
  }

  private optionalSections(): void {
    const { debugSymbols, sourceMap, sourceArchive, buildMetadata, opaqueSections } = this.program;
    if (debugSymbols) this.section(SectionType.DebugSymbols, () => this.debugSymbols(debugSymbols));
    if (sourceMap) this.section(SectionType.SourceMap, () => this.sourceMap(sourceMap));
    if (sourceArchive) {
      this.section(SectionType.SourceArchive, () =>
        this.table(sourceArchive, ({ id, name, content }) => {
          this.out.u32(id);
          this.string(name);
          this.string(content);
        }),
      );
    }
    if (buildMetadata) {
      this.section(SectionType.BuildMetadata, () => {
        this.string(buildMetadata.compilerId);
        this.string(buildMetadata.compilerVersion);
      });
    }
    for (const { type, flags, version, payload } of opaqueSections.toSorted((x, y) => x.ordinal - y.ordinal)) {
      this.section(type, () => this.out.bytes(payload), flags, version);
    }
  }

  /** The pool is rebuilt to hold the distinct names in order of first use. */
  private debugSymbols({ names, symbols }: DebugSymbols): void {
    const interner = new Interner();
    const pool: string[] = [];
    const poolIndex = memoize((name: number) => {
      const index = interner.text(names[name]!);
      pool[index] = names[name]!;
      return index;
    });
    const indexes = symbols.map(({ name }) => poolIndex(name));
    this.table(pool, (name) => this.string(name));
    this.table(symbols, ({ kind, register, codeStart, codeLength }, entry) => {
      this.words(kind, register);
      for (const field of [indexes[entry]!, codeStart, codeLength]) this.out.u32(field);
    });
  }

  private sourceMap({ sources, mappings }: SourceMap): void {
    const { out } = this;
    this.table(sources, ({ name, byteLength, sha256, lineStarts }) => {
      this.string(name);
      out.u32(byteLength);
      out.bytes(hexToBytes(sha256));
      this.table(lineStarts, (start) => out.u32(start));
    });
    this.table(mappings, ({ codeStart, codeLength, sourceId, byteOffset, byteLength }) => {
      for (const field of [codeStart, codeLength, sourceId, byteOffset, byteLength]) out.u32(field);
    });
  }

  private section(
    type: number,
    writePayload: () => void,
    flags = isRuntimeType(type) ? REQUIRED_FLAG : 0,
    version = SECTION_VERSION,
  ): void {
    const { out } = this;
    this.words(type, flags, version, 0);
    out.u32(0);
    const start = out.length;
    writePayload();
    out.patchU32(start - 4, out.length - start);
  }

  private table<Entry>(entries: readonly Entry[], writeEntry: (entry: Entry, index: number) => void): void {
    this.out.u32(entries.length);
    for (let index = 0; index < entries.length; index++) writeEntry(entries[index]!, index);
  }

  /** A one-byte field that a zero byte follows is also written as a word. */
  private words(...words: number[]): void {
    for (const word of words) this.out.u16(word);
  }

  private string(text: string): void {
    if (this.textsWritten === this.texts.length) this.texts.push(encodeUtf8(text));
    const bytes = this.texts[this.textsWritten++]!;
    this.out.u32(bytes.length);
    this.out.bytes(bytes);
  }

  private listIndex(list: IndexList, entry: number): number {
    const index = this.findList(list);
    if (index !== undefined || list.length === 0) return index ?? NONE;
    const reason = "The binding's argument names and tags must each equal one of the program's lists";
    throw new GesbError("InvalidListIndex", reason, { section: SectionType.Bindings, entry });
  }
}

/** A function that gives, for a list of a binding, the index of the program's first list with the same content. */
function listFinder({ lists, bindings }: Program): (list: IndexList) => number | undefined {
  const contents = new Interner();
  const firstWithContent: number[] = [];
  const lengths = new Set<number>();
  for (const { argumentNames, requiredTags, excludedTags } of bindings) {
    lengths.add(argumentNames.length).add(requiredTags.length).add(excludedTags.length);
  }
  lists.forEach((list, index) => {
    if (lengths.has(list.length)) firstWithContent[contents.list(list)] ??= index;
  });
  return memoize((list) => firstWithContent[contents.list(list)]);
}
