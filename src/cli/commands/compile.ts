import type { Command } from "commander";
import { compileToModule } from "../../candle/aot/index.js";
import { std } from "../../candle/std/index.js";
import { load } from "../../candle/vm/index.js";
import { writeAtomically } from "../../node/files.js";
import { checkOutput, type OutputKind } from "../../node/outputs.js";
import { hostOf, openCandleProgram, pluginsFor } from "../launch/program.js";
import { addHostOptions, type HostFlags } from "../options.js";

const COMPILED_MODULE: OutputKind = {
  description: "a module that wick compile wrote",
  start: "// Written by wick compile",
};

export function define(command: Command): void {
  addHostOptions(command)
    .description("compile a program to an ES module, for pages that forbid eval")
    .argument("<file>", "an executable, a script, a .casm file or a project")
    .requiredOption("-o, --output <file>", "the module to write, ending in .mjs or .js")
    .action(async (path: string, { output, ...flags }: HostFlags & { output: string }) => {
      if (!/\.m?js$/.test(output))
        command.error("error: the output is an ES module, so its name must end in .mjs or .js");
      const host = await hostOf(flags);
      const { bytes, inputs } = await openCandleProgram(path, host);
      checkOutput(output, COMPILED_MODULE, [...inputs, ...(flags.plugin ?? [])]);
      const plugins = await pluginsFor(bytes, host, {
        std: async () => std(),
        js: async () => (await import("../launch/js-host.js")).jsPlugin(),
      });
      writeAtomically(output, compileToModule(load(bytes), plugins));
    });
}
