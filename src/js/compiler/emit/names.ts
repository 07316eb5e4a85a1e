/** The names that are not plain variables: the built-ins, the host's globals, and modules imported whole. */
import { libraryGlobal, wellKnownKey } from "../../abi.js";
import { REFUSED_GLOBALS } from "../../absent.js";
import { hostHas } from "../../host-names.js";
import { type Binding, type Callee, type Namespace, type Primitive, Reference, THIS } from "../analysis/scopes.js";
import { type AnyNode, type acorn, staticKey } from "../ast.js";
import type { Builtin } from "../library-format.js";
import { type Emitter, type Register, VOID } from "./emitter.js";
import { loadGlobal, readVariable } from "./variables.js";

/** A value that is known while compiling. */
export interface Constant {
  readonly value: Primitive | undefined;
}

/** `this` is free only at the top of a module, where it is undefined. */
const GLOBAL_CONSTANTS = new Map<string, Constant>([
  ["undefined", { value: undefined }],
  [THIS, { value: undefined }],
  ["NaN", { value: Number.NaN }],
  ["Infinity", { value: Number.POSITIVE_INFINITY }],
]);

/** The key of a member expression, if it is written out. */
export function memberName({ property, computed }: acorn.MemberExpression): string | undefined {
  return staticKey({ key: property, computed });
}

/** The global name that an expression stands for: a name that nothing declares, or a member of `globalThis`. */
export function globalName(e: Emitter, node: AnyNode): string | undefined {
  if (node.type === "MemberExpression") {
    const name = node.object.type === "Identifier" && globalName(e, node.object) === "globalThis" && memberName(node);
    return name && (builtinNamed(e, name) || GLOBAL_CONSTANTS.has(name) || REFUSED_GLOBALS.has(name))
      ? name
      : undefined;
  }
  const reference = node.type === "Identifier" ? e.notes.references.get(node) : undefined;
  return reference && !reference.binding && !reference.namespace ? reference.node.name : undefined;
}

function builtinNamed({ output }: Emitter, name: string): Builtin | undefined {
  return output.library && Object.hasOwn(output.library.builtins, name) ? output.library.builtins[name] : undefined;
}

/** What is known of an expression such as `parseInt` or `Math.floor`. A member that Wick leaves out is refused. */
function builtinOf(e: Emitter, node: AnyNode): Builtin | undefined {
  const name = globalName(e, node);
  if (name !== undefined || node.type !== "MemberExpression") return name === undefined ? name : builtinNamed(e, name);
  const owner = node.object.type === "Identifier" ? globalName(e, node.object) : undefined;
  const key = memberName(node);
  return owner === undefined || key === undefined ? undefined : builtinNamed(e, `${owner}.${key}`);
}

/** Refuses a member of a built-in, such as `Object.groupBy`, that JavaScript has and the library does not. */
export function checkBuiltinMember(e: Emitter, node: acorn.MemberExpression): void {
  const owner = node.object.type === "Identifier" ? globalName(e, node.object) : undefined;
  const key = memberName(node);
  if (!owner || !key || !builtinNamed(e, owner) || builtinNamed(e, `${owner}.${key}`)) return;
  if (!["prototype", "name", "length"].includes(key) && hostHas(owner, key)) e.refuse(`${owner}.${key}`, node);
}

export function constantOf(e: Emitter, node: AnyNode): Constant | undefined {
  if (node.type === "Literal") return node.regex ? undefined : { value: node.value as Primitive };
  if (node.type === "TemplateLiteral" && node.quasis.length === 1) return { value: node.quasis[0]!.value.cooked! };
  if (node.type === "UnaryExpression" && node.operator === "-" && node.argument.type !== "UnaryExpression") {
    const value = constantOf(e, node.argument)?.value;
    return typeof value === "number" ? { value: 0 - value } : undefined;
  }
  if (node.type !== "Identifier" && node.type !== "MemberExpression") return undefined;
  const reference = referenceOf(e, node);
  if (reference?.binding) {
    const value = reference.binding.constant;
    return value === undefined || reference.needsCheck ? undefined : { value };
  }
  const value = builtinOf(e, node)?.constant;
  return value === undefined ? GLOBAL_CONSTANTS.get(globalName(e, node) ?? "") : { value };
}

/** The key that an expression such as `Symbol.iterator` stands for. */
export function symbolKeyOf(e: Emitter, node: AnyNode): string | undefined {
  if (node.type !== "MemberExpression" || node.object.type !== "Identifier" || node.object.name !== "Symbol")
    return undefined;
  const name = memberName(node);
  const builtin = builtinOf(e, node);
  const isSymbol = e.output.isLibrary || (builtin !== undefined && builtin.callee === undefined);
  return name !== undefined && isSymbol ? wellKnownKey(name) : undefined;
}

/** The use of a variable that an expression comes to: a name, or an export of a module that was imported whole. */
export function referenceOf(e: Emitter, node: AnyNode): Reference | undefined {
  if (node.type === "Identifier") return e.notes.references.get(node);
  if (node.type !== "MemberExpression" || node.object.type !== "Identifier") return undefined;
  const outer = e.notes.references.get(node.object)!;
  const found = outer.namespace?.find(memberName(node) ?? "");
  return found && referenceTo(found, outer);
}

function referenceTo(target: Binding | Namespace, { node, scope }: Reference): Reference {
  return new Reference(node, scope, 0, 0, "no").import(target);
}

/** The function that a call of this expression is sure to run, if it needs no closure. */
export function knownCallee(e: Emitter, node: AnyNode): Callee | undefined {
  const { binding, needsCheck } = referenceOf(e, node) ?? {};
  if (binding === undefined) return builtinOf(e, node)?.callee;
  const isKnown = binding.fn !== undefined && !binding.isAssigned && !needsCheck && binding.fn.captures.size === 0;
  return isKnown ? e.output.calleeOf(binding.fn!) : undefined;
}

export function readReference(e: Emitter, d: Register, reference: Reference): Register {
  if (reference.binding) return readVariable(e, d, reference);
  return reference.namespace ? readNamespace(e, d, reference) : readGlobal(e, d, reference.node.name, reference.node);
}

export function readGlobal(e: Emitter, d: Register, name: string, node: acorn.Node): Register {
  const constant = GLOBAL_CONSTANTS.get(name);
  if (constant) return e.load(d, constant.value);
  if (builtinNamed(e, name)) return loadGlobal(e, d, libraryGlobal(name));
  if (name === "globalThis") return e.operation(d, "globalThis");
  if (REFUSED_GLOBALS.has(name) || e.output.isLibrary) e.refuse(name, node, REFUSED_GLOBALS.get(name));
  e.at(node);
  return e.operation(d, "global", name);
}

/** Whether only the host could have given a global of this name. */
export function isHostGlobal(e: Emitter, name: string): boolean {
  return !(GLOBAL_CONSTANTS.has(name) || builtinNamed(e, name) || REFUSED_GLOBALS.has(name) || name === "globalThis");
}

/** A module as an object is made once, of the values that its exports have by then. */
export function readNamespace(e: Emitter, d: Register, reference: Reference, around: Namespace[] = []): Register {
  const namespace = reference.namespace!;
  if (!namespace.isSettled || around.includes(namespace)) {
    const hint = "use its members by name, such as ns.count";
    e.refuse("A module as a value, where its exports can still change,", reference.node, hint);
    return d;
  }
  const { top } = e;
  const [object, value] = [e.temporary(), e.temporary()];
  const made = e.code.label();
  e.jumpIfIs(loadGlobal(e, object, namespace.global), null, made, false);
  e.operation(object, "objectFrom", e.load(value, null));
  for (const name of namespace.names().sort()) {
    const member = referenceTo(namespace.find(name)!, reference);
    if (member.namespace) readNamespace(e, value, member, [...around, namespace]);
    else readVariable(e, value, member);
    e.operation(VOID, "define", object, name, value);
  }
  e.helper(VOID, "finishNamespace", object);
  e.code.storeGlobal(object, namespace.global).place(made);
  e.top = top;
  return e.move(d, object);
}
