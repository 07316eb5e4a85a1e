/** Ties each use of a name to its variable, and decides where each variable lives and which uses need a check. */
import {
  ALL_PARAMETERS,
  ARGUMENTS,
  Binding,
  COUNT,
  type Fn,
  FRESH,
  NEW_TARGET,
  type Reference,
  type Scope,
  THIS,
} from "./scopes.js";
import type { WalkContext, Walked } from "./walk.js";

const GIVEN = new Set([THIS, ARGUMENTS, NEW_TARGET, FRESH, COUNT, ALL_PARAMETERS]);

/** The variable that a name means in a scope. What a function is given is declared here, on its first use. */
function lookUp(name: string, from: Scope, bindings: Binding[]): Binding | undefined {
  for (let scope: Scope | undefined = from; scope !== undefined; scope = scope.parent) {
    let binding = scope.bindings.get(name);
    const fn: Fn = scope.fn;
    if (binding === undefined && scope === fn.head && fn.node && !fn.isArrow && GIVEN.has(name)) {
      binding = new Binding(name, "given", scope);
      binding.readyAt = 0;
      scope.bindings.set(name, binding);
      bindings.push(binding);
    }
    if (binding !== undefined) return binding;
  }
  return undefined;
}

/** Gives the uses of names that the module does not declare. */
export function resolveNames({ references, bindings }: Walked): Reference[] {
  const free: Reference[] = [];
  for (const reference of references) {
    const binding = lookUp(reference.node.name, reference.scope, bindings);
    if (binding === undefined) free.push(reference);
    else {
      reference.binding = binding;
      binding.references.push(reference);
      binding.isAssigned ||= reference.write !== "no" && binding.kind !== "const";
    }
  }
  return free;
}

/** The function directly inside the variable's own that holds a use. There is none if the use is in that function. */
function innerFunction(binding: Binding, { scope }: Reference): Fn | undefined {
  let inner: Fn | undefined;
  for (let { fn } = scope; fn !== binding.scope.fn; fn = fn.parent!) inner = fn;
  return inner;
}

/**
 * A function that is reached only through one variable cannot run before the first read of that variable, in the code
 * around it or in a function that can itself run by then. Knowing that saves most checks of `let` and `const`.
 */
function delayGuardedFunctions(bindings: readonly Binding[], isCyclic: boolean): void {
  const guardOf = new Map<Fn, Binding>();
  for (const binding of bindings) for (const fn of binding.guards) guardOf.set(fn, binding);
  const starts: [tick: number, Binding][] = [];
  const reaches = new Map<Binding, Binding[]>();
  for (const binding of bindings) {
    if (binding.guards.length === 0) continue;
    if (binding.isExported && isCyclic) starts.push([0, binding]);
    for (const reference of binding.references) {
      const inner = innerFunction(binding, reference);
      const guard = inner && guardOf.get(inner);
      if (guard === undefined) starts.push([inner?.callableAt ?? reference.tick, binding]);
      else if (reaches.has(guard)) reaches.get(guard)!.push(binding);
      else reaches.set(guard, [binding]);
    }
  }
  const firstRead = new Map<Binding, number>();
  for (const [tick, start] of starts.sort((a, b) => a[0] - b[0])) {
    const pending = [start];
    for (let binding = pending.pop(); binding !== undefined; binding = pending.pop()) {
      if (firstRead.has(binding)) continue;
      firstRead.set(binding, tick);
      for (const next of reaches.get(binding) ?? []) pending.push(next);
    }
  }
  for (const [fn, binding] of guardOf) {
    // A read that comes before the variable is ready throws, so it calls nothing.
    const ready = binding.kind === "function" ? 0 : binding.readyAt + 0.5;
    fn.callableAt = Math.max(fn.callableAt, ready, firstRead.get(binding) ?? Number.MAX_VALUE);
  }
}

function isLexical({ kind }: Binding): boolean {
  return kind === "let" || kind === "const" || kind === "parameter";
}

/** Whether a closure that is made at `createdAt` can hold a copy of the value, since that will never change. */
function canCopy(binding: Binding, createdAt: number, writesOnlyInUpdate: boolean): boolean {
  if (binding.isChecked || createdAt < binding.readyAt) return false;
  if (!binding.isAssigned) return true;
  // Each turn of a `for` loop has its own variable, and the update changes that of the next turn.
  return writesOnlyInUpdate && createdAt >= binding.loopBody![0] && createdAt < binding.loopBody![1];
}

function place(binding: Binding, context: WalkContext, isCyclic: boolean): void {
  const { references, scope, loopBody } = binding;
  const inners = references.map((reference) => innerFunction(binding, reference));
  for (const [i, reference] of references.entries()) {
    const inner = inners[i];
    const isEarly = (inner?.callableAt ?? reference.tick) < binding.readyAt;
    const isLate = (inner?.callableAt ?? reference.tick) >= binding.readyUntil;
    reference.needsCheck = isLexical(binding) && (isEarly || isLate) && !(context.isLibrary && !scope.parent);
    binding.isChecked ||= reference.needsCheck;
  }
  const isShared = scope.parent === undefined && (binding.isExported || isCyclic || context.isLibrary);
  binding.isChecked ||= isCyclic && binding.isExported && isLexical(binding);
  if (isShared || (scope.isOnce && inners.some(Boolean) && binding.kind !== "given")) {
    binding.global = context.unique(scope.label + binding.name);
    return;
  }
  const writesOnlyInUpdate =
    loopBody !== undefined &&
    references.every(({ write, tick }, i) => write === "no" || (tick >= loopBody[1] && !inners[i]));
  for (const [i, reference] of references.entries()) {
    const inner = inners[i];
    if (inner === undefined || (binding.constant !== undefined && !reference.needsCheck)) continue;
    binding.isBoxed ||= !canCopy(binding, inner.createdAt, writesOnlyInUpdate);
    for (let { fn } = reference.scope; fn !== scope.fn && !fn.captures.has(binding); fn = fn.parent!)
      fn.captures.add(binding);
  }
}

function markOverwritten({ references }: Binding): void {
  const writing = new Set<number>();
  for (const reference of references.toReversed()) {
    reference.isOverwritten = writing.has(reference.expression);
    if (reference.write === "inner") writing.add(reference.expression);
  }
}

/** `isCyclic` says that modules import each other, so that an export may be used before its module has run. */
export function placeVariables({ bindings }: Walked, context: WalkContext, isCyclic: boolean): void {
  delayGuardedFunctions(bindings, isCyclic);
  for (const binding of bindings) {
    place(binding, context, isCyclic);
    if (binding.isAssigned) markOverwritten(binding);
  }
}
