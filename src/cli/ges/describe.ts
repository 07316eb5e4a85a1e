import { counted, hex } from "../../bytes/text.js";
import { BINDING_KINDS } from "../../ges/format/binding-kinds.js";
import { GesbError } from "../../ges/format/errors.js";
import { readLayout, type SectionLayout } from "../../ges/format/layout.js";
import { describeBinding, listProgram } from "../../ges/format/listing.js";
import { NONE, type Program } from "../../ges/format/model.js";
import type { Retention } from "../../ges/format/options.js";
import { readProgram } from "../../ges/format/read.js";
import { FORMAT_VERSION, Size } from "../../ges/format/sections.js";
import { quote } from "../../ges/format/text.js";

/** One line of JSON in which nothing can act on a terminal. */
export function jsonLine(value: unknown): string {
  const json = JSON.stringify(value);
  return `${json.replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, (unsafe) => `\\u${hex(unsafe.charCodeAt(0), 4)}`)}\n`;
}

/** Runs `action`, and gives the message of a format error its name and code, since only the message is printed. */
export function explainingErrors<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof GesbError ? new Error(`Invalid .gesb file: ${error}`, { cause: error }) : error;
  }
}

function read(bytes: Uint8Array, retention: Retention): Program {
  return explainingErrors(() => readProgram(bytes, { retention }));
}

/** What `wick disasm` prints for a `.gesb` file. */
export function disassembleGesb(bytes: Uint8Array, debugInfo = true): string {
  const lines = listProgram(read(bytes, debugInfo ? "PreserveKnown" : "RuntimeOnly"));
  return lines.map(({ text }) => `${text}\n`).join("");
}

/** What `wick inspect` prints for a `.gesb` file. */
export function inspectGesb(bytes: Uint8Array, json: boolean): string {
  const program = read(bytes, "PreserveKnown");
  const sections = readLayout(bytes);
  return json ? jsonLine(summarise(program, sections, bytes.length)) : describe(program, sections, bytes.length);
}

function sourcesOf({
  sourceArchive,
  sourceMap,
}: Program): { id: number; name: string; size: number; archived: boolean }[] {
  return (
    sourceArchive?.map(({ id, name, content }) => ({ id, name, size: Buffer.byteLength(content), archived: true })) ??
    sourceMap?.sources.map(({ name, byteLength }, id) => ({ id, name, size: byteLength, archived: false })) ??
    []
  );
}

function countsOf({ strings, lists, bindings, code, debugSymbols, sourceMap }: Program): Record<string, number> {
  return {
    strings: strings.length,
    lists: lists.length,
    bindings: bindings.length,
    instructions: code.length,
    symbols: debugSymbols?.symbols.length ?? 0,
    mappings: sourceMap?.mappings.length ?? 0,
  };
}

/** Bindings can share long names and lists, so a small file can stand for more JSON than a string can hold. */
const MOST_JSON_CHARACTERS = 1 << 28;

function summarise(program: Program, sections: SectionLayout[], size: number): object {
  let characters = 0;
  const text = (index: number): string => {
    characters += program.strings[index]!.length + 3;
    if (characters <= MOST_JSON_CHARACTERS) return program.strings[index]!;
    throw new Error("The bindings' names come to more than 256 MiB of JSON; without --json they are shortened");
  };
  return {
    format: "gesb",
    version: FORMAT_VERSION,
    size,
    moduleName: program.moduleName,
    programVersion: String(program.programVersion),
    requiredRegisterCount: program.requiredRegisterCount,
    requiredCallStackDepth: program.requiredCallStackDepth,
    buildMetadata: program.buildMetadata ?? null,
    counts: countsOf(program),
    sections,
    bindings: program.bindings.map((binding) => ({
      ...binding,
      kind: BINDING_KINDS.get(binding.kind)!.name,
      id: binding.id === NONE ? null : binding.id,
      name: text(binding.name),
      argumentNames: binding.argumentNames.map(text),
      requiredTags: binding.requiredTags.map(text),
      excludedTags: binding.excludedTags.map(text),
      entryAddress: binding.entryAddress === NONE ? null : binding.entryAddress,
    })),
    sources: sourcesOf(program),
  };
}

function describe(program: Program, sections: SectionLayout[], size: number): string {
  const { moduleName, programVersion, requiredRegisterCount, requiredCallStackDepth, bindings, buildMetadata } =
    program;
  const sources = sourcesOf(program);
  const counts = Object.entries(countsOf(program)).map(([noun, count]) => counted(count, noun.slice(0, -1)));
  const row = (name: string, offset: number, bytes: number): string =>
    `  ${name.padEnd(20)} at ${String(offset).padEnd(8)} ${String(bytes).padStart(8)} bytes`;
  const lines = [
    `Game Event Script program (.gesb format ${FORMAT_VERSION}), ${size} bytes`,
    `  module ${moduleName}, version ${programVersion}`,
    `  needs ${counted(requiredRegisterCount, "register")} and call depth ${requiredCallStackDepth}`,
    `  ${counts.join(", ")}`,
    ...(buildMetadata ? [`  built by ${quote(buildMetadata.compilerId)} ${quote(buildMetadata.compilerVersion)}`] : []),
    `\nSections (${sections.length})`,
    row("(file header)", 0, Size.fileHeader),
    ...sections.map(({ name, offset, size, opaque }) => row(name, offset, size) + (opaque ? ", opaque" : "")),
    `\nBindings (${bindings.length})`,
    ...bindings.map((binding) => {
      const entry = binding.entryAddress === NONE ? "import" : `@${binding.entryAddress}`;
      return `  ${entry.padEnd(6)}  ${describeBinding(program, binding)}`;
    }),
    `\nSources (${sources.length})`,
    ...sources.map(
      ({ name, size, archived }) =>
        `  ${quote(name, 200)}  ${counted(size, "byte")}, ${archived ? "archived" : "not archived"}`,
    ),
  ];
  return `${lines.join("\n")}\n`;
}
