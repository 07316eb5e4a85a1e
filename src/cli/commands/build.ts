import type { Command } from "commander";
import { workingFolder } from "../../node/files.js";
import { kindOfPath } from "../../node/path-kind.js";
import { buildProject } from "../../node/project/output.js";
import { conclude, type ProjectFlags, projectOptions, takeAssemblerFlags } from "../build/project-command.js";

export function define(command: Command): void {
  takeAssemblerFlags(command)
    .description("make an executable from a script, or from a CASM project or file")
    .option("-o, --output <path>", "where to write the executable")
    .action(async (path: string, flags: ProjectFlags & { output?: string }) => {
      const options = { ...projectOptions(flags), output: flags.output, denyWarnings: flags.denyWarnings };
      const { output, diagnostics } =
        kindOfPath(path) === "script"
          ? await (await import("../../node/script/build.js")).buildScript(path, options)
          : buildProject(path, options);
      const base = workingFolder();
      conclude("build", flags, diagnostics, `Done! (${output?.startsWith(base) ? output.slice(base.length) : output})`);
    });
}
