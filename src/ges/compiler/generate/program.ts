import { type EmitOptions, ProgramBuilder } from "../../format/builder.js";
import { lastAtMost } from "../../format/collections.js";
import { GesbError } from "../../format/errors.js";
import { MAX_ENTRIES, type Program } from "../../format/model.js";
import type { CheckedUnit } from "../check/unit.js";
import type { CompileCode, Document, Faults, Place } from "../faults.js";
import { type CompileOptions, DEBUG_SECTIONS } from "../options.js";
import type { Routine } from "../syntax/tree.js";
import { Generator, Links } from "./generator.js";
import { generateRoutine } from "./routines.js";
import { type WriteOptions, writeCode } from "./write.js";

/** Makes the program of a unit that has no faults. It gives `undefined` if the program is too large for the format. */
export function generate(unit: CheckedUnit, options: CompileOptions, faults: Faults): Program | undefined {
  const { debugInfo = true, programVersion } = options;
  const sections = new Set(debugInfo === true ? DEBUG_SECTIONS : debugInfo || []);
  const [mapSources, archiveSources] = [sections.has("sourceMap"), sections.has("sourceArchive")];
  const builder = new ProgramBuilder(unit.moduleName, { programVersion, mapSources, archiveSources });
  const links = new Links(builder);
  const starts: number[] = [];
  let current: Routine | undefined;
  try {
    if (mapSources || archiveSources) for (const { source } of unit.documents) builder.source(source.file, source.text);
    const mappers = unit.documents.map((document) => (mapSources ? sourceMapper(document) : () => undefined));
    for (current of unit.routines) links.declare(current);
    for (current of unit.routines) {
      const parameters = current.parameters.length;
      if (parameters >= MAX_ENTRIES) throw new GesbError("TooManyEntries", "A routine has too many parameters");
      const generator = new Generator(current, unit, links);
      generateRoutine(generator, current);
      starts.push(builder.address);
      builder.place(links.to(current).entry);
      const sourceOf = mappers[current.document.id]!;
      writeCode(generator.code, builder, {
        parameters,
        place: current,
        sourceOf,
        withSymbols: sections.has("debugSymbols"),
      });
    }
    return builder.build();
  } catch (error) {
    if (!(error instanceof GesbError)) throw error;
    const isTooLarge = error.name === "TooManyEntries";
    const address = error.entryKind === "instruction" && !isTooLarge ? error.entry : undefined;
    if (address !== undefined) current = unit.routines[lastAtMost(starts.length, (at) => starts[at]!, address)];
    const hint = isTooLarge ? "split it into several programs, which talk by messages" : undefined;
    const place = current ?? { start: 0, end: 0 };
    faults.add(codeFor(error), error.reason, current?.document ?? unit.documents[0]!, place, { hint });
    return undefined;
  }
}

function codeFor({ name }: GesbError): CompileCode {
  if (name === "TooManyEntries") return "compile.numericLimitExceeded";
  return name === "InvalidResourceMetadata" ? "compile.invalidResourceMetadata" : "compile.invariantViolation";
}

/** Gives places as ranges of UTF-8 bytes, which is what a source map holds. */
function sourceMapper({ id: sourceId, source: { text } }: Document): WriteOptions["sourceOf"] {
  // The offset of each UTF-16 unit that is not ASCII, and how many more bytes than units there are up to its end.
  const offsets: number[] = [];
  const surplus: number[] = [];
  for (const { index } of text.matchAll(/[^\0-\x7f]/g)) {
    const code = text.charCodeAt(index);
    const isTwoBytes = code < 0x800 || (code >= 0xd800 && code <= 0xdfff);
    offsets.push(index);
    surplus.push((surplus.at(-1) ?? 0) + (isTwoBytes ? 1 : 2));
  }
  const offsetAt = (index: number): number => offsets[index]!;
  const bytesBefore = (offset: number): number =>
    offsets.length === 0 ? offset : offset + (surplus[lastAtMost(offsets.length, offsetAt, offset - 1)] ?? 0);
  return ({ start, end }: Place): EmitOptions["source"] => {
    const byteOffset = bytesBefore(start);
    return { sourceId, byteOffset, byteLength: bytesBefore(end) - byteOffset };
  };
}
