/** Assignment, in its plain, compound and logical forms, and `++` and `--`. `d` is missing if the value is not used. */
import { RESERVED } from "../../abi.js";
import type { AnyNode, acorn, BindThis } from "../ast.js";
import { skipIfDecided } from "./conditions.js";
import type { Emitter, Register } from "./emitter.js";
import { ARITHMETIC, into, operand, value } from "./expressions.js";
import { assignPattern } from "./patterns.js";
import { placeOf, readPlace, writePlace } from "./places.js";
import { isPlainTarget, loadBinding, registerOf, storeBinding } from "./variables.js";

/** The register of a variable that can be assigned by simply writing to it. */
export function targetRegister(e: Emitter, node: AnyNode): Register | undefined {
  const reference = node.type === "Identifier" ? e.notes.references.get(node) : undefined;
  return reference && isPlainTarget(reference) ? registerOf(e, reference.binding!) : undefined;
}

export function assignment(e: Emitter, node: acorn.AssignmentExpression, d: Register | undefined): void {
  const { left, right } = node;
  const operator = node.operator.slice(0, -1);
  if (left.type === "ArrayPattern" || left.type === "ObjectPattern") {
    assignPattern(e, left, into(e, right, d ?? e.temporary()));
    return;
  }
  const own = targetRegister(e, left);
  const place = placeOf(e, left);
  let result: Register;
  if (operator === "") result = own === undefined ? value(e, right) : into(e, right, own);
  else if (operator in ARITHMETIC) {
    const before = own === undefined ? readPlace(e, place, e.temporary()) : value(e, left);
    const other = operand(e, right);
    e.at(node);
    result = e.operation(own ?? before, ARITHMETIC[operator]!, before, other);
  } else {
    const end = e.code.label();
    result = readPlace(e, place, d ?? e.temporary());
    skipIfDecided(e, operator, result, end);
    writePlace(e, place, into(e, right, result));
    e.code.place(end);
    return;
  }
  if (own === undefined) writePlace(e, place, result);
  if (d !== undefined) e.move(d, result);
}

export function update(e: Emitter, node: acorn.UpdateExpression, d: Register | undefined): void {
  const own = targetRegister(e, node.argument);
  const place = placeOf(e, node.argument);
  const current = own ?? readPlace(e, place, e.temporary());
  const keepsOld = d !== undefined && !node.prefix;
  e.at(node);
  const old = keepsOld ? e.operation(d, "toNumber", current) : current;
  e.operation(current, node.operator === "++" ? "inc" : "dec", old);
  if (own === undefined) writePlace(e, place, current);
  if (d !== undefined && !keepsOld) e.move(d, current);
}

export function bindThis(e: Emitter, node: BindThis, d: Register): void {
  const binding = e.notes.references.get(node.target)!.binding!;
  into(e, node.value, d);
  const isFirst = e.code.label();
  e.jumpIfIs(loadBinding(e, e.temporary(), binding), RESERVED.hole, isFirst);
  e.raise("ReferenceError", "Super constructor may only be called once");
  e.code.place(isFirst);
  storeBinding(e, binding, d);
}
