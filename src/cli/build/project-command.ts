import { type Command, InvalidArgumentError } from "commander";
import { counted, printable } from "../../bytes/text.js";
import { WARNING_CODES, type WarningCode } from "../../candle/build/diagnostics.js";
import { std } from "../../candle/std/index.js";
import { workingFolder } from "../../node/files.js";
import type { ProjectOptions } from "../../node/project/project.js";
import { stdout, writeError } from "../../node/stdio.js";
import type { Diagnostic } from "../../source/diagnostics.js";
import { formatDiagnostics } from "../../source/report.js";
import { didYouMean } from "../../source/suggest.js";
import { errorsTakeColor } from "../failure.js";
import type { Host } from "../launch/program.js";
import { addHostOptions, type HostFlags } from "../options.js";

/** The options that `build`, `check` and `clean` share, as Commander gives them. */
export interface ProjectFlags extends HostFlags {
  readonly json?: boolean;
  readonly eliminate: boolean;
  readonly allow?: WarningCode[];
  readonly denyWarnings?: boolean;
}

export function takeProject(command: Command): Command {
  return command
    .argument("[path]", "a project's folder or candlec.toml, a .casm file or a script", ".")
    .option("--json", "print the diagnostics as one line of JSON");
}

export function takeAssemblerFlags(command: Command): Command {
  return addHostOptions(takeProject(command))
    .option("--no-eliminate", "keep unused modules, functions and resources")
    .option("--allow <code>", "silence a warning, such as W_MISSING_RET (repeatable)", addWarningCode)
    .option("--deny-warnings", "fail if there is any warning");
}

function addWarningCode(text: string, earlier: WarningCode[] = []): WarningCode[] {
  const code = WARNING_CODES.find((known) => known === text);
  if (code) return [...earlier, code];
  throw new InvalidArgumentError(`Not a warning code; ${didYouMean(text, WARNING_CODES) ?? "they start with W_"}`);
}

export function projectOptions({ eliminate, allow }: ProjectFlags, host: Host): ProjectOptions {
  const given = host.plugins?.forVm() ?? [];
  const plugins = given.some(({ name }) => name === "std") ? given : [...given, std()];
  return { eliminate: eliminate ? undefined : false, allow, plugins };
}

/** Prints the result of a command, for people on standard error or as JSON on standard output, and sets the status. */
export function conclude(task: string, flags: ProjectFlags, diagnostics: readonly Diagnostic[], success: string): void {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const warnings = diagnostics.length - errors;
  process.exitCode = errors > 0 ? 1 : 0;
  if (flags.json) {
    const entries = diagnostics.map(({ severity, code, message, file, line, column }) => {
      return { severity, code, message, file, line, column };
    });
    const result = {
      schema_version: 1,
      task,
      success: errors === 0,
      diagnostics: entries,
      summary: { errors, warnings },
    };
    stdout.write(`${referenceJson(result)}\n`);
    return;
  }
  const color = errorsTakeColor();
  if (diagnostics.length > 0) writeError(`${formatDiagnostics(diagnostics, { color, base: workingFolder() })}\n`);
  if (errors > 0) writeError(`Failed with ${counted(errors, "error")} and ${counted(warnings, "warning")}.\n`);
  else writeError(`${color ? "\x1b[1;32msuccess\x1b[0m" : "success"}: ${printable(success)}\n`);
}

/** The reference assembler writes backspace and form feed by number. */
function referenceJson(value: unknown): string {
  return JSON.stringify(value).replace(/\\./g, (pair) => ({ "\\b": "\\u0008", "\\f": "\\u000c" })[pair] ?? pair);
}
