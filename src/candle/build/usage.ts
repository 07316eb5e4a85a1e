import type { Code } from "./code.js";
import type { Draft, FunctionDraft, ModuleDraft } from "./draft.js";
import { analyse, type Flow } from "./flow.js";

/** The analysed program, with its functions indexed by name. A name that is defined twice has two. */
export class Survey {
  private readonly flows = new Map<Code, Flow>();
  private readonly moduleOf = new Map<FunctionDraft, string>();
  private readonly index = new Map<string, Map<string, FunctionDraft[]>>();

  constructor(readonly draft: Draft) {
    for (const { name, functions } of draft.modules.values()) {
      const byName = new Map<string, FunctionDraft[]>();
      this.index.set(name, byName);
      for (const record of functions) {
        append(byName, record.name, record);
        this.moduleOf.set(record, name);
      }
    }
  }

  get top(): Flow | undefined {
    return this.draft.top && this.analysed(this.draft.top, undefined);
  }

  find(module: string, name: string): readonly FunctionDraft[] {
    return this.index.get(module)?.get(name) ?? [];
  }

  flow(record: FunctionDraft): Flow {
    return record.code ? this.analysed(record.code, this.moduleOf.get(record)) : { uses: [], opaque: true };
  }

  /** Of `functions` and of the top-level code. */
  flowsOf(functions: Iterable<FunctionDraft>): Flow[] {
    return Array.from(functions, (record) => this.flow(record)).concat(this.top ?? []);
  }

  /** The functions that the start-up code calls. */
  roots(): readonly FunctionDraft[] {
    return this.draft.top ? [] : this.find(this.draft.main, "main");
  }

  /** Code is analysed when first asked about, so a build that neither lints nor eliminates pays nothing for it. */
  private analysed(code: Code, module: string | undefined): Flow {
    const flow = this.flows.get(code) ?? analyse(code, module);
    this.flows.set(code, flow);
    return flow;
  }
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export interface Usage {
  readonly modules: ReadonlySet<ModuleDraft>;
  readonly functions: ReadonlySet<FunctionDraft>;
}

export function everything({ modules }: Draft): Usage {
  const all = Array.from(modules.values());
  return { modules: new Set(all), functions: new Set(all.flatMap(({ functions }) => functions)) };
}

/**
 * All that the program can reach. Names are always literals, so that is whatever reachable code names: a function
 * loaded from a module that is not certain counts in every module that is itself reachable.
 */
export function findUsage(survey: Survey): Usage {
  const { draft } = survey;
  const modules = new Set<ModuleDraft>();
  const functions = new Set<FunctionDraft>(survey.roots());
  const looseNames = new Set<string>();
  /** The functions of the modules reached so far. */
  const candidates = new Map<string, FunctionDraft[]>();

  function reachModule(name: string): void {
    const module = draft.modules.get(name);
    if (!module || modules.has(module)) return;
    modules.add(module);
    for (const record of module.functions) {
      if (looseNames.has(record.name)) functions.add(record);
      else append(candidates, record.name, record);
    }
  }

  function follow({ uses }: Flow): void {
    for (const { kind, name, subject } of uses) {
      if (kind === "module") reachModule(name);
      if (kind !== "function" || (!subject && looseNames.has(name))) continue;
      if (!subject) looseNames.add(name);
      for (const record of subject ? survey.find(subject.module, name) : (candidates.get(name) ?? [])) {
        functions.add(record);
      }
    }
  }

  if (survey.top?.opaque) return everything(draft);
  if (survey.top) follow(survey.top);
  else reachModule(draft.main);
  for (const record of functions) {
    const flow = survey.flow(record);
    if (flow.opaque) return everything(draft);
    follow(flow);
  }
  return { modules, functions };
}

/** The resources that top-level code or any of `functions` can load. */
export function findResources(survey: Survey, functions: Iterable<FunctionDraft>): Set<string> {
  const flows = survey.flowsOf(functions);
  if (flows.some(({ opaque }) => opaque)) return new Set(survey.draft.resources.map(({ id }) => id));
  const ids = new Set<string>();
  for (const { uses } of flows) for (const { kind, name } of uses) if (kind === "resource") ids.add(name);
  return ids;
}

/** The functions that a chain of certain calls leads to from the start-up code. */
export function findCalled(survey: Survey): Set<FunctionDraft> {
  const called = new Set(survey.roots());
  const follow = ({ uses }: Flow): void => {
    for (const { kind, subject } of uses) {
      if (kind === "call" && subject)
        for (const record of survey.find(subject.module, subject.function!)) called.add(record);
    }
  };
  if (survey.top) follow(survey.top);
  for (const record of called) follow(survey.flow(record));
  return called;
}
