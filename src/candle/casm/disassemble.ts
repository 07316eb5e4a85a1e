import { bytesToHex } from "@noble/hashes/utils.js";
import { decodeUtf8 } from "../../bytes/text.js";
import { type Bytes, viewOf } from "../../bytes/view.js";
import { startupCode } from "../build/layout.js";
import type { DebugInfo } from "../format/debug-info.js";
import { type Executable, type FunctionRecord, type ResourceRecord, readExecutable } from "../format/executable.js";
import { InstructionDecoder } from "../format/instructions.js";
import { check } from "./assemble.js";
import { Listing } from "./listing.js";
import { formatName, quote } from "./literals.js";

export interface DisassembleOptions {
  /** Restores register names, and notes each instruction's source line. */
  readonly debugInfo?: DebugInfo | undefined;
  /** Notes each instruction's address, as stack traces give it. */
  readonly addresses?: boolean | undefined;
}

const HEX_LINE_BYTES = 48;
/** Short lines of text can take many times their size as CASM, and nobody reads this much. */
const MAX_TEXT_BYTES = 1024 * 1024;
const TEXT_LINE = /[^\n]{1,100}\n?|\n/gu;

/** CASM that assembles to exactly `bytes`, however odd their layout. Throws `LoadError` if they are no executable. */
export function disassemble(input: Bytes, options: DisassembleOptions = {}): string {
  const bytes = viewOf(input, "disassemble takes the bytes of an executable");
  return Array.from(disassembleLines(bytes, options), (line) => `${line}\n`).join("");
}

/** As `disassemble`, a line at a time, since resources can outgrow a string. */
export function* disassembleLines(bytes: Uint8Array, options: DisassembleOptions): Generator<string> {
  const executable = readExecutable(bytes);
  const plugins = executable.plugins.map(({ name, version }) => `.plugin ${quote(name)} ${quote(version)}`);
  const listing = new Listing(executable, options);
  const body = programLines(executable, listing);
  // The one fault that the assembler refuses although it can be encoded.
  const refused = listing.makesClosures && check(body.join("\n")).some(({ code }) => code === "E_CAPTURE_COUNT");
  const head = refused ? [...plugins, ".allow E_CAPTURE_COUNT"] : plugins;
  yield* head;
  yield* head.length === 0 && body[0] === "" ? body.slice(1) : body;
  for (const resource of executable.resources) yield* resourceLines(resource);
}

function programLines(executable: Executable, listing: Listing): string[] {
  const { modules, code } = executable;
  const records = modules.flatMap(({ functions }) => functions);
  const ends = new Map(records.map((record, i) => [record, records[i + 1]?.entry ?? code.length]));
  const topEnd = records[0]?.entry ?? code.length;
  // Functions can have bodies of their own only if these follow each other, and no jump goes from one to another.
  const separate = records.every((record) => record.entry < ends.get(record)!) && !listing.jumpsBetweenFunctions;
  const main = separate ? standardMain(executable, topEnd) : undefined;
  const lines: string[] = [];
  if (main !== undefined && main !== "main") lines.push("", `.main ${formatName(main)}`);
  if (separate && main === undefined) listing.top(lines, topEnd, false);
  const implicitModule = main === "main" && modules.length === 1;
  for (const module of modules) {
    if (!implicitModule) lines.push("", `.module ${formatName(module.name)}`);
    for (const record of module.functions) {
      if (separate) listing.function(lines, record, ends.get(record)!);
      else lines.push(declaration(record, listing));
    }
  }
  if (!separate) listing.top(lines, code.length, true);
  return lines;
}

function declaration({ name, parameters, captures, entry }: FunctionRecord, listing: Listing): string {
  return `function ${formatName(name)}(${parameters};${captures}) at ${listing.entryLabel(entry) ?? entry}`;
}

/** The main module, if the code up to `end` is just what the assembler would write for it. */
function standardMain({ modules, code }: Executable, end: number): string | undefined {
  const name = new InstructionDecoder(code).at(0).operands[1];
  const main = modules.find((module) => module.name === name)?.functions.find((record) => record.name === "main");
  if (typeof name !== "string" || !main || main.parameters + main.captures > 0) return undefined;
  const standard = startupCode(name);
  return standard.length === end && standard.every((byte, at) => code[at] === byte) ? name : undefined;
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
