/** Calls, `new`, and tagged templates. `abi.ts` describes how arguments are passed. */
import { ARGUMENT_REGISTERS } from "../../abi.js";
import type { Callee } from "../analysis/scopes.js";
import type { AnyNode, acorn, Invoke } from "../ast.js";
import { cutChain } from "./conditions.js";
import { COUNT_REGISTER, type Emitter, type Register, VOID } from "./emitter.js";
import { chain, into, value, valueUsing } from "./expressions.js";
import { refuseCodeFromText, writeIdiom } from "./idioms.js";
import { append, arrayLiteral } from "./literals.js";
import { globalName, knownCallee, referenceOf } from "./names.js";
import { placeOf, readPlace } from "./places.js";
import { loadGlobal } from "./variables.js";

/** What is called: a function that is known, or a value. `isCallable` says that the value is sure to be a function. */
type Target = { readonly known: Callee } | { readonly register: Register; readonly isCallable?: boolean };

/** Evaluated arguments: the registers that pass `count` of them, or one Array of them all. */
type Arguments = { readonly registers: readonly Register[]; readonly count: number } | { readonly array: Register };

function evaluateArguments(e: Emitter, nodes: readonly AnyNode[]): Arguments {
  const [only] = nodes;
  if (nodes.length === 1 && only!.type === "SpreadElement") {
    const iterable = value(e, only.argument);
    e.at(only);
    return { array: e.helper(e.temporary(), "listOfArguments", iterable) };
  }
  if (nodes.some(({ type }) => type === "SpreadElement")) return { array: arrayLiteral(e, nodes, e.temporary()) };
  const overflows = nodes.length > ARGUMENT_REGISTERS;
  const registers = nodes.slice(0, overflows ? ARGUMENT_REGISTERS - 1 : undefined).map((node) => value(e, node));
  if (overflows) registers.push(arrayLiteral(e, nodes.slice(registers.length), e.temporary()));
  return { registers, count: nodes.length };
}

function perform(e: Emitter, d: Register, target: Target, self: Register, args: Arguments, isNew = false): void {
  const known = "known" in target ? target.known : undefined;
  const callee =
    "known" in target ? e.loadFunction(e.temporary(), target.known.module, target.known.name) : target.register;
  if ("array" in args) {
    if (isNew) e.operation(d, "applyNew", callee, self, args.array);
    else e.helper(d, "applyList", callee, self, args.array);
    return;
  }
  if (e.protection && "register" in target && !target.isCallable) e.operation(VOID, "callable", callee);
  const count = known?.usesCount === false ? VOID : e.load(e.temporary(), isNew ? ~args.count : args.count);
  e.call(d, callee, [self, count, ...args.registers]);
}

function targetOf(e: Emitter, node: AnyNode): Target {
  const known = knownCallee(e, node);
  return known ? { known } : { register: value(e, node) };
}

/** Calls the value of `callee` with arguments that are already evaluated. */
export function callValue(e: Emitter, d: Register, callee: AnyNode, self: Register, args: readonly Register[]): void {
  const { top } = e;
  perform(e, d, targetOf(e, callee), self, { registers: args, count: args.length });
  e.top = top;
}

/** Evaluates what a call calls, and its `this`. `spare` is a register that may be used for that. */
function receiverAndTarget(e: Emitter, node: AnyNode, isOptional: boolean, spare: Register): [Register, Target] {
  const known = knownCallee(e, node);
  const isMember = node.type === "MemberExpression" || node.type === "PrivateMember" || node.type === "SuperMember";
  if (known) return [known.usesThis && node.type === "MemberExpression" ? value(e, node.object) : VOID, { known }];
  if (node.type === "ChainExpression") {
    // `(a?.b)()` still calls with `a` as `this`.
    const [self, register] = [e.temporary(), e.temporary()];
    chain(e, register, undefined, () => {
      const [receiver, target] = receiverAndTarget(e, node.expression, true, VOID);
      e.move(self, receiver);
      if ("register" in target) e.move(register, target.register);
      else into(e, node.expression, register);
    });
    return [self, { register }];
  }
  if (!isMember || referenceOf(e, node) || globalName(e, node)) return [VOID, { register: valueUsing(e, node, spare) }];
  const place = placeOf(e, node, spare);
  const object = place.kind === "variable" ? VOID : place.object;
  if (place.kind === "private" && place.at.method) {
    e.operation(VOID, "getPrivate", object, place.key);
    return [object, targetOf(e, place.at.method)];
  }
  if (place.kind !== "member" || typeof place.key !== "string" || isOptional) {
    return [object, { register: readPlace(e, place, e.temporary()) }];
  }
  e.at(place.at);
  return [object, { register: e.operation(e.temporary(), "method", object, place.key), isCallable: true }];
}

/** A failed call is reported at the name of the method, which tells apart the calls of a chain. */
function callPlace(callee: AnyNode): acorn.Node {
  return callee.type === "MemberExpression" ? callee.property : callee;
}

export function call(e: Emitter, node: acorn.CallExpression, d: Register): void {
  if (writeIdiom(e, node, d)) return;
  refuseCodeFromText(e, node);
  const [self, target] = receiverAndTarget(e, node.callee, node.optional, d);
  if (node.optional && "register" in target) cutChain(e, target.register);
  const args = evaluateArguments(e, node.arguments);
  e.at(callPlace(node.callee));
  perform(e, d, target, self, args);
}

export function invoke(e: Emitter, node: Invoke, d: Register): void {
  const target = targetOf(e, node.callee);
  const self = value(e, node.self);
  if (node.forwards) {
    const callee = value(e, node.callee);
    e.operation(VOID, "callable", callee);
    e.call(d, callee, [self, ...e.code.parameters.slice(COUNT_REGISTER - 1)]);
    return;
  }
  const args = evaluateArguments(e, node.arguments);
  e.at(node);
  perform(e, d, target, self, args, node.isNew);
}

export function construct(e: Emitter, node: acorn.NewExpression, d: Register): void {
  refuseCodeFromText(e, node);
  const known = knownCallee(e, node.callee);
  const callee = value(e, node.callee);
  const args = evaluateArguments(e, node.arguments);
  e.at(node);
  e.operation(d, "instantiate", callee);
  const result = known?.replacesThis === false ? VOID : e.temporary();
  perform(e, result, known ? { known } : { register: callee, isCallable: true }, d, args, true);
  if (result !== VOID) e.operation(d, "constructed", result, d);
}

export function taggedTemplate(e: Emitter, node: acorn.TaggedTemplateExpression, d: Register): void {
  const [self, target] = receiverAndTarget(e, node.tag, false, VOID);
  const array = e.temporary();
  e.code.arrNew(array);
  append(e, array, templateObject(e, node.quasi));
  for (const expression of node.quasi.expressions) {
    const { top } = e;
    append(e, array, value(e, expression));
    e.top = top;
  }
  e.at(callPlace(node.tag));
  perform(e, d, target, self, { array });
}

/** The array of a tagged template's texts is made once, and kept in a global. */
function templateObject(e: Emitter, { quasis }: acorn.TemplateLiteral): Register {
  const [cooked, raw, text] = [e.temporary(), e.temporary(), e.temporary()];
  const global = e.output.unique(`${e.fn.body.label}%template`);
  const made = e.code.label();
  e.jumpIfIs(loadGlobal(e, cooked, global), null, made, false);
  e.code.arrNew(cooked).arrNew(raw);
  for (const { value } of quasis) {
    append(e, cooked, e.load(text, value.cooked ?? undefined));
    append(e, raw, e.load(text, value.raw));
  }
  e.helper(VOID, "finishTemplate", cooked, raw);
  e.code.storeGlobal(cooked, global).place(made);
  return cooked;
}
