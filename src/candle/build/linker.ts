import type { FormatOptions } from "../../source/report.js";
import { didYouMean } from "../../source/suggest.js";
import type { DebugInfo } from "../format/debug-info.js";
import { type ResourceRecord, writeExecutable } from "../format/executable.js";
import { MAX_MODULES, MAX_RESOURCE_BYTES, MAX_TABLE_LENGTH } from "../format/limits.js";
import { AssemblyError, type Diagnostic, type Report, type WarningCode } from "./diagnostics.js";
import type { Draft, ModuleDraft } from "./draft.js";
import { layOut } from "./layout.js";
import { Linter, type PluginInterface } from "./lint.js";
import { everything, findResources, findUsage, Survey, type Usage } from "./usage.js";

export interface LinkOptions {
  /** Leaves out the modules, functions and resources that the program cannot reach. Off by default. */
  readonly eliminate?: boolean | undefined;
  /** The plugins whose contents are known, so that a misspelt name or a wrong call of theirs gets a warning. */
  readonly plugins?: readonly PluginInterface[] | undefined;
  /** The program will get no plugins but `plugins`, so requiring any other gets a warning. */
  readonly onlyPlugins?: boolean | undefined;
  /** False skips the checks of names and calls, which take most of the time of linking. */
  readonly lint?: boolean | undefined;
  /** Warnings not to report. */
  readonly allow?: readonly WarningCode[] | undefined;
}

/** What a project sets beyond `LinkOptions`. */
export interface LinkSettings extends LinkOptions {
  /** Follows `eliminate` unless it is set. */
  readonly eliminateResources?: boolean;
  /** Warns of what is unused even if it is kept. */
  readonly reportUnused?: boolean;
  /** The reference assembler's `build` gives some faults other codes and words than its `check`. */
  readonly task?: "build" | "check";
}

export interface Assembly {
  /** A Candle version 1 executable. */
  readonly bytes: Uint8Array;
  readonly debugInfo: DebugInfo;
  /** Warnings only. */
  readonly diagnostics: readonly Diagnostic[];
}

/** An `Assembly`, or with errors only their diagnostics. */
export type Outcome = Assembly | { readonly bytes?: undefined; readonly diagnostics: readonly Diagnostic[] };

export function orThrow(outcome: Outcome, options?: FormatOptions): Assembly {
  if (!outcome.bytes) throw new AssemblyError(outcome.diagnostics, options);
  return outcome;
}

/** Checks the program as a whole and, if `report` has no error by then, writes it. */
export function link(draft: Draft, report: Report, settings: LinkSettings): Outcome {
  return new Linker(draft, report, settings).run();
}

class Linker {
  private readonly survey: Survey;
  private readonly building: boolean;

  constructor(
    private readonly draft: Draft,
    private readonly report: Report,
    private readonly settings: LinkSettings,
  ) {
    this.survey = new Survey(draft);
    this.building = settings.task === "build";
  }

  run(): Outcome {
    const { draft, survey, report } = this;
    const { eliminate = false, eliminateResources = eliminate, reportUnused = eliminate } = this.settings;
    const { lint = true, plugins = [], onlyPlugins = false } = this.settings;
    if (!draft.incomplete) this.checkMainExists();
    const judgesUse = reportUnused && report.errors === 0;
    const all = everything(draft);
    const used = judgesUse ? findUsage(survey) : all;
    const kept = eliminate ? used : all;
    if (lint && !draft.incomplete) {
      const linter = new Linter(survey, plugins, report);
      linter.checkPlugins(onlyPlugins);
      linter.checkCode(used);
    }
    for (const module of draft.modules.values()) this.reportUse(module, used, kept);
    const needed = judgesUse ? findResources(survey, kept.functions) : undefined;
    const resources = this.readResources(needed, eliminateResources);
    const modules = Array.from(draft.modules.values())
      .filter((module) => kept.modules.has(module))
      .map((module) => ({ ...module, functions: module.functions.filter((record) => kept.functions.has(record)) }));
    this.checkLimits(modules.length, resources.length);
    this.checkDuplicates(kept);
    this.checkMainCounts();

    const diagnostics = report.diagnostics.filter((diagnostic) => !this.isAllowed(diagnostic));
    if (diagnostics.some(({ severity }) => severity === "error")) return { diagnostics };
    const { debugInfo, ...layout } = layOut(draft, modules);
    return { bytes: writeExecutable({ ...layout, plugins: draft.plugins, resources }), debugInfo, diagnostics };
  }

  private isAllowed({ severity, code, file }: Diagnostic): boolean {
    if (severity === "warning" && this.settings.allow?.includes(code as WarningCode)) return true;
    return this.draft.allowed.get(file!)?.has(code as WarningCode) ?? false;
  }

  private checkMainExists(): void {
    const { draft, report } = this;
    if (draft.top || this.survey.roots().length > 0) return;
    const code = this.building ? "E_TASK" : "E_SEMANTIC";
    const module = draft.modules.get(draft.main);
    if (module) {
      const names = module.functions.map(({ name }) => name);
      const hint = didYouMean("main", names) ? "check its spelling" : "the program starts at 'function main():'";
      report.add(code, "Main module must contain a 'main' function", module.functions[0]?.span ?? module.span, hint);
      return;
    }
    const other = Array.from(draft.modules.keys()).find((name) => this.survey.find(name, "main").length > 0);
    const hint = other === undefined ? undefined : `module '${other}' has a 'main': name it in .main or main_module`;
    const message = `Main module was not found: ${draft.main}`;
    report.add(code, message, draft.mainSpan, didYouMean(draft.main, draft.modules.keys()) ?? hint);
  }

  private checkMainCounts(): void {
    const [main] = this.survey.roots();
    if (!main || main.parameters + main.captures === 0) return;
    const message = "The main function must not have parameters or captures";
    this.report.add(this.building ? "E_LINK" : "E_SEMANTIC", message, main.span);
  }

  private reportUse(module: ModuleDraft, used: Usage, kept: Usage): void {
    const { report } = this;
    const { name, functions } = module;
    for (const record of functions) {
      if (!record.code?.addedReturn || record.code.faulty || !kept.functions.has(record)) continue;
      const message = `function has no 'ret' instruction: '${name}::${record.name}'; inserted 'ret void'`;
      report.add("W_MISSING_RET", message, record.span);
    }
    const fate = omitted(used === kept);
    if (!used.modules.has(module)) {
      report.add("W_UNUSED_MODULE", `Unused module: ${name}${fate}`, functions[0]?.span ?? module.span);
      return;
    }
    for (const record of functions) {
      if (used.functions.has(record)) continue;
      report.add("W_UNUSED_FUNCTION", `Unused function: ${name}::${record.name}${fate}`, record.span);
    }
  }

  private readResources(needed: ReadonlySet<string> | undefined, eliminate: boolean): ResourceRecord[] {
    const { report } = this;
    const records: ResourceRecord[] = [];
    const ids = new Set<string>();
    for (const { id, span, read } of this.draft.resources) {
      if (needed && !needed.has(id)) {
        const name = span && span.line === undefined ? span.source.file : id;
        report.add("W_UNUSED_RESOURCE", `Unused resource: ${name}${omitted(eliminate)}`, span);
      }
      if (eliminate && !needed?.has(id)) continue;
      if (ids.has(id)) report.add("E_LINK", `Duplicate resource: ${id}`, span);
      ids.add(id);
      const data = read();
      if (data && data.length > MAX_RESOURCE_BYTES) report.add("E_LINK", oversizedResource(id), span);
      else if (data) records.push({ id, data });
    }
    return records;
  }

  private checkLimits(modules: number, resources: number): void {
    const { report } = this;
    if (modules > MAX_MODULES) report.add("E_LINK", `Module count must be between 1 and ${MAX_MODULES}`);
    if (this.draft.plugins.length > MAX_TABLE_LENGTH) {
      report.add("E_LINK", `Plugin dependency count exceeds ${MAX_TABLE_LENGTH}`);
    }
    if (resources > MAX_TABLE_LENGTH) report.add("E_LINK", `Resource count exceeds ${MAX_TABLE_LENGTH}`);
  }

  private checkDuplicates(kept: Usage): void {
    for (const { name: module, functions } of this.draft.modules.values()) {
      for (const record of functions) {
        const [first] = this.survey.find(module, record.name);
        if (first === record) continue;
        const hint = first!.span?.line === undefined ? undefined : `the first is on line ${first!.span.line}`;
        if (this.building) {
          const code = kept.functions.has(record) ? "E_LINK" : "W_DUPLICATE_FUNCTION";
          this.report.add(code, `Duplicate function: ${module}::${record.name}`, record.span, hint);
        } else {
          const message = `Duplicate function '${record.name}' in module '${module}'`;
          this.report.add("E_DUPLICATE_FUNCTION", message, record.span, hint);
        }
      }
    }
  }
}

export function oversizedResource(id: string): string {
  return `Resource '${id}' exceeds ${MAX_RESOURCE_BYTES} bytes`;
}

function omitted(eliminated: boolean): string {
  return eliminated ? "; will be omitted from final executable" : "";
}
