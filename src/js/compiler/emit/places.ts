/** The places that can be read and assigned: variables, and the members of objects. */
import { keyOfText } from "../../keys.js";
import type { Reference } from "../analysis/scopes.js";
import type { AnyNode, acorn, PrivateMember } from "../ast.js";
import { callValue } from "./calls.js";
import { cutChain } from "./conditions.js";
import { type Emitter, type Operand, type Register, VOID } from "./emitter.js";
import { into, operand, value, valueUsing } from "./expressions.js";
import { checkBuiltinMember, constantOf, memberName, readReference, symbolKeyOf } from "./names.js";
import { assignVariable } from "./variables.js";

/** A place whose parts have been evaluated. A `key` that is text is a name, and never an index. */
export type Place =
  | { readonly kind: "variable"; readonly reference: Reference }
  | { readonly kind: "member"; readonly at: acorn.Node; readonly object: Register; readonly key: Operand }
  | { readonly kind: "private"; readonly at: PrivateMember; readonly object: Register; readonly key: Operand }
  | {
      readonly kind: "super";
      readonly at: acorn.Node;
      readonly object: Register;
      readonly key: Operand;
      readonly base: Register;
    };

/** Evaluates a key. One that is known and is not an index is given as its text. */
export function keyOperand(e: Emitter, node: AnyNode, written: string | undefined): Operand {
  const constant = written ?? symbolKeyOf(e, node) ?? constantOf(e, node)?.value;
  if (typeof constant !== "string") return value(e, node);
  const key = keyOfText(constant);
  return typeof key === "number" ? e.load(e.temporary(), key) : key;
}

/** A key that is sure not to be an object. */
export function primitiveKey(e: Emitter, key: Operand): Operand {
  return typeof key === "string" ? key : e.operation(e.temporary(), "toKey", key);
}

/** Evaluates the parts of a place. `spare` is a register that may be used for the object. */
export function placeOf(e: Emitter, node: AnyNode, spare: Register = VOID): Place {
  if (node.type === "Identifier") return { kind: "variable", reference: e.notes.references.get(node)! };
  if (node.type === "SuperMember") {
    return {
      kind: "super",
      at: node,
      object: value(e, node.self),
      key: operand(e, node.key),
      base: value(e, node.base),
    };
  }
  const member = node as acorn.MemberExpression | PrivateMember;
  const object = valueUsing(e, member.object, spare);
  if (member.optional) cutChain(e, object);
  if (member.type === "PrivateMember") return { kind: "private", at: member, object, key: operand(e, member.key) };
  checkBuiltinMember(e, member);
  return { kind: "member", at: member.property, object, key: keyOperand(e, member.property, memberName(member)) };
}

export function readPlace(e: Emitter, place: Place, d: Register): Register {
  if (place.kind === "variable") return readReference(e, d, place.reference);
  const { object, key } = place;
  e.at(place.at);
  if (place.kind === "super") return e.operation(d, "getSuper", place.base, primitiveKey(e, key), object);
  if (place.kind === "member") {
    if (key === "length") return e.operation(d, "length", object);
    return e.operation(d, typeof key === "string" ? "get" : "getAt", object, key);
  }
  const { isField, method, getter, name } = place.at;
  e.operation(isField ? d : VOID, "getPrivate", object, key);
  if (method) into(e, method, d);
  else if (getter) callValue(e, d, getter, object, []);
  else if (!isField) e.raise("TypeError", `'#${name}' was defined without a getter`);
  return d;
}

export function writePlace(e: Emitter, place: Place, register: Register): void {
  if (place.kind === "variable") {
    assignVariable(e, place.reference, register);
    return;
  }
  const { object, key } = place;
  e.at(place.at);
  if (place.kind === "super") e.operation(VOID, "setSuper", place.base, primitiveKey(e, key), register, object);
  else if (place.kind === "member") e.operation(VOID, typeof key === "string" ? "set" : "setAt", object, key, register);
  else if (place.at.isField) e.operation(VOID, "setPrivate", object, key, register);
  else {
    e.operation(VOID, "getPrivate", object, key);
    if (place.at.setter) callValue(e, VOID, place.at.setter, object, [register]);
    else e.raise("TypeError", `Private member '#${place.at.name}' is not writable`);
  }
}

export function deletePlace(e: Emitter, place: Place, d: Register): void {
  if (place.kind !== "member") e.raise("ReferenceError", "Unsupported reference to 'super'");
  else {
    e.at(place.at);
    e.operation(d, "delete", place.object, place.key);
  }
}
