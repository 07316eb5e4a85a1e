import type { Command } from "commander";
import { listProgram } from "../../ges/format/listing.js";
import { quote } from "../../ges/format/text.js";
import { stdout } from "../../node/stdio.js";
import { inputsOf, programsOf } from "./inputs.js";
import { addInputs, type CommonFlags } from "./options.js";
import { loadPlugins } from "./plugins.js";

const MAX_SHOWN_PATH = 200;

export function define(command: Command): void {
  addInputs(command, ".gesb files, or .ges sources to compile first")
    .description("list the instructions of Game Event Script programs")
    .option("--addresses", "note the address of each instruction, which this listing always does")
    .option("--no-debug-info", "leave out the names of variables and the source lines")
    .action(async (words: string[], { plugin, debugInfo }: CommonFlags & { debugInfo: boolean }) => {
      const inputs = inputsOf(command, words);
      const { externalTypes } = await loadPlugins(plugin);
      const programs = await programsOf(inputs, { debugInfo, externalTypes });
      for (const [index, program] of programs.entries()) {
        if (programs.length > 1)
          stdout.write(`${index > 0 ? "\n" : ""}; ${quote(inputs.paths[index]!, MAX_SHOWN_PATH)}\n`);
        for (const { text } of listProgram(program)) stdout.write(`${text}\n`);
      }
    });
}
