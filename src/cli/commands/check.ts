import type { Command } from "commander";
import { denyWarnings } from "../../node/project/output.js";
import { checkProject } from "../../node/project/project.js";
import { conclude, type ProjectFlags, projectOptions, takeAssemblerFlags } from "../build/project-command.js";

export function define(command: Command): void {
  takeAssemblerFlags(command)
    .description("report the errors and warnings of a CASM project or file, writing nothing")
    .action((path: string, flags: ProjectFlags) => {
      const diagnostics = checkProject(path, projectOptions(flags));
      conclude("check", flags, flags.denyWarnings ? denyWarnings(diagnostics) : diagnostics, "Source code is valid.");
    });
}
