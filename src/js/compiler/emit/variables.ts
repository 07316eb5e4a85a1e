/** Scopes, and reading and writing variables wherever they are kept. */
import { LIBRARY_MODULE, RESERVED } from "../../abi.js";
import { type Binding, type Reference, type Scope, THIS } from "../analysis/scopes.js";
import type { acorn } from "../ast.js";
import { describeVariables } from "./describe.js";
import { type Emitter, type Home, type Register, VOID } from "./emitter.js";
import { makeClosure } from "./functions.js";

/** Registers from here up are left for the values within expressions. */
export const LAST_VARIABLE_REGISTER = 150;

/** The register that is the variable itself, if there is one. */
export function registerOf(e: Emitter, binding: Binding): Register | undefined {
  const home = e.homes.get(binding);
  return home === undefined || home.slot !== undefined || binding.isBoxed ? undefined : home.register;
}

function loadElement(e: Emitter, d: Register, array: Register, index: number): Register {
  e.code.arrGet(d, array, e.load(e.scratch, index));
  return d;
}

/** The register that holds what a home does: the value, or the box of a boxed variable. */
export function contentOf(e: Emitter, { register, slot }: Home): Register {
  return slot === undefined ? register : loadElement(e, e.temporary(), register, slot);
}

function fill(e: Emitter, { register, slot }: Home, content: Register): void {
  if (slot === undefined) e.move(register, content);
  else e.code.arrSet(register, e.load(e.scratch, slot), content);
}

/** Reads a variable, which may give a hole. */
export function loadBinding(e: Emitter, d: Register, binding: Binding): Register {
  const { top } = e;
  if (binding.global !== undefined) loadGlobal(e, d, binding.global);
  else if (binding.isBoxed) loadElement(e, d, contentOf(e, e.homes.get(binding)!), 0);
  else e.move(d, contentOf(e, e.homes.get(binding)!));
  e.top = top;
  return d;
}

export function loadGlobal(e: Emitter, d: Register, global: string): Register {
  if (global.startsWith(`${LIBRARY_MODULE}:`)) e.output.needs.globals.add(global);
  e.code.loadGlobal(d, global);
  return d;
}

/** Writes a variable, with no checks. */
export function storeBinding(e: Emitter, binding: Binding, value: Register): void {
  const { top } = e;
  if (binding.global !== undefined) e.code.storeGlobal(value, binding.global);
  else if (binding.isBoxed) e.code.arrSet(contentOf(e, e.homes.get(binding)!), e.load(e.scratch, 0), value);
  else fill(e, e.homes.get(binding)!, value);
  e.top = top;
}

/** Raises the error for a variable that is used before its declaration, if `value` shows that it is. */
export function checkReady(e: Emitter, binding: Binding, value: Register): void {
  const ready = e.code.label();
  e.jumpIfIs(value, RESERVED.hole, ready, false);
  const tooEarly = "Must call super constructor in derived class before accessing 'this' or returning";
  e.raise("ReferenceError", binding.name === THIS ? tooEarly : `Cannot access '${binding.name}' before initialization`);
  e.code.place(ready);
}

export function readVariable(e: Emitter, d: Register, { binding, needsCheck, node }: Reference): Register {
  if (binding!.constant !== undefined && !needsCheck) return e.load(d, binding!.constant);
  if (!needsCheck) return loadBinding(e, d, binding!);
  const { top } = e;
  const value = loadBinding(e, e.temporary(), binding!);
  e.at(node);
  checkReady(e, binding!, value);
  e.top = top;
  return e.move(d, value);
}

/** Whether assigning is no more than writing the variable. */
export function isPlainTarget({ binding, needsCheck, isImport }: Reference): boolean {
  return binding !== undefined && binding.kind !== "const" && !needsCheck && !isImport;
}

export function assignVariable(e: Emitter, reference: Reference, value: Register): void {
  const { binding, node } = reference;
  const { top } = e;
  e.at(node);
  if (reference.needsCheck && !reference.isImport) readVariable(e, e.temporary(), reference);
  e.top = top;
  if (reference.isImport || binding?.kind === "const") e.raise("TypeError", "Assignment to constant variable.");
  else if (binding !== undefined) storeBinding(e, binding, value);
  else if (e.output.library?.builtins[node.name]) e.refuse(`Replacing the built-in '${node.name}'`, node);
  else if (["undefined", "NaN", "Infinity"].includes(node.name))
    e.raise("TypeError", `Cannot assign to '${node.name}'`);
  else e.operation(VOID, "setGlobal", node.name, value);
}

/** Puts a value in a new box, which takes the place of the variable's old one. */
export function rebox(e: Emitter, binding: Binding, value: Register): void {
  const { top } = e;
  const box = e.temporary();
  e.code.arrNew(box).arrInsert(box, e.load(e.scratch, 0), value);
  fill(e, e.homes.get(binding)!, box);
  e.top = top;
}

/** Gives a variable its home, and its first value if something could read that. `given` is a register that has the value already. */
export function declare(e: Emitter, binding: Binding, given?: Register): void {
  const { spill } = e;
  if (binding.global === undefined) {
    const isSpilled = given === undefined && spill !== undefined && e.top > LAST_VARIABLE_REGISTER;
    const home = isSpilled ? { register: spill.register, slot: spill.used++ } : { register: given ?? e.temporary() };
    e.homes.set(binding, home);
    e.variables.add(home.register);
  }
  const { top } = e;
  const first = given ?? (binding.isChecked ? e.loadHole(e.temporary()) : VOID);
  if (binding.isBoxed) rebox(e, binding, first);
  else if (first !== VOID || (binding.kind === "var" && binding.global === undefined)) storeBinding(e, binding, first);
  e.top = top;
}

/** Declares those of a scope's variables that have no home yet, and makes its hoisted functions. */
export function enterScope(e: Emitter, scope: Scope, isDeclared?: (binding: Binding) => boolean): void {
  for (const binding of scope.bindings.values()) if (!isDeclared?.(binding)) declare(e, binding);
  for (const [binding, fn] of scope.hoisted) {
    const { top } = e;
    if (scope.parent === undefined) markFragment(e, binding.name);
    storeBinding(e, binding, makeClosure(e, registerOf(e, binding) ?? e.temporary(), fn));
    e.top = top;
  }
}

/** In the library's top-level code, starts the piece for a declaration or for one of its members. */
export function markFragment(e: Emitter, owner: string | undefined, key?: string): void {
  if (!e.output.isLibrary || e.fn.node !== undefined) return;
  const { marks } = e.output;
  marks.push({ owner: owner ?? marks.at(-1)!.owner, key });
  e.code.nop();
}

/** Runs `write` inside the scope that analysis found for `node`. */
export function inScope(e: Emitter, node: acorn.Node, write: (scope: Scope) => void): void {
  const scope = e.notes.scopes.get(node)!;
  const { top } = e;
  enterScope(e, scope);
  const from = e.code.count;
  write(scope);
  describeVariables(e, scope.bindings.values(), from);
  for (let register = top; register < e.top; register++) e.variables.delete(register);
  e.top = top;
}
