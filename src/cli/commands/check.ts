import type { Command } from "commander";
import { kindOfPath } from "../../node/path-kind.js";
import { denyWarnings } from "../../node/project/output.js";
import { checkProject } from "../../node/project/project.js";
import type { Diagnostic } from "../../source/diagnostics.js";
import { conclude, type ProjectFlags, projectOptions, takeAssemblerFlags } from "../build/project-command.js";
import { type Host, hostOf } from "../launch/program.js";

export function define(command: Command): void {
  takeAssemblerFlags(command)
    .description("report the errors and warnings of a script, CASM or .ges files, writing nothing")
    .action(async (path: string, flags: ProjectFlags) => {
      const host = await hostOf(flags);
      const diagnostics =
        kindOfPath(path) === "script"
          ? await (await import("../../node/script/build.js")).checkScript(path, host)
          : checkCasm(path, flags, host);
      conclude("check", flags, diagnostics, "Source code is valid.");
    });
}

function checkCasm(path: string, flags: ProjectFlags, host: Host): readonly Diagnostic[] {
  const diagnostics = checkProject(path, projectOptions(flags, host));
  return flags.denyWarnings ? denyWarnings(diagnostics) : diagnostics;
}
