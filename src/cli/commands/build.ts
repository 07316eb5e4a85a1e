import type { Command } from "commander";
import { workingFolder } from "../../node/files.js";
import { kindOfPath } from "../../node/path-kind.js";
import { buildProject } from "../../node/project/output.js";
import { conclude, type ProjectFlags, projectOptions, takeAssemblerFlags } from "../build/project-command.js";
import { hostOf } from "../launch/program.js";

export function define(command: Command): void {
  takeAssemblerFlags(command)
    .description("make an executable from a script or CASM, or a .gesb file from .ges files")
    .option("-o, --output <path>", "where to write the executable")
    .action(async (path: string, flags: ProjectFlags & { output?: string }) => {
      const host = await hostOf(flags);
      const options = { output: flags.output, denyWarnings: flags.denyWarnings };
      const { output, diagnostics } =
        kindOfPath(path) === "script"
          ? await (await import("../../node/script/build.js")).buildScript(path, { ...host, ...options })
          : buildProject(path, { ...projectOptions(flags, host), ...options });
      const base = workingFolder();
      conclude("build", flags, diagnostics, `Done! (${output?.startsWith(base) ? output.slice(base.length) : output})`);
    });
}
