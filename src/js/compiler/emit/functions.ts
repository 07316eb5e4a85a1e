/** Functions: making their closures, and what they do on entry. */
import { MAX_ARITY } from "../../../candle/format/limits.js";
import { ARGUMENT_REGISTERS, type FunctionInfo } from "../../abi.js";
import { hostLength } from "../../host-names.js";
import {
  ALL_PARAMETERS,
  ARGUMENTS,
  type Binding,
  COUNT,
  type Fn,
  FRESH,
  NEW_TARGET,
  THIS,
} from "../analysis/scopes.js";
import type { acorn, FunctionNode } from "../ast.js";
import { describeFunction } from "./describe.js";
import { COUNT_REGISTER, Emitter, FIRST_ARGUMENT, type Register, THIS_REGISTER, VOID } from "./emitter.js";
import { append } from "./literals.js";
import type { Output } from "./output.js";
import { assignPattern } from "./patterns.js";
import { returnExpression, statements } from "./statements.js";
import { RESUME_ARGUMENTS, Suspensions } from "./suspend.js";
import {
  contentOf,
  declare,
  enterScope,
  inScope,
  LAST_VARIABLE_REGISTER,
  loadBinding,
  storeBinding,
} from "./variables.js";

/** A closure holds at most `MAX_ARITY` values. With more captures, the last value is an Array of those from here on. */
function firstPacked({ captures }: Fn): number {
  return captures.size > MAX_ARITY ? MAX_ARITY - 1 : MAX_ARITY;
}

export function makeClosure(e: Emitter, d: Register, fn: Fn): Register {
  const { top } = e;
  const { module, name } = e.output.calleeOf(fn);
  const bindings = [...fn.captures];
  const captures = bindings.splice(0, firstPacked(fn)).map((binding) => contentOf(e, e.homes.get(binding)!));
  if (bindings.length > 0) {
    const pack = e.temporary();
    e.code.arrNew(pack);
    for (const binding of bindings) {
      append(e, pack, contentOf(e, e.homes.get(binding)!));
      e.top = pack + 1;
    }
    captures.push(pack);
  }
  e.code.closureNew(d, e.loadFunction(e.temporary(), module, name), ...captures);
  e.top = top;
  return d;
}

export function functionExpression(e: Emitter, node: FunctionNode, d: Register): void {
  const fn = e.notes.functions.get(node)!;
  const own = node.id ? e.notes.scopes.get(node)!.bindings.get(node.id.name) : undefined;
  if (own === undefined || own.references.length === 0) makeClosure(e, d, fn);
  else inScope(e, node, () => storeBinding(e, own, makeClosure(e, d, fn)));
}

/** Starts writing a function or a module, up to where its variables can be declared. Traces leave out one that `isHidden`. */
export function beginFunction(output: Output, fn: Fn, parameters: number, isHidden = false): Emitter {
  const { name, kind } = output.calleeOf(fn);
  const params = fn.node?.params ?? [];
  const optional = params.findIndex(({ type }) => type === "AssignmentPattern" || type === "RestElement");
  const suspends = fn.isAsync || Boolean(fn.node?.generator);
  const registers = FIRST_ARGUMENT - 1 + Math.max(parameters, suspends ? RESUME_ARGUMENTS : 0);
  const standard = output.isLibrary ? hostLength(fn.path, fn.node?.role?.isStatic ?? true) : undefined;
  const properties = [kind, standard ?? (optional < 0 ? params.length : optional), fn.name] as const;
  const captured = Array.from(fn.captures, ({ name, isBoxed }) => (isBoxed ? `*${name}` : name));
  const info: FunctionInfo = captured.length > 0 ? [...properties, captured.join()] : properties;
  const e = new Emitter(
    output,
    fn,
    output.begin(fn, name, registers, Math.min(fn.captures.size, MAX_ARITY), info, isHidden),
  );
  if (fn.node) e.at(fn.node);
  for (const [i, binding] of [...fn.captures].entries()) {
    const slot = i < firstPacked(fn) ? undefined : i - firstPacked(fn);
    const register = e.code.captures[Math.min(i, MAX_ARITY - 1)]!;
    e.homes.set(binding, slot === undefined ? { register } : { register, slot });
  }
  if (suspends) e.suspensions = new Suspensions(e, parameters);
  if (fn.bindingCount > LAST_VARIABLE_REGISTER - e.top) {
    const register = e.temporary();
    e.spill = { register: e.operation(register, "slots", e.load(register, fn.bindingCount * 2)), used: 0 };
  }
  // An async function's promise is rejected by a fault in its parameters, where a generator's caller gets it.
  if (kind === "async") e.suspensions!.start();
  return e;
}

export function writeFunction(output: Output, fn: Fn): void {
  const node = fn.node!;
  const { head, body } = fn;
  const takesAll =
    head.bindings.has(ARGUMENTS) ||
    head.bindings.has(ALL_PARAMETERS) ||
    node.params.at(-1)?.type === "RestElement" ||
    forwardsArguments(node);
  const e = beginFunction(output, fn, takesAll ? ARGUMENT_REGISTERS : Math.min(node.params.length, ARGUMENT_REGISTERS));
  if (fn.kind === "class" && !(output.isLibrary && head.bindings.has(NEW_TARGET))) requireNew(e);
  bindParameters(e, node);
  if (body !== head) {
    enterScope(e, body);
    for (const binding of body.bindings.values()) {
      const parameter = binding.kind === "var" && !binding.fn && head.bindings.get(binding.name);
      if (parameter) storeBinding(e, binding, loadBinding(e, e.temporary(), parameter));
    }
  }
  if (node.generator) e.suspensions!.start();
  const from = e.code.count;
  if (node.body.type === "BlockStatement") {
    statements(e, node.body.body);
    e.statement({ ...node, start: node.end - 1 });
    returnExpression(e, undefined);
  } else {
    e.statement(node.body);
    returnExpression(e, node.body);
  }
  describeFunction(e, from);
  e.suspensions?.finish();
}

/** The constructor that a derived class has by default. */
function forwardsArguments({ role, body }: FunctionNode): boolean {
  return Boolean(role?.isConstructor && role.isDerived) && (body as acorn.BlockStatement).body[0]?.start === body.start;
}

function requireNew(e: Emitter): void {
  const isNew = e.code.label();
  e.code.lt(e.scratch, COUNT_REGISTER, e.load(e.scratch, 0)).jmpIf(isNew, e.scratch);
  e.raise("TypeError", `Class constructor ${e.fn.name} cannot be invoked without 'new'`);
  e.code.place(isNew);
}

/** The arguments of the call, but for the first `skipped`, as a new array. No parameter may have been assigned yet. */
export function gather(e: Emitter, d: Register, skipped = 0): Register {
  return e.operation(d, "gather", ...e.code.parameters.slice(COUNT_REGISTER - 1), e.load(e.scratch, skipped));
}

/** Declares `this`, `arguments` and the like. They come first, as a parameter's register may be its variable's too. */
function bindGiven(e: Emitter): void {
  const sources: Record<string, (d: Register) => Register> = {
    [NEW_TARGET]: (d) => e.operation(d, "newTarget", THIS_REGISTER, COUNT_REGISTER),
    [ARGUMENTS]: (d) => e.operation(d, "toArguments", gather(e, d)),
    [COUNT]: (d) => e.move(d, COUNT_REGISTER),
    [FRESH]: (d) => e.move(d, THIS_REGISTER),
    [THIS]: () => THIS_REGISTER,
  };
  for (const [name, source] of Object.entries(sources)) {
    const binding = e.fn.head.bindings.get(name);
    if (binding?.kind === "given") declare(e, binding, source(name === THIS ? VOID : e.temporary()));
  }
}

function bindParameters(e: Emitter, { params }: FunctionNode): void {
  const { head, body, prelude } = e.fn;
  bindGiven(e);
  const last = params.at(-1);
  const rest = last?.type === "RestElement" ? gather(e, e.temporary(), params.length - 1) : undefined;
  const declared = new Set<Binding>();
  const others: [acorn.Pattern, number][] = [];
  for (const [i, parameter] of params.entries()) {
    const binding = e.notes.declared.get(parameter);
    if (binding === undefined || binding.isChecked || i >= ARGUMENT_REGISTERS - 1) others.push([parameter, i]);
    else {
      declare(e, binding, FIRST_ARGUMENT + i);
      declared.add(binding);
    }
  }
  const isDeclared = (binding: Binding): boolean => binding.kind === "given" || declared.has(binding);
  for (const binding of head.bindings.values()) if (!isDeclared(binding)) declare(e, binding);
  if (prelude) statements(e, [prelude], true);
  const { top } = e;
  for (const [parameter, i] of others) {
    e.at(parameter);
    if (parameter.type === "RestElement") assignPattern(e, parameter.argument, rest!);
    else if (i < ARGUMENT_REGISTERS - 1) assignPattern(e, parameter, FIRST_ARGUMENT + i);
    else {
      const lastRegister = FIRST_ARGUMENT + ARGUMENT_REGISTERS - 1;
      assignPattern(
        e,
        parameter,
        e.operation(e.temporary(), "lateArgument", COUNT_REGISTER, lastRegister, e.load(e.scratch, i)),
      );
    }
    e.top = top;
  }
  if (body === head) enterScope(e, head, () => true);
}
