import type { Command } from "commander";
import { counted } from "../../bytes/text.js";
import { stdout } from "../../node/stdio.js";
import type { Diagnostic } from "../../source/diagnostics.js";
import { SourceError } from "../../source/report.js";
import { jsonLine } from "./describe.js";
import { showProblems } from "./failures.js";
import { inputsOf, programsOf } from "./inputs.js";
import { addInputs, addVerbosity, type CommonFlags } from "./options.js";
import { loadPlugins } from "./plugins.js";
import { summarise } from "./summary.js";

export function define(command: Command): void {
  addVerbosity(addInputs(command, ".ges sources, or .gesb files"), "list handlers, messages and imports")
    .description("check Game Event Script, without writing or running anything")
    .option("--json", "print the diagnostics as one line of JSON")
    .action(async (words: string[], flags: CommonFlags & { json?: boolean }) => {
      const { paths, areBinaries } = inputsOf(command, words);
      const { externalTypes } = await loadPlugins(flags.plugin);
      const problems: Diagnostic[] = [];
      for (const group of areBinaries ? paths.map((path) => [path]) : [paths]) {
        try {
          const [program] = await programsOf({ paths: group, areBinaries }, { externalTypes });
          const subject = group.length === 1 ? group[0] : counted(group.length, "source");
          if (!flags.json) summarise(`Checked ${subject}`, program!, flags);
        } catch (error) {
          if (!(error instanceof SourceError)) throw error;
          problems.push(...error.diagnostics);
        }
      }
      if (flags.json) reportAsJson(problems);
      else if (problems.length > 0) showProblems(problems);
    });
}

/** In the form that `wick check --json` has for CASM. */
function reportAsJson(problems: readonly Diagnostic[]): void {
  const errors = problems.length;
  process.exitCode = errors > 0 ? 1 : 0;
  const diagnostics = problems.map(({ sourceLine: _, ...rest }) => rest);
  const summary = { errors, warnings: 0 };
  stdout.write(jsonLine({ schema_version: 1, task: "check", success: errors === 0, diagnostics, summary }));
}
