import { compareBytes, type Span } from "../../source/source.js";
import { didYouMean } from "../../source/suggest.js";
import type { PluginRequirement } from "../format/executable.js";
import type { Code } from "./code.js";
import type { Report } from "./diagnostics.js";
import type { Flow, Use } from "./flow.js";
import { everything, findCalled, type Survey, type Usage } from "./usage.js";

/** As much of a plugin as it takes to check uses of it. The plugins that the VM is given have this shape. */
export interface PluginInterface {
  readonly name: string;
  readonly version: string;
  /** The earlier versions that it can stand in for. */
  readonly serves?: readonly string[] | undefined;
  readonly modules: Readonly<Record<string, Readonly<Record<string, { readonly params: readonly unknown[] }>>>>;
}

interface Signature {
  readonly parameters: number;
  readonly captures: number;
}

/** Reports the names that are certain to be missing, and the calls and closures that are certain not to fit. */
export class Linter {
  /** The signatures in each module that is known, from a source or from a plugin's interface. */
  private readonly modules = new Map<string, Map<string, Signature>>();
  private readonly resources: Set<string>;
  private readonly allModulesKnown: boolean;
  private foreignModule: boolean | undefined;

  constructor(
    private readonly survey: Survey,
    private readonly interfaces: readonly PluginInterface[],
    private readonly report: Report,
  ) {
    const { plugins, modules, resources } = survey.draft;
    const required = plugins.map((requirement) => this.interfaceOf(requirement));
    this.allModulesKnown = !required.includes(undefined);
    for (const plugin of new Set(required)) {
      for (const [module, functions] of Object.entries(plugin?.modules ?? {})) {
        const signatures = Object.entries(functions).map(
          ([name, { params }]) => [name, { parameters: params.length, captures: 0 }] as const,
        );
        this.modules.set(module, new Map(signatures));
      }
    }
    for (const { name, functions } of modules.values()) {
      this.modules.set(name, new Map(functions.map((record) => [record.name, record])));
    }
    this.resources = new Set(resources.map(({ id }) => id));
  }

  /**
   * Unless the known plugins are the `only` ones, an unknown one may well be the user's own. It is then reported only if
   * its name is close to a known one's, and the program loads no module that it might be there to provide.
   */
  checkPlugins(only: boolean): void {
    const { interfaces, report } = this;
    const { plugins, pluginSpans } = this.survey.draft;
    const names = interfaces.map(({ name }) => name);
    for (const requirement of plugins) {
      if (this.interfaceOf(requirement)) continue;
      const { name, version } = requirement;
      const spans = pluginSpans.get(requirement);
      const namesake = interfaces.find((known) => known.name === name);
      const suggestion = didYouMean(name, names);
      if (namesake) {
        const hint = `did you mean '${namesake.version}'?`;
        report.add("W_UNKNOWN_PLUGIN", `Unknown version of plugin ${name}: ${version}`, spans?.version, hint);
      } else if (only || (suggestion && !this.loadsForeignModule())) {
        const hint = suggestion ?? (names.length > 0 ? `the plugins here are: ${names.join(", ")}` : undefined);
        report.add("W_UNKNOWN_PLUGIN", `Unknown plugin: ${name}`, spans?.name, hint);
      }
    }
  }

  /** Calls are checked only in the functions that are `used`. */
  checkCode(used: Usage): void {
    const { survey } = this;
    const called = findCalled(survey);
    const byName = (a: { name: string }, b: { name: string }): number => compareBytes(a.name, b.name);
    if (survey.top) this.body(survey.draft.top!, survey.top, true, true);
    for (const { functions } of Array.from(survey.draft.modules.values()).sort(byName)) {
      for (const record of functions.toSorted(byName)) {
        if (record.code) this.body(record.code, survey.flow(record), used.functions.has(record), called.has(record));
      }
    }
  }

  private interfaceOf({ name, version }: PluginRequirement): PluginInterface | undefined {
    return this.interfaces.find(
      (known) => known.name === name && [known.version, ...(known.serves ?? [])].includes(version),
    );
  }

  /** Whether any code loads a module that neither the program nor a known plugin has. */
  private loadsForeignModule(): boolean {
    const { survey } = this;
    const isForeign = (name: string): boolean =>
      !this.modules.has(name) && !this.interfaces.some(({ modules }) => Object.hasOwn(modules, name));
    this.foreignModule ??= survey
      .flowsOf(everything(survey.draft).functions)
      .some(({ uses }) => uses.some(({ kind, name }) => kind === "module" && isForeign(name)));
    return this.foreignModule;
  }

  private body(code: Code, { uses }: Flow, used: boolean, called: boolean): void {
    for (const use of uses) {
      if (use.kind !== "call" && use.kind !== "closure") this.checkName(code, use);
      else if (used) this.checkCounts(code, use, called);
    }
  }

  private checkName(code: Code, use: Use): void {
    const { report, modules, resources } = this;
    const { kind, name, subject } = use;
    const functions = subject && modules.get(subject.module);
    if (kind === "module" && this.allModulesKnown && !modules.has(name)) {
      report.add("W_UNKNOWN_MODULE", `Unknown module: ${name}`, this.span(code, use), () => this.moduleHint(name));
    } else if (kind === "resource" && !resources.has(name)) {
      const hint = (): string | undefined => didYouMean(name, resources);
      report.add("W_UNKNOWN_RESOURCE", `Unknown resource: ${name}`, this.span(code, use), hint);
    } else if (functions && !functions.has(name)) {
      const hint = (): string | undefined => didYouMean(name, functions.keys());
      report.add("W_UNKNOWN_FUNCTION", `Unknown function: ${subject.module}::${name}`, this.span(code, use), hint);
    }
  }

  private moduleHint(name: string): string {
    const plugin = this.interfaces.find(({ modules }) => Object.hasOwn(modules, name));
    if (plugin) return `require its plugin: .plugin ${JSON.stringify(plugin.name)} ${JSON.stringify(plugin.version)}`;
    return didYouMean(name, this.modules.keys()) ?? "if a plugin provides it, require that plugin";
  }

  private checkCounts(code: Code, use: Use, called: boolean): void {
    const { kind, subject, count } = use;
    const signature = subject && this.modules.get(subject.module)?.get(subject.function!);
    if (!signature) return;
    const { report } = this;
    const { parameters, captures } = signature;
    const callee = `'${subject.module}::${subject.function}'`;
    const inSource = this.survey.draft.modules.has(subject.module);
    if (kind === "closure") {
      if (count === captures) return;
      // The reference assembler builds a program that has this fault in a function it never sees called.
      const message = `${callee} expects exactly ${captures} captures, but ${count} were supplied`;
      report.add(called && inSource ? "E_CAPTURE_COUNT" : "W_CAPTURE_COUNT", message, this.span(code, use));
      return;
    }
    // A plugin's last parameters are often optional, and it does not say which.
    if (count > parameters || (count < parameters && inSource)) {
      const [warning, effect] =
        count > parameters
          ? (["W_EXTRA_ARGUMENTS", "extra parameters will be ignored"] as const)
          : (["W_MISSING_ARGUMENTS", "missing parameters will be filled with void"] as const);
      const message = `${callee} expects ${parameters} parameters, but ${count} were supplied; ${effect}`;
      report.add(warning, message, this.span(code, use));
    }
    if (captures > 0 && !subject.closure) {
      const message = `${callee} is called without a closure, so its captures will be null`;
      report.add("W_MISSING_CLOSURE", message, this.span(code, use), "make one with closure_new");
    }
  }

  /** A load is marked at its name, and a call at its mnemonic. */
  private span(code: Code, { kind, index }: Use): Span | undefined {
    const start = code.spanOf(index);
    const part = kind === "call" || kind === "closure" ? "mnemonic" : "name";
    return start && (this.survey.draft.narrowers.get(start.source)?.(start, part) ?? start);
  }
}
