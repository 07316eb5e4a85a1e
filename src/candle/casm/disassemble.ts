import { bytesToHex } from "@noble/hashes/utils.js";
import { decodeUtf8 } from "../../bytes/text.js";
import { type Bytes, viewOf } from "../../bytes/view.js";
import { startupCode } from "../build/layout.js";
import { type Executable, type FunctionRecord, type ResourceRecord, readExecutable } from "../format/executable.js";
import { InstructionDecoder } from "../format/instructions.js";
import { check } from "./assemble.js";
import { type DisassembleOptions, Listing, type ListingLine, plainLines } from "./listing.js";
import { formatName, quote } from "./literals.js";

const HEX_LINE_BYTES = 48;
/** Short lines of text can take many times their size as CASM, and nobody reads this much. */
const MAX_TEXT_BYTES = 1024 * 1024;
const TEXT_LINE = /[^\n]{1,100}\n?|\n/gu;

/** CASM that assembles to exactly `bytes`, however odd their layout. Throws `LoadError` if they are no executable. */
export function disassemble(input: Bytes, options: DisassembleOptions = {}): string {
  return textOf(disassembleLines(viewOf(input, "disassemble takes the bytes of an executable"), options));
}

/** As `disassemble`, but a line at a time, each with its address. Resources can outgrow a string. */
export function* disassembleLines(input: Bytes, options: DisassembleOptions = {}): Generator<ListingLine> {
  const executable = readExecutable(viewOf(input, "disassembleLines takes the bytes of an executable"));
  const plugins = executable.plugins.map(({ name, version }) => `.plugin ${quote(name)} ${quote(version)}`);
  const listing = new Listing(executable, options);
  const body = programLines(executable, listing, options.topLevel ?? false);
  // A closure with the wrong number of captures is the one fault that can be encoded and that the assembler refuses.
  const refused = listing.makesClosures && check(textOf(body)).some(({ code }) => code === "E_CAPTURE_COUNT");
  const head = refused ? [...plugins, ".allow E_CAPTURE_COUNT"] : plugins;
  for (const text of head) yield { text };
  yield* head.length === 0 && body[0]?.text === "" ? body.slice(1) : body;
  for (const resource of executable.resources) for (const text of resourceLines(resource)) yield { text };
}

/** The address of `main`, if the top-level code is only the standard call of it. */
export function mainEntry(executable: Executable): number | undefined {
  return standardMain(executable)?.entry;
}

function textOf(lines: Iterable<ListingLine>): string {
  return Array.from(lines, ({ text }) => `${text}\n`).join("");
}

function programLines(executable: Executable, listing: Listing, showsTopLevel: boolean): ListingLine[] {
  const { modules, code } = executable;
  const records = modules.flatMap(({ functions }) => functions);
  const ends = new Map(records.map((record, i) => [record, records[i + 1]?.entry ?? code.length]));
  const topEnd = records[0]?.entry ?? code.length;
  // Functions can have bodies of their own only if these follow each other, and no jump goes from one to another.
  const separate = records.every((record) => record.entry < ends.get(record)!) && !listing.jumpsBetweenFunctions;
  const standard = separate && !showsTopLevel ? standardMain(executable) : undefined;
  const main = standard?.startupLength === topEnd ? standard.module : undefined;
  const lines: ListingLine[] = [];
  if (main !== undefined && main !== "main") lines.push(...plainLines("", `.main ${formatName(main)}`));
  if (separate && main === undefined) listing.top(lines, topEnd, false);
  const implicitModule = main === "main" && modules.length === 1;
  for (const module of modules) {
    if (!implicitModule) lines.push(...plainLines("", `.module ${formatName(module.name)}`));
    for (const record of module.functions) {
      if (separate) listing.function(lines, record, ends.get(record)!);
      else lines.push({ text: declaration(record, listing) });
    }
  }
  if (!separate) listing.top(lines, code.length, true);
  return lines;
}

function declaration({ name, parameters, captures, entry }: FunctionRecord, listing: Listing): string {
  return `function ${formatName(name)}(${parameters};${captures}) at ${listing.entryLabel(entry) ?? entry}`;
}

interface StandardMain {
  readonly module: string;
  readonly entry: number;
  readonly startupLength: number;
}

/** The `main` function, if the code starts with just what the assembler would write to call it. */
function standardMain({ modules, code }: Executable): StandardMain | undefined {
  const name = new InstructionDecoder(code).at(0).operands[1];
  const main = modules.find((module) => module.name === name)?.functions.find((record) => record.name === "main");
  if (typeof name !== "string" || !main || main.parameters + main.captures > 0) return undefined;
  const standard = startupCode(name);
  const matches = standard.every((byte, at) => code[at] === byte);
  return matches ? { module: name, entry: main.entry, startupLength: standard.length } : undefined;
}

function* resourceLines({ id, data }: ResourceRecord): Generator<string> {
  yield "";
  yield `.resource ${quote(id)}`;
  const text = data.length <= MAX_TEXT_BYTES ? decodeUtf8(data) : undefined;
  if (text !== undefined && !/[^\P{Cc}\t\r\n]/u.test(text)) {
    for (const [line] of text.matchAll(TEXT_LINE)) yield `    .bytes ${quote(line)}`;
    return;
  }
  for (let at = 0; at < data.length; at += HEX_LINE_BYTES) {
    yield `    .hex "${bytesToHex(data.subarray(at, at + HEX_LINE_BYTES))}"`;
  }
}
