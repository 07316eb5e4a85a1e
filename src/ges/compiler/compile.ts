import { Source } from "../../source/source.js";
import type { Program } from "../format/model.js";
import { LINE_BREAK } from "../format/source-text.js";
import { checkUnit } from "./check/unit.js";
import { type CompileDiagnostic, CompileError, type Document, Faults } from "./faults.js";
import { generate } from "./generate/program.js";
import { MAX_SOURCE_LENGTH, MAX_TOKENS } from "./limits.js";
import { type CompileOptions, DEBUG_SECTIONS, type Sources, type SourceText } from "./options.js";
import { parse } from "./syntax/declarations.js";
import { tokenize } from "./syntax/lexer.js";
import type { Declaration } from "./syntax/tree.js";

const LONE_SURROGATE = /\p{Surrogate}/u;
const DEFAULT_NAME = "main.ges";

/** Compiles sources together into one valid program, or throws a `CompileError`. */
export function compile(sources: Sources, options: CompileOptions = {}): Program {
  const faults = new Faults();
  const program = run(sources, options, faults);
  if (!program) throw new CompileError(faults.diagnostics());
  return program;
}

/** What `compile` would complain of. It is empty if the sources compile. */
export function check(sources: Sources, options: CompileOptions = {}): CompileDiagnostic[] {
  const faults = new Faults();
  run(sources, { ...options, debugInfo: false }, faults);
  return faults.diagnostics();
}

function run(sources: Sources, options: CompileOptions, faults: Faults): Program | undefined {
  checkOptions(options);
  const documents = documentsOf(sources);
  if (!isReadable(documents, faults)) return undefined;
  const declarations = parseAll(documents, faults);
  if (!declarations || faults.hasSyntaxErrors) return undefined;
  const unit = checkUnit(documents, declarations, options.externalTypes ?? [], faults);
  return faults.count === 0 ? generate(unit, options, faults) : undefined;
}

function checkOptions({ debugInfo = true, programVersion = 0n }: CompileOptions): void {
  if (typeof debugInfo !== "boolean" && !debugInfo.every?.((section) => DEBUG_SECTIONS.includes(section))) {
    throw new TypeError(`debugInfo must be a boolean, or a list of ${DEBUG_SECTIONS.join(", ")}`);
  }
  if (typeof programVersion !== "bigint" || BigInt.asUintN(64, programVersion) !== programVersion) {
    throw new RangeError("programVersion must be a bigint from 0 to 2^64 - 1");
  }
}

function documentsOf(sources: Sources): Document[] {
  const list: SourceText[] = typeof sources === "string" ? [{ name: DEFAULT_NAME, text: sources }] : [sources].flat();
  if (list.length === 0) throw new TypeError("There must be at least one source");
  return list.map((source, id) => {
    if (typeof source?.text !== "string" || typeof source.name !== "string" || source.name === "") {
      throw new TypeError("A source must be a string, or an object with a name and a text that are strings");
    }
    return { id, source: new Source(source.name.toWellFormed(), source.text, LINE_BREAK), module: undefined };
  });
}

function refuseSize(limit: string, document: Document, faults: Faults): void {
  const message = `The sources of a program can have at most ${limit}`;
  faults.add("compile.numericLimitExceeded", message, document, { start: 0, end: 0 });
}

function parseAll(documents: readonly Document[], faults: Faults): Declaration[] | undefined {
  const parsed: Declaration[][] = [];
  let room = MAX_TOKENS;
  for (const document of documents) {
    const tokens = tokenize(document.source.text, room);
    room -= tokens.length;
    if (room < 0) return void refuseSize(`${MAX_TOKENS} words and signs`, document, faults);
    parsed.push(parse(document, tokens, faults));
  }
  return parsed.flat();
}

function isReadable(documents: readonly Document[], faults: Faults): boolean {
  let room = MAX_SOURCE_LENGTH;
  for (const document of documents) {
    const { text } = document.source;
    room -= text.length;
    if (room < 0) {
      refuseSize(`${MAX_SOURCE_LENGTH} characters`, document, faults);
      return false;
    }
    if (text.isWellFormed()) continue;
    const start = text.search(LONE_SURROGATE);
    faults.add("parse.syntax", "This is half of a surrogate pair, not a character", document, {
      start,
      end: start + 1,
    });
  }
  return faults.count === 0;
}
