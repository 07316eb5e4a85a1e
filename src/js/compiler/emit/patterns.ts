/** Destructuring, for declarations, parameters and assignments alike. */
import { Closing, RESERVED } from "../../abi.js";
import { type acorn, type Pattern, staticKey } from "../ast.js";
import { type Emitter, type Register, VOID } from "./emitter.js";
import { closingOnError } from "./exits.js";
import { into } from "./expressions.js";
import { append } from "./literals.js";
import { keyOperand, placeOf, primitiveKey, readPlace, writePlace } from "./places.js";
import { storeBinding } from "./variables.js";

/** Assigns the value in `source`, which must not change meanwhile. */
export function assignPattern(e: Emitter, pattern: Pattern, source: Register): void {
  assignFrom(e, pattern, () => source);
}

/** A member that is a target is evaluated before the value for it is fetched. `fetch` may use the register it is given. */
function assignFrom(e: Emitter, pattern: Pattern, fetch: (spare: Register) => Register): void {
  const { top } = e;
  const target = pattern.type === "AssignmentPattern" ? pattern.left : pattern;
  const declared = e.notes.declared.get(target);
  const isNested = target.type === "ArrayPattern" || target.type === "ObjectPattern";
  const place = declared || isNested ? undefined : placeOf(e, target);
  const spare = e.temporary();
  let source = fetch(spare);
  if (pattern.type === "AssignmentPattern") {
    const given = e.code.label();
    source = e.move(spare, source);
    e.jumpIfIs(source, null, given, false);
    into(e, pattern.right, source);
    e.code.place(given);
  }
  if (declared) storeBinding(e, declared, source);
  else if (place) writePlace(e, place, source);
  else if (target.type === "ArrayPattern") arrayPattern(e, target, source);
  else objectPattern(e, target as acorn.ObjectPattern, source);
  e.top = top;
}

function objectPattern(e: Emitter, pattern: acorn.ObjectPattern, source: Register): void {
  const { properties } = pattern;
  e.at(pattern);
  e.operation(VOID, "checkCoercible", source);
  const taken = properties.at(-1)?.type === "RestElement" ? e.temporary() : undefined;
  if (taken !== undefined) e.code.arrNew(taken);
  for (const property of properties) {
    const { top } = e;
    if (property.type === "RestElement") {
      assignFrom(e, property.argument, (rest) => {
        e.operation(VOID, "copyInto", e.operation(rest, "object", e.load(e.scratch, 0)), source, taken!);
        return rest;
      });
      return;
    }
    const key = primitiveKey(e, keyOperand(e, property.key, staticKey(property)));
    if (taken !== undefined)
      append(e, taken, typeof key === "string" ? e.operation(e.temporary(), "keyValue", key) : key);
    assignFrom(e, property.value, (d) => readPlace(e, { kind: "member", at: property, object: source, key }, d));
    e.top = top;
  }
}

function arrayPattern(e: Emitter, pattern: acorn.ArrayPattern, iterable: Register): void {
  e.at(pattern);
  const source = e.operation(e.temporary(), "iterate", iterable);
  const cannotFail = pattern.elements.every((element) => element === null || e.notes.declared.has(element));
  const write = (): void => {
    for (const [index, element] of pattern.elements.entries()) {
      const isRest = element?.type === "RestElement";
      const fetch = (d: Register): Register => {
        e.operation(d, isRest ? "rest" : "step", source, e.load(d, index));
        const found = e.code.label();
        if (!isRest) e.jumpIfIs(d, RESERVED.hole, found, false);
        if (!isRest) e.load(d, undefined);
        // An iteration that has ended stays so, even if a default value then adds to the array.
        if (!isRest && !cannotFail && index + 1 < pattern.elements.length) e.code.arrNew(source);
        e.code.place(found);
        return d;
      };
      if (element !== null) assignFrom(e, isRest ? element.argument : element, fetch);
      else e.operation(VOID, "step", source, e.load(e.scratch, index));
    }
  };
  const close = (how: Closing): void => void e.operation(VOID, "close", source, e.load(e.scratch, how));
  if (cannotFail || !e.notes.hasClosableIterators) write();
  else {
    // A `yield` in a default value can be resumed by `return`.
    e.exits.push({ protection: e.protection, cleanUp: () => close(Closing.Normal) });
    closingOnError(e, write, () => close(Closing.AfterError));
    e.exits.pop();
  }
  close(Closing.Normal);
}
