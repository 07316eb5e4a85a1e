import { dirname, extname } from "node:path";
import type { Command } from "commander";
import { counted } from "../../bytes/text.js";
import { writeProgram } from "../../ges/format/write.js";
import { FileError, makeFolder, writeAtomically } from "../../node/files.js";
import { checkOutput, isNamedAsSource, type OutputKind } from "../../node/outputs.js";
import { FILE_KINDS, kindOfName } from "../../programs/file-kinds.js";
import { compileFiles, inputsOf } from "./inputs.js";
import { addInputs, addVerbosity, type CommonFlags } from "./options.js";
import { loadPlugins } from "./plugins.js";
import { summarise } from "./summary.js";

interface Flags extends CommonFlags {
  readonly output?: string;
  readonly debug: boolean;
}

const GESB: OutputKind = { description: FILE_KINDS.gesb.description, start: FILE_KINDS.gesb.magic! };

export function define(command: Command): void {
  addVerbosity(addInputs(command, ".ges sources, which are compiled together"), "list handlers, messages and imports")
    .description("compile Game Event Script to a .gesb file")
    .option("-o, --output <file>", "where to write it (default: the source's name with .gesb)")
    .option("--no-debug", "leave out the names of variables, the source map and the sources")
    .action(async (words: string[], flags: Flags) => {
      const { paths, areBinaries } = inputsOf(command, words);
      const [first] = paths as [string];
      if (areBinaries) command.error(`error: '${first}' is already compiled; 'wick gesb rewrite' can strip it`);
      if (paths.length > 1 && flags.output === undefined) command.error("error: several sources need -o <file>");
      const output = flags.output ?? `${first.slice(0, first.length - extname(first).length)}.gesb`;
      if (isNamedAsSource(output)) throw new FileError("write", output, new Error("that is the name of a source"));
      const { externalTypes } = await loadPlugins(flags.plugin);
      const program = await compileFiles(paths, { debugInfo: flags.debug, externalTypes });
      const bytes = writeProgram(program);
      makeFolder(dirname(output));
      // A file that is named as an output is replaced even if it is damaged.
      checkOutput(output, kindOfName(output) === "gesb" ? { ...GESB, start: "" } : GESB, paths);
      writeAtomically(output, bytes);
      summarise(`Wrote ${output} (${counted(bytes.length, "byte")})`, program, flags);
    });
}
