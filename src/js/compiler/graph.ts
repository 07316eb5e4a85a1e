/** Loads a script's modules, and joins their imports to their exports. */
import { didYouMean } from "../../source/suggest.js";
import { Binding, type Namespace } from "./analysis/scopes.js";
import type { Walked } from "./analysis/walk.js";
import { asJavaScript } from "./json-modules.js";
import { type Import, ModuleSyntax, type Request } from "./modules.js";
import { parse, sourceOf } from "./parse.js";
import type { Problems } from "./problems.js";

/** A module's text. `file` names it in messages, says by its ending whether it is TypeScript, and is its identity. */
export interface ModuleSource {
  readonly file: string;
  readonly text: string;
}

/** Finds the module that `importer`, a `file`, means by `specifier`. It gives undefined, or throws, if there is none. */
export type Resolver = (
  specifier: string,
  importer: string,
) => ModuleSource | undefined | Promise<ModuleSource | undefined>;

const MAX_MODULES = 10_000;

export class Module implements Namespace {
  readonly dependencies = new Map<Request, Module>();
  walked!: Walked;
  global = "";
  isCyclic = false;

  constructor(readonly syntax: ModuleSyntax) {}

  get isSettled(): boolean {
    const changes = (target: Binding | Namespace | undefined): boolean =>
      target instanceof Binding && target.references.some(({ write, scope }) => write !== "no" && scope.fn.node);
    return !this.isCyclic && !this.names().some((name) => changes(this.find(name)));
  }

  /** This module, and those that it exports all of, nearest first. */
  private starred(): Set<Module> {
    const all = new Set<Module>([this]);
    for (const module of all) for (const request of module.syntax.stars) all.add(module.dependencies.get(request)!);
    return all;
  }

  names(): string[] {
    const names = new Set(Array.from(this.starred(), ({ syntax }) => [...syntax.exports.keys()]).flat());
    return [...names].filter((name) => this.find(name) !== undefined);
  }

  /** Gives nothing for a name that two `export *` give differently, or that leads round in a circle. */
  find(name: string, visited = new Set<string>()): Binding | Namespace | undefined {
    const visit = `${this.syntax.source.file}\0${name}`;
    if (visited.has(visit)) return undefined;
    visited.add(visit);
    const { exports, imports, stars } = this.syntax;
    const local = exports.get(name);
    if (local !== undefined) {
      return imports.has(local) ? this.imported(imports.get(local)!, visited) : this.walked.fn.body.bindings.get(local);
    }
    const found = new Set(
      name === "default" ? [] : stars.map((request) => this.dependencies.get(request)!.find(name, visited)),
    );
    found.delete(undefined);
    return found.size === 1 ? [...found][0] : undefined;
  }

  imported({ from, name }: Import, visited?: Set<string>): Binding | Namespace | undefined {
    const module = this.dependencies.get(from)!;
    return name === undefined ? module : module.find(name, visited);
  }

  /** Reports the imports that no module exports. In TypeScript, one that is not `used` as a value may be a type. */
  checkImports(problems: Problems, used: ReadonlySet<string>): void {
    const { imports, source } = this.syntax;
    for (const [local, entry] of imports) {
      if (this.imported(entry) !== undefined || (isTypeScript(source.file) && !used.has(local))) continue;
      const message = `The module '${entry.from.specifier}' has no export named '${entry.name}'`;
      problems.add("E_IMPORT", message, source, entry.node, () =>
        didYouMean(entry.name!, this.dependencies.get(entry.from)!.names()),
      );
    }
  }
}

function isTypeScript(file: string): boolean {
  return /\.[cm]?ts$/i.test(file);
}

export interface Graph {
  /** In the order in which they are evaluated, so the entry is last. */
  readonly modules: readonly Module[];
  readonly isCyclic: boolean;
}

export async function loadGraph(
  entry: ModuleSource,
  resolve: Resolver | undefined,
  hostModules: readonly string[],
  problems: Problems,
): Promise<Graph> {
  const loaded = new Map<string, Module>();
  const finished = new Set<Module>();
  let isCyclic = false;

  async function find({ specifier, node }: Request, { source }: ModuleSyntax): Promise<ModuleSource> {
    let reason = resolve ? undefined : "imports need a resolver, and none was given";
    try {
      const found = await resolve?.(specifier, source.file);
      if (typeof found?.file === "string" && typeof found.text === "string" && loaded.size < MAX_MODULES) return found;
      if (found)
        reason =
          loaded.size < MAX_MODULES
            ? "a resolver must give { file, text }"
            : `a script is limited to ${MAX_MODULES} modules`;
    } catch (error) {
      reason = (error as Error)?.message;
    }
    throw problems.fatal("E_IMPORT", `Cannot import '${specifier}'`, source, node, reason);
  }

  async function load({ file, text }: ModuleSource): Promise<Module> {
    const known = loaded.get(file);
    isCyclic ||= known !== undefined && !finished.has(known);
    if (known) return known;
    const source = sourceOf(file, text);
    const program = isTypeScript(file)
      ? (await import("./typescript.js")).parseTypeScript(source, problems)
      : parse(source, problems);
    problems.check();
    const module = new Module(new ModuleSyntax(source, program, (specifier) => hostModules.includes(specifier)));
    loaded.set(file, module);
    for (const request of module.syntax.requests) {
      const found = await find(request, module.syntax);
      module.dependencies.set(request, await load(asJavaScript(found, request, source, problems)));
    }
    for (const { specifier, node } of module.syntax.stars) {
      if (hostModules.includes(specifier))
        throw problems.fatal("E_UNSUPPORTED", "export * from a module of the host is not supported", source, node);
    }
    finished.add(module);
    return module;
  }

  await load(entry);
  return { modules: [...finished], isCyclic };
}
