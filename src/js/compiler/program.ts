/** Puts the passes together: from a script's modules to an executable. */
import { VOID } from "../../candle/build/code-builder.js";
import type { DebugInfo } from "../../candle/format/debug-info.js";
import {
  LIBRARY_INIT,
  LIBRARY_MODULE,
  MANIFEST_RESOURCE,
  type Manifest,
  PLUGIN_MODULE,
  PLUGIN_NAME,
  PLUGIN_VERSION,
  SCRIPT_MAIN,
  SCRIPT_MODULE,
} from "../abi.js";
import { Binding, Fn, Reference, Scope } from "./analysis/scopes.js";
import { placeVariables, resolveNames } from "./analysis/storage.js";
import { walkModule } from "./analysis/walk.js";
import { identifier } from "./ast.js";
import { declarationsOf } from "./declarations.js";
import { describeImports } from "./emit/describe.js";
import type { Emitter } from "./emit/emitter.js";
import { beginFunction } from "./emit/functions.js";
import { append } from "./emit/literals.js";
import { writeModule, writePending } from "./emit/module.js";
import { readNamespace } from "./emit/names.js";
import { Output } from "./emit/output.js";
import { enterScope, loadGlobal } from "./emit/variables.js";
import type { Graph, Module } from "./graph.js";
import { libraryIndex, linkLibrary } from "./link-library.js";
import type { Problems } from "./problems.js";

/** A compiled script: a Candle executable that requires the `js` plugin, and what ties it to its source. */
export interface CompiledScript {
  readonly bytes: Uint8Array;
  readonly debugInfo: DebugInfo;
}

/** A module's name in the names of its globals. It leaves out the folder, so that saves outlive a move. */
function labelOf(module: Module, isEntry: boolean): string {
  return isEntry ? "" : `${module.syntax.source.file.replace(/^.*[\\/]|\.[^.]*$/g, "").toWellFormed()}.`;
}

function analyse(output: Output, { modules, isCyclic }: Graph): Manifest["variables"] {
  const variables: Manifest["variables"][number][] = [];
  const free = new Map<Module, Reference[]>();
  for (const module of modules) {
    const { source, body, exports } = module.syntax;
    const label = output.unique(`${labelOf(module, module === modules.at(-1))}js`);
    module.global = `${label}:%namespace`;
    const declared = declarationsOf(module.syntax);
    module.walked = walkModule(output, source, label, body);
    free.set(module, resolveNames(module.walked));
    const { bindings } = module.walked.fn.body;
    // A hot reload finds each class by its global, so a class has one even if no function names it.
    for (const local of [
      ...exports.values(),
      ...declared.flatMap(({ name, kind }) => (kind === "class" ? name : [])),
    ]) {
      const binding = bindings.get(local);
      if (binding) binding.isExported = true;
    }
    placeVariables(module.walked, output, isCyclic);
    for (const { name, member, kind, fingerprint } of declared) {
      const { global } = bindings.get(name)!;
      if (global !== undefined)
        variables.push([member === undefined ? global : `${global}.${member}`, kind, fingerprint]);
    }
  }
  for (const [module, references] of free) {
    module.checkImports(output.problems, new Set(references.map(({ node }) => node.name)));
    for (const reference of references) {
      const entry = module.syntax.imports.get(reference.node.name);
      const target = entry && module.imported(entry);
      if (target) reference.import(target);
    }
  }
  for (const module of modules) module.isCyclic = isCyclic;
  output.problems.check();
  return variables;
}

/** A function with no source of its own. */
function beginGlue(output: Output, module: Module, name: string): Emitter {
  const fn = new Fn(undefined, undefined, module.syntax.source, name, name);
  fn.head = fn.body = new Scope(undefined, fn, true, "", 0);
  return beginFunction(output, fn, 0, true);
}

/**
 * Writes the function that evaluates each module in turn. A module that awaits, or that imports one that does, gives a
 * promise, and so does this function if the entry is such a module.
 */
function writeMain(output: Output, { modules, isCyclic }: Graph): Manifest["exports"] {
  const entry = modules.at(-1)!;
  const e = beginGlue(output, entry, SCRIPT_MAIN);
  const [result, fn, waitsFor] = [e.temporary(), e.temporary(), e.temporary()];
  if (isCyclic) for (const { walked } of modules) enterScope(e, walked.fn.body);
  const promises = new Map<Module, string>();
  for (const module of modules) {
    const { walked, dependencies, syntax } = module;
    e.loadFunction(fn, SCRIPT_MODULE, output.calleeOf(walked.fn).name);
    const awaited = [...new Set(dependencies.values())].flatMap((dependency) => promises.get(dependency) ?? []);
    if (walked.fn.isAsync && isCyclic) {
      output.problems.refuse("await at the top level, where modules import each other,", syntax.source, {
        start: 0,
        end: 0,
      });
    }
    if (awaited.length === 0) e.call(result, fn, []);
    else {
      e.code.arrNew(waitsFor);
      for (const global of awaited) append(e, waitsFor, loadGlobal(e, result, global));
      e.helper(result, "evaluateAfter", fn, waitsFor);
    }
    if (awaited.length === 0 && !walked.fn.isAsync) continue;
    promises.set(module, `${module.global} promise`);
    e.code.storeGlobal(result, promises.get(module)!);
  }
  const exports = entry.names().map((name) => {
    const target = entry.find(name)!;
    if (target instanceof Binding) return [name, target.global!] as const;
    readNamespace(
      e,
      fn,
      new Reference(identifier({ type: "", start: 0, end: 0 }, name), e.fn.body, 0, 0, "no").import(target),
    );
    return [name, target.global] as const;
  });
  e.code.ret(result);
  return exports;
}

/** The top level makes the built-ins, runs the modules, and then runs whatever their promises have left to do. */
function writeTopLevel({ builder, needs }: Output): void {
  const code = builder.topLevel({ frame: "hidden" });
  const [fn, result] = [code.register(), code.register()];
  const load = (module: string, name: string): unknown => code.loadMod(fn, module).loadFunc(fn, fn, name);
  load(LIBRARY_MODULE, LIBRARY_INIT);
  code.call(VOID, fn);
  load(SCRIPT_MODULE, SCRIPT_MAIN);
  code.call(result, fn);
  needs.functions.add("finishMain");
  load(LIBRARY_MODULE, "finishMain");
  code.call(VOID, fn, VOID, VOID, result).loadConst(result, 0).exit(result);
}

export function compileGraph(graph: Graph, problems: Problems): CompiledScript {
  const output = new Output(problems, libraryIndex());
  const { builder } = output;
  const variables = analyse(output, graph);
  const exports = writeMain(output, graph);
  for (const { walked, syntax } of graph.modules) {
    builder.source(syntax.source.file, syntax.source.text);
    writeModule(output, walked.fn, syntax.body, graph.isCyclic);
  }
  for (const module of graph.modules) describeImports(output, module);
  writePending(output);
  problems.check();
  writeTopLevel(output);
  const functions = { [SCRIPT_MODULE]: output.infos, [LIBRARY_MODULE]: linkLibrary(builder, output.needs) };
  builder.plugin(PLUGIN_NAME, PLUGIN_VERSION).hideModule(PLUGIN_MODULE).hideModule(LIBRARY_MODULE);
  builder.resource(MANIFEST_RESOURCE, JSON.stringify({ functions, exports, variables } satisfies Manifest));
  const { bytes, debugInfo } = builder.build({ lint: false });
  return { bytes, debugInfo };
}
