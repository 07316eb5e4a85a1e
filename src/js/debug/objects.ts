/** Facts about a script's objects and functions, found without making anything that they would make on first use. */
import type { StoppedProgram } from "../../candle/debug/language.js";
import { Closure, StringObject, type Value } from "../../candle/runtime/values/values.js";
import { privateKey } from "../abi.js";
import { HostObject, nameOf } from "../host/host-objects.js";
import type { Key } from "../keys.js";
import { holderOf } from "../natives/inspect/names.js";
import { existingCompanion, infoOf } from "../runtime/companions.js";
import { builtinName } from "../runtime/missing.js";
import { JsObject } from "../runtime/objects.js";
import { ELEMENT_TYPES, TypedArrayObject } from "../runtime/typed-arrays.js";

const PROMISE_STATE = privateKey("Promise", "state");
const PROMISE_STATUSES = ["pending", "fulfilled", "rejected"];

/** The object that holds a value's named properties, if it has any. */
export function storeIfAny(value: Value): JsObject | null {
  if (value instanceof JsObject) return value;
  return Array.isArray(value) || value instanceof Closure ? existingCompanion(value) : null;
}

export function textProperty(object: JsObject | null, key: Key): string | undefined {
  const value = holderOf(object, key)?.props[key];
  return value instanceof StringObject ? value.text : undefined;
}

export function functionName(closure: Closure, { machine }: StoppedProgram): string {
  const own = existingCompanion(closure)?.props.name;
  return own instanceof StringObject ? own.text : infoOf(machine, closure.fn)[2];
}

/** The name of an object's class, or of the built-in that it is. */
export function className(object: JsObject, program: StoppedProgram): string {
  if (object instanceof HostObject && object.hostClass) return nameOf(object.hostClass);
  if (object instanceof TypedArrayObject) return ELEMENT_TYPES[object.kind]!.name;
  const made = holderOf(object.proto, "constructor")?.props.constructor as Value | undefined;
  return builtinName(object) ?? ((made instanceof Closure && functionName(made, program)) || "Object");
}

/** Gives nothing for what is not a promise. */
export function promiseState(object: JsObject): { status: string; value: Value } | undefined {
  const state = object.hasOwn(PROMISE_STATE) ? object.props[PROMISE_STATE] : undefined;
  if (!(state instanceof JsObject)) return undefined;
  return { status: PROMISE_STATUSES[state.props.status as number] ?? "", value: state.props.value ?? null };
}
