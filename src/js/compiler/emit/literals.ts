/** Array, object, template and regular expression literals. */
import { Member } from "../../abi.js";
import { keyOfText } from "../../keys.js";
import { regExpRefusal } from "../../regexp-syntax.js";
import { NAME_PREFIXES } from "../analysis/classes.js";
import { type AnyNode, type acorn, isAnonymous, staticKey } from "../ast.js";
import { type Emitter, type Register, VOID } from "./emitter.js";
import { operand, value } from "./expressions.js";
import { keyOperand, primitiveKey } from "./places.js";
import { LAST_VARIABLE_REGISTER, loadGlobal, markFragment } from "./variables.js";

/** Up to this many values are evaluated before their array or object is made, which lets the JIT make it in one go. */
const SHORT_LITERAL = 8;
const MEMBER_KINDS = { init: Member.Method, get: Member.Getter, set: Member.Setter };

/** Deep inside other literals, registers are too scarce to hold all the values at once. */
function isShort(e: Emitter, parts: readonly unknown[]): boolean {
  return parts.length <= SHORT_LITERAL && e.top < LAST_VARIABLE_REGISTER;
}

export function append(e: Emitter, array: Register, element: Register): void {
  e.code.arrLen(e.scratch, array).arrInsert(array, e.scratch, element);
}

export function arrayOf(e: Emitter, d: Register, elements: readonly Register[]): Register {
  e.code.arrNew(d);
  for (const [index, element] of elements.entries()) e.code.arrInsert(d, e.load(e.scratch, index), element);
  return d;
}

export function arrayLiteral(e: Emitter, elements: readonly (AnyNode | null)[], d: Register): Register {
  const { top } = e;
  const evaluate = (element: AnyNode | null): Register => (element ? value(e, element) : e.loadHole(e.temporary()));
  const isAtOnce = isShort(e, elements) && elements.every((element) => element?.type !== "SpreadElement");
  arrayOf(e, d, isAtOnce ? elements.map(evaluate) : []);
  for (const element of isAtOnce ? [] : elements) {
    if (element?.type !== "SpreadElement") append(e, d, evaluate(element));
    else {
      const iterable = value(e, element.argument);
      e.at(element);
      e.operation(VOID, "spread", d, e.operation(e.temporary(), "iterate", iterable));
    }
    e.top = top;
  }
  e.top = top;
  return d;
}

function setsPrototype(property: acorn.Property | acorn.SpreadElement): property is acorn.Property {
  if (property.type !== "Property" || property.computed || property.shorthand || property.method) return false;
  return property.kind === "init" && staticKey(property) === "__proto__";
}

/** `key: value`, where the key is written out and is a name. A method of the library is left out, as it is linked by name. */
function isPlainProperty(e: Emitter, property: acorn.Property | acorn.SpreadElement): property is acorn.Property {
  if (property.type !== "Property" || property.kind !== "init" || (property.method && e.output.isLibrary)) return false;
  const key = staticKey(property);
  return key !== undefined && key !== "__proto__" && keyOfText(key) === key;
}

export function objectLiteral(e: Emitter, node: acorn.ObjectExpression, d: Register): void {
  const { properties } = node;
  const { top } = e;
  const [first] = properties;
  if (isShort(e, properties) && properties.every((property) => isPlainProperty(e, property))) {
    const values = properties.map((property) => value(e, property.value));
    e.at(node);
    e.operation(d, "object", e.load(e.scratch, properties.length));
    for (const [i, property] of properties.entries()) e.operation(VOID, "define", d, staticKey(property)!, values[i]!);
    return;
  }
  if (first && setsPrototype(first)) e.operation(d, "objectFromLiteral", value(e, first.value));
  else e.operation(d, "object", e.load(e.scratch, properties.length));
  for (const property of properties) {
    e.top = top;
    if (property.type === "SpreadElement") e.operation(VOID, "copyInto", d, value(e, property.argument), VOID);
    else if (!setsPrototype(property)) defineProperty(e, d, property);
    else if (property !== first) e.refuse("__proto__ after another property", property, "put it first");
  }
}

function defineProperty(e: Emitter, object: Register, property: acorn.Property): void {
  const written = staticKey(property);
  const isLinkedByName = property.method && written !== undefined;
  if (isLinkedByName) markFragment(e, undefined, written);
  const given = keyOperand(e, property.key, written);
  const key = written === undefined ? primitiveKey(e, given) : given;
  const isNamedLate = written === undefined && (isAnonymous(property.value) || isAnonymousClass(property.value));
  const register = value(e, property.value);
  if (isNamedLate) e.operation(VOID, "nameFunction", register, key, NAME_PREFIXES[property.kind]);
  e.at(property);
  if (property.kind === "init") e.operation(VOID, "define", object, key, register);
  else {
    const kind = e.load(e.temporary(), MEMBER_KINDS[property.kind] | Member.Enumerable);
    e.operation(VOID, "defineMember", object, key, register, kind);
  }
  if (isLinkedByName) markFragment(e, undefined);
}

function isAnonymousClass(node: AnyNode): boolean {
  return node.type === "Do" && node.label === "";
}

export function templateLiteral(e: Emitter, { quasis, expressions }: acorn.TemplateLiteral, d: Register): void {
  const { top } = e;
  for (const [i, expression] of expressions.entries()) {
    const before = quasis[i]!.value.cooked!;
    if (i > 0 && before !== "") e.operation(d, "concat", d, before);
    const part = operand(e, expression);
    e.at(expression);
    if (i > 0) e.operation(d, "concat", d, part);
    else if (before === "") e.operation(d, "toText", part);
    else e.operation(d, "concat", before, part);
    e.top = top;
  }
  const last = quasis.at(-1)!.value.cooked!;
  if (last !== "") e.operation(d, "concat", d, last);
}

export function regExpLiteral(e: Emitter, node: acorn.Literal, d: Register): void {
  const { pattern, flags } = node.regex!;
  const refusal = regExpRefusal(pattern, flags);
  if (refusal) e.refuse(refusal.feature, node, refusal.hint);
  e.at(node);
  // Each evaluation makes a new RegExp, but the pattern is compiled once, and kept in a global.
  const compiled = e.temporary();
  const global = e.output.unique(`${e.fn.body.label}%pattern`);
  const made = e.code.label();
  e.jumpIfIs(loadGlobal(e, compiled, global), null, made, false);
  e.helper(compiled, "literalPattern", e.load(e.temporary(), pattern), e.load(e.temporary(), flags));
  e.code.storeGlobal(compiled, global).place(made);
  e.helper(d, "regExpLiteral", compiled);
}
