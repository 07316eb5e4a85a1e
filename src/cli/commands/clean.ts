import type { Command } from "commander";
import { counted } from "../../bytes/text.js";
import { cleanProject } from "../../node/project/clean.js";
import { conclude, type ProjectFlags, takeProject } from "../build/project-command.js";

export function define(command: Command): void {
  takeProject(command)
    .description("delete what build wrote, and nothing else")
    .action((path: string, flags: ProjectFlags) => {
      const { removed, diagnostics } = cleanProject(path);
      conclude("clean", flags, diagnostics, `Done! (${counted(removed.length, "file")} removed)`);
    });
}
