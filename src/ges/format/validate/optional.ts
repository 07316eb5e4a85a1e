import { encodeUtf8 } from "../../../bytes/text.js";
import { memoize } from "../collections.js";
import { outOfRange } from "../decode.js";
import { type ErrorName, GesbError } from "../errors.js";
import { type DebugSymbols, NONE, type Program, SymbolKind } from "../model.js";
import { hasForm, wrongForm } from "../names.js";
import {
  hasStrayFlags,
  isDecodable,
  isInvalidType,
  isKnownType,
  isRuntimeType,
  REQUIRED_FLAG,
  SectionType,
} from "../sections.js";
import { checkAgreement, checkSourceArchive, checkSourceMap } from "./sources.js";
import { failAt } from "./tables.js";

/** `encodedSources` is the UTF-8 of each archived text, if the caller has it already. */
export function checkOptionalSections(program: Program, encodedSources: readonly Uint8Array[] = []): void {
  const { code, debugSymbols, sourceMap, sourceArchive, buildMetadata } = program;
  if (debugSymbols) checkSymbols(debugSymbols, code.length);
  if (sourceMap) checkSourceMap(sourceMap, code.length);
  if (sourceArchive) checkSourceArchive(sourceArchive);
  if (sourceMap && sourceArchive) {
    const bytesOf = (index: number): Uint8Array => encodedSources[index] ?? encodeUtf8(sourceArchive[index]!.content);
    checkAgreement(sourceMap, sourceArchive, bytesOf);
  }
  if (buildMetadata && (buildMetadata.compilerId === "" || buildMetadata.compilerVersion === "")) {
    failAt(SectionType.BuildMetadata, undefined, "InvalidProgram", "The compiler's id and version must not be empty");
  }
  checkOpaqueSections(program);
}

function checkSymbols({ names, symbols }: DebugSymbols, codeSize: number): void {
  const isVariable = memoize((name: number) => hasForm(names[name]!, "variable"));
  symbols.forEach(({ kind, register, name, codeStart, codeLength }, entry) => {
    const fail = (reason: string, error: ErrorName = "InvalidDebugSymbol"): never =>
      failAt(SectionType.DebugSymbols, entry, error, reason);
    if (name >= names.length) fail(outOfRange("debug name", name, names.length), "InvalidStringIndex");
    if (kind !== SymbolKind.Parameter && kind !== SymbolKind.Local) {
      fail(`The symbol's kind is ${kind}, not 1 (parameter) or 2 (local)`);
    }
    if (!isVariable(name)) fail(wrongForm("symbol name", names[name]!, "variable"));
    if (codeLength === 0) fail("The symbol covers no code");
    if (codeStart + codeLength > codeSize) fail(outOfRange("instruction", codeStart + codeLength - 1, codeSize));
    if (register === NONE) fail("The symbol needs a register, but has 0xFFFF");
  });
}

/** Only a program put together by hand can fail here: the reader refuses the same things in section headers. */
function checkOpaqueSections(program: Program): void {
  const decoded: Record<number, unknown> = {
    [SectionType.DebugSymbols]: program.debugSymbols,
    [SectionType.SourceMap]: program.sourceMap,
    [SectionType.SourceArchive]: program.sourceArchive,
    [SectionType.BuildMetadata]: program.buildMetadata,
  };
  const types = new Set<number>();
  const ordinals = new Set<number>();
  program.opaqueSections.forEach((section, entry) => {
    const { type, flags, ordinal } = section;
    const fail = (name: ErrorName, reason: string): never => {
      throw new GesbError(name, reason, { section: type, entry, entryKind: "opaque section" });
    };
    if (isInvalidType(type) || ordinal < 0 || flags & REQUIRED_FLAG) {
      fail(
        "UnknownRequiredSection",
        "An opaque section needs a valid type, an ordinal of 0 or more and no Required flag",
      );
    }
    if (hasStrayFlags(flags)) fail("InvalidSectionFlags", "The section's flags include undefined bits");
    if (isRuntimeType(type) || decoded[type]) fail("DuplicateSection", "The program also has this section decoded");
    if (isDecodable(section)) fail("InvalidProgram", "An uncompressed known section of version 1 cannot be opaque");
    if (isKnownType(type) && types.has(type)) fail("DuplicateSection", "The program has two sections of this type");
    if (ordinals.has(ordinal)) fail("InvalidProgram", `Two opaque sections have the ordinal ${ordinal}`);
    types.add(type);
    ordinals.add(ordinal);
  });
}
