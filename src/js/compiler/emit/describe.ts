/** Tells debuggers where the variables of the source are. Nothing here writes an instruction. */
import type { Home } from "../../../candle/build/code.js";
import { isConstant } from "../../../candle/format/debug-info.js";
import { MARK_PREFIX, MARKS } from "../../debug-marks.js";
import { Binding, type Fn, THIS } from "../analysis/scopes.js";
import { type acorn, namesIn } from "../ast.js";
import type { Module } from "../graph.js";
import { type Emitter, type Register, THIS_REGISTER, VOID } from "./emitter.js";
import type { Output } from "./output.js";

/** The instruction from which a variable has its value. Until then its register holds whatever was last in it. */
const readyFrom = new WeakMap<Binding, number>();
/** The variables of outer functions that a function uses without capturing them: constants, and those in globals. */
const borrowed = new WeakMap<Fn, Set<Binding>>();

/** Marks the instructions from `from` up to the next one that is written. */
export function mark(e: Emitter, name: string, from: number, register: Register = VOID): void {
  if (!e.output.isLibrary) e.code.variable(name, register, from, e.code.count);
}

/** The variables that a declaration's pattern names have their values from the next instruction on. */
export function markReady(e: Emitter, pattern: acorn.Pattern): void {
  for (const name of namesIn(pattern)) {
    const binding = e.notes.declared.get(name);
    if (binding) readyFrom.set(binding, e.code.count);
  }
}

function isNamedInSource({ name }: Binding): boolean {
  return !name.startsWith(MARK_PREFIX) && !/[# ]/.test(name);
}

function homeOf(e: Emitter, binding: Binding): Home | undefined {
  const { global, constant, isBoxed } = binding;
  if (global !== undefined) return { global };
  const { register, slot } = e.homes.get(binding) ?? {};
  if (register === undefined) return isConstant(constant) ? { constant: constant! } : undefined;
  if (isBoxed) return slot === undefined ? { register, element: 0 } : undefined;
  return slot === undefined ? { register } : { register, element: slot };
}

/** Without `to`, the variable lasts to the end of the function. */
function describe(e: Emitter, binding: Binding, from: number, to?: number): void {
  const home = isNamedInSource(binding) ? homeOf(e, binding) : undefined;
  if (home) e.code.variable(binding.name, home, from, to);
}

/** Tells where a scope's variables have been since instruction `from`. */
export function describeVariables(e: Emitter, bindings: Iterable<Binding>, from: number): void {
  if (e.output.isLibrary) return;
  for (const binding of bindings) {
    describe(e, binding, Math.max(from, readyFrom.get(binding) ?? 0), e.code.count);
    lend(e, binding);
  }
}

/** Inner functions are written later, and then describe the variable too. */
function lend(e: Emitter, binding: Binding): void {
  if (binding.global === undefined && binding.constant === undefined) return;
  for (const { scope } of binding.references) {
    if (scope.fn !== e.fn) borrowed.set(scope.fn, (borrowed.get(scope.fn) ?? new Set()).add(binding));
  }
}

/** Tells of all that a function's body, which starts at instruction `from`, can name outside its blocks. */
export function describeFunction(e: Emitter, from: number): void {
  if (e.output.isLibrary) return;
  const { captures, head, body, node } = e.fn;
  // A method that never says `this` has no variable for it, but every call of a method passes it.
  if (node!.role && !head.bindings.has(THIS)) e.code.variable(THIS, THIS_REGISTER, from, e.code.count);
  describeVariables(e, new Set([...head.bindings.values(), ...body.bindings.values()]), from);
  for (const binding of new Set([...captures, ...(borrowed.get(e.fn) ?? [])])) describe(e, binding, 0);
}

/** Tells of the variables at the top of a module, whose statements start at instruction `from`. */
export function describeModule(e: Emitter, from: number): void {
  if (e.output.isLibrary) return;
  e.code.variable(MARKS.module, VOID);
  for (const binding of e.fn.body.bindings.values()) {
    const { name, global } = binding;
    if (global === undefined) describe(e, binding, readyFrom.get(binding) ?? from);
    else if (isNamedInSource(binding)) e.output.builder.variable(name, { global, file: e.fn.source.file });
  }
}

export function describeImports({ builder }: Output, module: Module): void {
  const { imports, source } = module.syntax;
  for (const [name, entry] of imports) {
    const target = name.startsWith(MARK_PREFIX) ? undefined : module.imported(entry);
    // A module that is imported whole is no object unless the script uses it as one, so its exports stand for it.
    const members =
      target && !(target instanceof Binding)
        ? target.names().map((it) => [`${name}.${it}`, target.find(it)] as const)
        : [];
    for (const [shown, found] of [[name, target] as const, ...members]) {
      if (found instanceof Binding) builder.variable(shown, { global: found.global!, file: source.file });
    }
  }
}
