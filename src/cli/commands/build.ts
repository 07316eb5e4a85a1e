import type { Command } from "commander";
import { buildProject } from "../../node/project/output.js";
import { workingFolder } from "../../node/project/project.js";
import { conclude, type ProjectFlags, projectOptions, takeAssemblerFlags } from "../build/project-command.js";

export function define(command: Command): void {
  takeAssemblerFlags(command)
    .description("assemble a CASM project or file into an executable")
    .option("-o, --output <path>", "where to write the executable")
    .action((path: string, flags: ProjectFlags & { output?: string }) => {
      const options = { ...projectOptions(flags), output: flags.output, denyWarnings: flags.denyWarnings };
      const { output, diagnostics } = buildProject(path, options);
      const base = workingFolder();
      conclude("build", flags, diagnostics, `Done! (${output?.startsWith(base) ? output.slice(base.length) : output})`);
    });
}
