import { realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import type { Diagnostic } from "../../candle/build/diagnostics.js";
import type { Assembly } from "../../candle/build/linker.js";
import { debugPathOf } from "../build-paths.js";
import { writeDebugInfo } from "../debug-file.js";
import { destinationOf } from "../destination.js";
import { FileError, isSameFile, makeFolder, statOf, writeAtomically } from "../files.js";
import { isNamedAsSource } from "../outputs.js";
import { Project, type ProjectOptions } from "./project.js";

export interface BuildProjectOptions extends ProjectOptions {
  /** The executable's path, or an existing folder to put it in. */
  readonly output?: string | undefined;
  /** Any warning fails the build. */
  readonly denyWarnings?: boolean | undefined;
}

export interface BuildResult {
  /** The executable's path. Missing if the build failed. */
  readonly output?: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** Writes an executable, then its debug information beside it. Each file is replaced whole or not at all. */
export function writeProgram(path: string, { bytes, debugInfo }: Pick<Assembly, "bytes" | "debugInfo">): void {
  makeFolder(dirname(path));
  writeAtomically(path, bytes);
  // Nothing goes beside a device, a pipe or a name such as `/dev/stdout`.
  if (statOf(path)?.isFile() && typeof destinationOf(path) === "string") writeDebugInfo(path, bytes, debugInfo);
}

/** With any warning among `diagnostics`, the error that `--deny-warnings` adds to them. */
export function denyWarnings(diagnostics: readonly Diagnostic[]): readonly Diagnostic[] {
  if (diagnostics.length === 0 || diagnostics.some(({ severity }) => severity === "error")) return diagnostics;
  return [...diagnostics, failure("Warnings are treated as errors")];
}

function failure(message: string): Diagnostic {
  return { severity: "error", code: "E_TASK", message };
}

/** Assembles a project or a `.casm` file and writes the result. A build that fails leaves the earlier one whole. */
export function buildProject(path: string, options: BuildProjectOptions = {}): BuildResult {
  const project = new Project(path, "build");
  if (project.output === undefined) return { diagnostics: project.report.diagnostics };
  const output = outputPath(project.output, options.output);
  const outcome = project.assemble(options);
  const { diagnostics } = outcome;
  if (!outcome.bytes) return { diagnostics };
  if (options.denyWarnings && diagnostics.length > 0) return { diagnostics: denyWarnings(diagnostics) };
  return writeBuild(output, outcome, project.inputs.paths, diagnostics);
}

/** Where a build goes: to `usual` unless the user has `given` a file, or a folder to put it in. */
export function outputPath(usual: string, given: string | undefined): string {
  if (given === undefined) return usual;
  return /[/\\]$/.test(given) || statOf(given)?.isDirectory() ? resolve(given, basename(usual)) : resolve(given);
}

/** Writes a program that was built from the files at `paths`, and adds to its `diagnostics` whatever goes wrong. */
export function writeBuild(
  output: string,
  program: Pick<Assembly, "bytes" | "debugInfo">,
  paths: readonly string[],
  diagnostics: readonly Diagnostic[],
): BuildResult {
  const refusal = whyNotReplace(output, paths) ?? whyNotReplace(debugPathOf(output), paths);
  if (refusal) return { diagnostics: [...diagnostics, failure(refusal)] };
  try {
    writeProgram(output, program);
    return { output, diagnostics };
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    if (error.path !== debugPathOf(output)) return { diagnostics: [...diagnostics, failure(error.message)] };
    // The executable is in place by now, and runs without this file.
    return {
      output,
      diagnostics: [...diagnostics, { severity: "warning", code: "W_DEBUG_INFO", message: error.message }],
    };
  }
}

function whyNotReplace(target: string, inputs: readonly string[]): string | undefined {
  if (!statOf(target)?.isFile()) return undefined;
  const isInput = inputs.some((input) => isSameFile(input, target));
  if (!isInput && !isNamedAsSource(target) && !isNamedAsSource(realpathSync(target))) return undefined;
  return `Refusing to write over ${isInput ? "an input of this build" : "a source file"}: ${target}`;
}
