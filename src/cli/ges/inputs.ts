/** Finds and reads the files that a command line names. */
import { readdirSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import type { Command } from "commander";
import { decodeUtf8 } from "../../bytes/text.js";
import type { CompileOptions, SourceText } from "../../ges/compiler/options.js";
import { GesbError } from "../../ges/format/errors.js";
import type { Program } from "../../ges/format/model.js";
import { FileError, readBytes, statOf } from "../../node/files.js";
import { readGesbFile } from "../../node/gesb-file.js";
import { kindOfPath } from "../../node/path-kind.js";
import { FILE_KINDS } from "../../programs/file-kinds.js";
import { compareBytes } from "../../source/source.js";
import { failure } from "./failures.js";

const WILDCARD = /[*?]/;

/** Sources make one program together, and each binary is a program of its own. */
export interface Inputs {
  readonly paths: readonly string[];
  readonly areBinaries: boolean;
}

/** Expands wildcards in file names, and drops a file that is named again. */
export function inputsOf(command: Command, words: readonly string[]): Inputs {
  const distinct = new Map<string, string>();
  for (const path of words.flatMap((word) => expand(command, word))) {
    if (!distinct.has(resolve(path))) distinct.set(resolve(path), path);
  }
  const paths = [...distinct.values()];
  const kinds = paths.map(kindOfPath);
  for (const [index, kind] of kinds.entries()) {
    if (kind === undefined || FILE_KINDS[kind].machine === "ges") continue;
    const what = kind === "project" ? "a folder" : FILE_KINDS[kind].description;
    command.error(`error: '${paths[index]}' is ${what}, not Game Event Script`);
  }
  const areBinaries = kinds.includes("gesb");
  const source = paths.find((_, index) => kinds[index] !== "gesb");
  if (areBinaries && source !== undefined) {
    command.error(`error: '${source}' is a source, and cannot be given together with .gesb files`);
  }
  return { paths, areBinaries };
}

/** Shells on Windows leave wildcards to the program. */
function expand(command: Command, word: string): string[] {
  if (!WILDCARD.test(word) || statOf(word)) return [word];
  const name = basename(word);
  if (WILDCARD.test(dirname(word)) || name.includes("**")) {
    command.error(`error: in '${word}', only the file's own name may have * or ?`);
  }
  const folder = word.slice(0, -name.length);
  const escaped = name.replace(/[$()+.[\\\]^{|}]/g, "\\$&");
  const pattern = new RegExp(`^${escaped.replaceAll("*", ".*").replaceAll("?", ".")}$`, "su");
  const names = statOf(dirname(word))?.isDirectory() ? readdirSync(dirname(word)) : [];
  const matches = names.filter((one) => pattern.test(one) && statOf(folder + one)?.isFile()).sort(compareBytes);
  if (matches.length === 0) throw failure("cli.io", `No file matches '${word}'`);
  return matches.map((one) => folder + one);
}

function reading<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof FileError) throw failure("cli.io", error.message);
    if (!(error instanceof GesbError)) throw error;
    const code = `decode.${error.name[0]!.toLowerCase()}${error.name.slice(1)}`;
    throw failure(code, `Invalid .gesb file: ${error}`, { file: path });
  }
}

function readSource(path: string): SourceText {
  const bytes = reading(path, () => readBytes(path));
  const text = decodeUtf8(bytes);
  // Without a byte order mark, ASCII in UTF-16 is valid UTF-8 with a zero beside each character.
  const isUtf16 = bytes[0] === 0xff || bytes[0] === 0xfe || bytes.subarray(0, 2).includes(0);
  if (text !== undefined && !isUtf16) return { name: path, text };
  const hint = isUtf16 ? "it looks like UTF-16; save it as UTF-8" : "save it as UTF-8";
  const line = isUtf16 ? undefined : firstBadLine(bytes);
  throw failure("cli.invalidEncoding", "The source is not valid UTF-8", { file: path, line, hint });
}

function firstBadLine(bytes: Uint8Array): number {
  const lines = Buffer.from(bytes)
    .toString("latin1")
    .split(/\r\n?|\n/);
  return lines.findIndex((line) => decodeUtf8(Buffer.from(line, "latin1")) === undefined) + 1;
}

export async function compileFiles(paths: readonly string[], options: CompileOptions): Promise<Program> {
  const { compile } = await import("../../ges/compiler/compile.js");
  return compile(paths.map(readSource), options);
}

/** One program for each binary, or one for all of the sources. */
export async function programsOf({ paths, areBinaries }: Inputs, options: CompileOptions): Promise<Program[]> {
  if (!areBinaries) return [await compileFiles(paths, options)];
  const retention = options.debugInfo === false ? "RuntimeOnly" : "PreserveKnown";
  return paths.map((path) => reading(path, () => readGesbFile(path, retention)));
}
