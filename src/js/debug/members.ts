/** Reading properties and global names for an expression. What would need script code to run is refused. */

import { LONGEST_INNER_TEXT, oneLine } from "../../candle/debug/describe.js";
import type { StoppedProgram } from "../../candle/debug/language.js";
import { UsageError } from "../../candle/runtime/errors.js";
import { readGlobal } from "../../candle/runtime/globals.js";
import { elementAt } from "../../candle/runtime/values/elements.js";
import { Closure, StringObject, type Value } from "../../candle/runtime/values/values.js";
import { libraryGlobal } from "../abi.js";
import { hostHas } from "../host-names.js";
import { type Key, keyOfText } from "../keys.js";
import { Collection } from "../natives/collections.js";
import { holderOf } from "../natives/inspect/names.js";
import { infoOf } from "../runtime/companions.js";
import { describeKey } from "../runtime/keys.js";
import { builtinName } from "../runtime/missing.js";
import type { JsObject } from "../runtime/objects.js";
import { REALM_GLOBAL, Realm } from "../runtime/realm.js";
import { isPrivateKey, JsSymbol } from "../runtime/symbols.js";
import { TypedArrayObject } from "../runtime/typed-arrays.js";
import { fromNumber, HOLE, isNullish, isNumber } from "../runtime/values.js";
import { keysOf } from "./children.js";
import { functionName, storeIfAny } from "./objects.js";
import { fromHost, isPrimitive, type Primitive, toHost } from "./primitives.js";
import { summarise } from "./summary.js";

export function runsCode(what: string): UsageError {
  return new UsageError(`${what} would run the program's code, which the debugger never does`);
}

/** For an operand that JavaScript would convert, by calling its methods if it were an object. */
export function primitiveOf(value: Value, program: StoppedProgram): Primitive {
  if (isPrimitive(value)) return toHost(value);
  const shown = summarise(value, program, LONGEST_INNER_TEXT);
  throw value instanceof JsSymbol ? new UsageError(`Cannot convert ${shown}`) : runsCode(`Converting ${shown}`);
}

export function keyOf(value: Value, program: StoppedProgram): Key {
  return value instanceof JsSymbol ? value.key : keyOfText(`${primitiveOf(value, program)}`);
}

/** There is none until the script has begun. */
function realmIfAny({ machine }: StoppedProgram): Realm | undefined {
  const realm = readGlobal(machine, REALM_GLOBAL);
  return realm instanceof Realm ? realm : undefined;
}

/** A name that the host has given the script, or a built-in that it has linked. */
export function globalNamed(name: string, program: StoppedProgram): Value | undefined {
  const global = realmIfAny(program)?.global;
  if (global?.hasOwn(name)) return memberOf(global, name, program);
  if (name === "globalThis") return global;
  // The library's own variables are globals too, but no script can name those.
  return name in globalThis ? (readGlobal(program.machine, libraryGlobal(name)) ?? undefined) : undefined;
}

/** The object at which the search for a named property starts. */
export function searchStart(value: Value, program: StoppedProgram): JsObject | null {
  const prototypes = realmIfAny(program)?.prototypes;
  const store = storeIfAny(value);
  if (store || !prototypes) return store;
  if (Array.isArray(value)) return prototypes.Array;
  if (value instanceof Closure) return prototypes.Function;
  if (value instanceof StringObject) return prototypes.String;
  return prototypes[isNumber(value) ? "Number" : value instanceof JsSymbol ? "Symbol" : "Boolean"];
}

/** An element, or a property that the runtime works out when it is read. */
function computedMember(base: Value, key: Key, program: StoppedProgram): Value | undefined {
  if (Array.isArray(base)) {
    const element = typeof key === "number" && key < base.length ? elementAt(base, key) : HOLE;
    return key === "length" ? base.length : element === HOLE ? undefined : element;
  }
  if (base instanceof StringObject || base instanceof TypedArrayObject) {
    const list = base instanceof StringObject ? base.text : base.elements;
    if (key === "length") return list.length;
    return typeof key === "number" && key < list.length ? fromHost(list[key]) : undefined;
  }
  if (base instanceof Collection && key === "size") return base.table.size;
  if (base instanceof JsSymbol && key === "description") return fromHost(base.description);
  if (!(base instanceof Closure) || storeIfAny(base)) return undefined;
  if (key === "name") return fromHost(functionName(base, program));
  return key === "length" ? fromNumber(infoOf(program.machine, base.fn)[1]) : undefined;
}

export function hasMember(base: Value, key: Key, program: StoppedProgram): boolean {
  return computedMember(base, key, program) !== undefined || holderOf(searchStart(base, program), key) !== null;
}

export function memberOf(base: Value, key: Key, program: StoppedProgram): Value {
  const name = oneLine(describeKey(key), LONGEST_INNER_TEXT);
  if (isNullish(base)) throw new UsageError(`Cannot read properties of ${toHost(base)} (reading '${name}')`);
  const computed = computedMember(base, key, program);
  if (computed !== undefined) return computed;
  const start = searchStart(base, program);
  const holder = holderOf(start, key);
  if (holder === null) {
    for (let object = start; object !== null; object = object.proto) refuseUnlinked(object, key);
    return null;
  }
  const value = holder.props[key];
  if (value === undefined && holder.descriptors?.get(key)?.getter) throw runsCode(`The getter '${name}'`);
  return value ?? null;
}

/** A script holds only the built-in members that it names, and `undefined` would be the wrong value for any other. */
function refuseUnlinked(object: JsObject, key: Key): void {
  const owner = builtinName(object);
  if (owner !== undefined && typeof key === "string" && hostHas(owner, key)) {
    throw new UsageError(`This script does not hold ${owner}.${describeKey(key)}, since it never names it`);
  }
}

/** `base.#name`, from anywhere. Of several classes' fields with that name, the most derived one's is taken. */
export function privateMember(base: Value, name: string, program: StoppedProgram): Value {
  const store = storeIfAny(base);
  const key = store && keysOf(store).findLast((it) => isPrivateKey(it) && describeKey(it) === `#${name}`);
  if (key) return store.props[key] ?? null;
  throw new UsageError(`${summarise(base, program, LONGEST_INNER_TEXT)} has no private field #${name}`);
}
