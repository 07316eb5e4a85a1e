import { readdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Diagnostic, Report } from "../../candle/build/diagnostics.js";
import { debugPathOf, executableBeside } from "../build-paths.js";
import { readDebugInfo } from "../debug-file.js";
import { FileError, isUnder, readBytes, statOf } from "../files.js";
import { kindOfPath } from "../path-kind.js";
import type { Config } from "./config.js";
import { Project } from "./project.js";

export interface CleanResult {
  readonly removed: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

/** What follows a project's name in the name of one of its builds, such as `-1.2.0-beta.candle`. */
const VERSION_AND_EXTENSION = /^-v?\d+(\.\d+)*([-+].*)?\.candle$/;

/**
 * Deletes what `buildProject` writes: a project's executable and its debug information. An executable of another
 * version, or beside a single file, goes only if its debug information shows that it was built from these sources.
 */
export function cleanProject(path: string): CleanResult {
  const { config, output, report } =
    kindOfPath(path) === "script"
      ? { config: undefined, output: executableBeside(path), report: new Report() }
      : new Project(path, "build");
  const removed: string[] = [];
  if (output === undefined) return { removed, diagnostics: report.diagnostics };
  let current = dirname(output);
  try {
    if (!config && !statOf(path)) report.add("E_TASK", `Source file not found: ${resolve(path)}`);
    const executables = config
      ? [output, ...otherVersions(config)]
      : [output].filter((it) => isBuiltFrom(resolve(path), it));
    for (current of report.errors > 0 ? [] : executables.flatMap((it) => [it, debugPathOf(it)])) {
      if (!statOf(current)?.isFile()) continue;
      rmSync(current);
      removed.push(current);
    }
  } catch (error) {
    report.add("E_TASK", (error instanceof FileError ? error : new FileError("clean", current, error)).message);
  }
  return { removed, diagnostics: report.diagnostics };
}

/** Other projects may build into the same folder, under names that begin with this one's. */
function otherVersions({ name, source, output }: Config): string[] {
  return (statOf(output)?.isDirectory() ? readdirSync(output) : [])
    .filter((file) => file.startsWith(name) && VERSION_AND_EXTENSION.test(file.slice(name.length)))
    .map((file) => join(output, file))
    .filter((executable) => isBuiltFrom(source, executable));
}

/** `source` is a file, or a folder of them. */
function isBuiltFrom(source: string, executable: string): boolean {
  const info = statOf(executable)?.isFile() ? readDebugInfo(executable, readBytes(executable)) : undefined;
  return info?.files.some((file) => isUnder(source, file)) ?? false;
}
