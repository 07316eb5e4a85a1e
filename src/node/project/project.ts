import { statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Diagnostic, Report } from "../../candle/build/diagnostics.js";
import { Draft } from "../../candle/build/draft.js";
import { type Assembly, type LinkOptions, link, type Outcome, orThrow } from "../../candle/build/linker.js";
import { parseSource } from "../../candle/casm/parser.js";
import { kindOfName, PROJECT_FILE } from "../../programs/file-kinds.js";
import { Source } from "../../source/source.js";
import { debugPathOf, executableBeside } from "../build-paths.js";
import { isUnder, statOf, systemMessage, workingFolder } from "../files.js";
import { type Config, parseConfig } from "./config.js";
import { Inputs, type SourceFile } from "./inputs.js";

export interface ProjectOptions extends LinkOptions {
  /** Overrides the configuration. Without it a project follows `candlec.toml`, and a single file keeps everything. */
  readonly eliminate?: boolean | undefined;
}

/** A folder with a `candlec.toml`, or a single `.casm` file, which has no `config`. */
export class Project {
  readonly report = new Report();
  readonly inputs: Inputs;
  config: Config | undefined;
  /** Where `build` writes unless told otherwise. Missing if the project could not be opened. */
  output: string | undefined;
  private readonly path: string;

  /** `path` is the folder, its `candlec.toml` or a `.casm` file. What goes wrong is in `report`. */
  constructor(
    path: string,
    private readonly task: "build" | "check",
  ) {
    this.path = resolve(path);
    this.inputs = new Inputs(this.report, task === "build" ? "E_TASK" : "E_IO");
    if (kindOfName(this.path) === "casm" && !statOf(this.path)?.isDirectory()) {
      this.output = executableBeside(this.path);
      return;
    }
    const config = this.readConfig(basename(this.path) === PROJECT_FILE ? dirname(this.path) : this.path);
    this.config = config;
    this.output = config && join(config.output, `${config.name}-${config.version}.candle`);
  }

  assemble(options: ProjectOptions): Outcome {
    const { config, report, inputs } = this;
    const files = this.output === undefined ? [] : this.sources();
    if (files.length === 0) return { diagnostics: report.diagnostics };
    const draft = new Draft();
    if (config) {
      draft.main = config.mainModule;
      for (const plugin of config.plugins) draft.plugins.push(plugin);
      for (const resource of this.resources(config)) draft.resources.push(resource);
    }
    for (const { path, module } of files) {
      const source = inputs.text(path, "source file");
      if (source) parseSource(source, module, draft, report);
      else draft.incomplete = true;
    }
    const { eliminate, plugins, allow } = options;
    return link(draft, report, {
      plugins,
      allow,
      task: this.task,
      eliminate: eliminate ?? config?.eliminateCode ?? false,
      eliminateResources: eliminate ?? config?.eliminateResources ?? false,
      reportUnused: config !== undefined || eliminate === true,
    });
  }

  private readConfig(root: string): Config | undefined {
    const path = join(root, PROJECT_FILE);
    const hint = `give a folder with a ${PROJECT_FILE}, a .casm file, or a script (.js, .mjs, .ts)`;
    try {
      const stats = statSync(root, { throwIfNoEntry: false });
      if (!stats) return this.fail(`Project directory not found: ${root}`);
      if (!stats.isDirectory()) return this.fail(`Project path is not a directory: ${root}`, hint);
      if (!statSync(path, { throwIfNoEntry: false })) {
        return this.fail(`Project configuration file not found: ${path}`, hint);
      }
    } catch (error) {
      return this.fail(`Cannot access project directory '${root}': ${systemMessage(error)}`);
    }
    const source = this.inputs.text(path, "project configuration file", "E_TASK");
    return source && parseConfig(source, root, this.report);
  }

  private sources(): SourceFile[] {
    if (!this.config) return [{ path: this.path, module: "main" }];
    const { source } = this.config;
    if (!statOf(source)?.isDirectory()) return this.fail(`Source directory not found: ${source}`) ?? [];
    const files = this.inputs.sources(source);
    if (files.length === 0 && this.report.errors === 0) this.fail(`No .casm source files found in ${source}`);
    return files;
  }

  private resources({ resources, output }: Config): Draft["resources"] {
    if (isUnder(resources, output)) {
      const message = "The output directory is inside the resource directory, so other builds there count as resources";
      this.report.add("W_CONFIG", message, { source: new Source(this.inputs.paths[0]!) });
    }
    return this.inputs.resources(resources, [this.output!, debugPathOf(this.output!)]);
  }

  private fail(message: string, hint?: string): undefined {
    this.report.add("E_TASK", message, undefined, hint);
  }
}

/** Assembles a project or a `.casm` file in memory. Throws `AssemblyError`. */
export function assembleProject(path: string, options: ProjectOptions = {}): Assembly {
  const { inputs: _, ...assembly } = assembleWithInputs(path, options);
  return assembly;
}

/** As `assembleProject`, with the path of every file that the project is made from. */
export function assembleWithInputs(path: string, options: ProjectOptions = {}): Assembly & { inputs: string[] } {
  const project = new Project(path, "build");
  return { ...orThrow(project.assemble(options), { base: workingFolder() }), inputs: project.inputs.paths };
}

/** Every error and warning of a project or a `.casm` file. Writes nothing. */
export function checkProject(path: string, options: ProjectOptions = {}): readonly Diagnostic[] {
  return new Project(path, "check").assemble(options).diagnostics;
}
