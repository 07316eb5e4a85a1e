import { type Command, Option } from "commander";
import { printable } from "../../bytes/text.js";
import { GesbError } from "../../ges/format/errors.js";
import type { Retention } from "../../ges/format/options.js";
import { RELEASE } from "../../ges/format/releases.js";
import { quote } from "../../ges/format/text.js";
import { writeProgram } from "../../ges/format/write.js";
import { FileError, isSameFile, writeAtomically } from "../../node/files.js";
import { readGesbFile } from "../../node/gesb-file.js";
import { extractSources } from "../../node/gesb-sources.js";
import { stdout } from "../../node/stdio.js";
import { explainingErrors, jsonLine } from "../ges/describe.js";

const RETENTIONS = { all: "PreserveAll", known: "PreserveKnown", runtime: "RuntimeOnly" } satisfies Record<
  string,
  Retention
>;

interface Flags {
  readonly retain: keyof typeof RETENTIONS;
  readonly output: string;
  readonly json?: boolean;
  readonly force?: boolean;
}

function retainOption(description: string): Option {
  return new Option("--retain <sections>", description).choices(Object.keys(RETENTIONS)).default("all");
}

export function define(command: Command): void {
  command.description(`validate, rewrite and unpack .gesb files (Game Event Script ${RELEASE})`);
  command
    .command("validate")
    .description("check files against every rule of the format; exit 1 if any is invalid")
    .argument("<files...>", ".gesb files")
    .option("--json", "print one line of JSON for each file")
    .addOption(retainOption("check as a reader that keeps only these sections"))
    .action(validate);
  command
    .command("rewrite")
    .description("write a file in canonical form, or strip its optional sections")
    .argument("<file>", "a .gesb file")
    .requiredOption("-o, --output <file>", "where to write it")
    .addOption(retainOption("the sections to keep: all, those of known types, or only those needed to run"))
    .option("--force", "allow sections to be stripped from the input file itself")
    .action(rewrite);
  command
    .command("sources")
    .description("extract the sources that a file has archived")
    .argument("<file>", "a .gesb file")
    .requiredOption("-o, --output <folder>", "where to put them")
    .option("--force", "replace files that are already there with other content")
    .action(sources);
}

function validate(files: string[], { json, retain }: Flags): void {
  const faults = files.map((file) => faultOf(file, RETENTIONS[retain]));
  // The status is settled before any output, which may be closed early.
  if (faults.some(Boolean)) process.exitCode = 1;
  files.forEach((file, index) => {
    const fault = faults[index];
    if (json) {
      const error = fault instanceof FileError ? { name: fault.name, message: fault.message } : fault;
      stdout.write(jsonLine({ file, valid: !fault, error }));
    } else {
      stdout.write(printable(`${file}: ${fault instanceof FileError ? fault.message : (fault ?? "valid")}\n`));
    }
  });
}

function faultOf(file: string, retention: Retention): GesbError | FileError | undefined {
  try {
    readGesbFile(file, retention);
    return undefined;
  } catch (error) {
    if (error instanceof GesbError || error instanceof FileError) return error;
    throw error;
  }
}

function rewrite(file: string, { output, retain, force }: Flags): void {
  if (retain !== "all" && !force && isSameFile(file, output)) {
    throw new Error(
      `'${output}' is the input, and its stripped sections would be lost; write elsewhere, or add --force`,
    );
  }
  writeAtomically(
    output,
    explainingErrors(() => writeProgram(readGesbFile(file, RETENTIONS[retain]))),
  );
}

function sources(file: string, { output, force = false }: Flags): void {
  const { sourceArchive } = explainingErrors(() => readGesbFile(file, "PreserveKnown"));
  if (!sourceArchive) throw new Error(`'${file}' has no source archive that Wick can read`);
  const extracted = extractSources(sourceArchive, output, { force, input: file });
  for (const { path, renamedFrom } of extracted) {
    stdout.write(
      printable(renamedFrom === undefined ? `${path}\n` : `${path}  (archived as ${quote(renamedFrom, 200)})\n`),
    );
  }
}
