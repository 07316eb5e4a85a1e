/** What Node calls an object, a function or an error when it shows one. No code of the script is run to find out. */
import type { Machine } from "../../../candle/runtime/machine.js";
import { Closure, StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { wellKnownKey } from "../../abi.js";
import { existingCompanion, infoOf } from "../../runtime/companions.js";
import { refuse } from "../../runtime/errors.js";
import { builtinName } from "../../runtime/missing.js";
import { Flag, type JsObject } from "../../runtime/objects.js";
import { isObjectValue, readText, toText } from "../../runtime/values.js";

const TO_STRING_TAG = wellKnownKey("toStringTag");
/** The library's classes that JavaScript has no constructor for. */
const NAMELESS = /(Iterator|Generator)\.prototype$/;

const FUNCTION_NAMES: Record<string, string> = {
  generator: "GeneratorFunction",
  async: "AsyncFunction",
  asyncGenerator: "AsyncGeneratorFunction",
};

/** The nearest object, from `start` up, that has a property of its own. */
export function holderOf(start: JsObject | null, key: string | number): JsObject | null {
  let object = start;
  while (object !== null && !object.hasOwn(key)) object = object.proto;
  return object;
}

/** A property that Node would read to show an object. A getter of the library gives undefined, and any other is refused. */
export function shownProperty(m: Machine, object: JsObject | null, key: string): Value {
  const holder = holderOf(object, key);
  const value = holder?.props[key];
  if (holder !== null && value === undefined && !(holder.flags & Flag.Builtin)) {
    refuse(m, "Printing an object whose name, message or tag has a getter", "print its fields");
  }
  return value ?? null;
}

function shownText(m: Machine, object: JsObject | null, key: string): string | undefined {
  const value = shownProperty(m, object, key);
  return value instanceof StringObject ? readText(m, value) : undefined;
}

function nameOf(m: Machine, fn: Closure): string {
  const companion = existingCompanion(fn);
  return companion === null ? infoOf(m, fn.fn)[2] : (shownText(m, companion, "name") ?? "");
}

/** The name of the nearest class among some prototypes, if there is one. */
export function className(m: Machine, first: JsObject | null): string | undefined {
  for (let proto = first; proto !== null; proto = proto.proto) {
    const made = proto.hasOwn("constructor") ? (proto.props["constructor" as string] ?? null) : null;
    if (!(made instanceof Closure) || NAMELESS.test(builtinName(proto) ?? "")) continue;
    const prototype = existingCompanion(made)?.props.prototype;
    let above = first;
    while (above !== null && above !== prototype) above = above.proto;
    if (above !== null && nameOf(m, made) !== "") return nameOf(m, made);
  }
  return undefined;
}

/** Its `Symbol.toStringTag`, unless that is shown among its properties anyway. */
export function tagOf(m: Machine, object: JsObject): string {
  const isListed = object.hasOwn(TO_STRING_TAG) && !object.descriptors?.has(TO_STRING_TAG);
  return isListed ? "" : (shownText(m, object, TO_STRING_TAG) ?? "");
}

export function functionLabel(m: Machine, fn: Closure): string {
  const [kind] = infoOf(m, fn.fn);
  const name = nameOf(m, fn);
  const companion = existingCompanion(fn);
  if (kind !== "class" || (companion?.flags ?? 0) & Flag.Builtin) {
    const label = Object.hasOwn(FUNCTION_NAMES, kind) ? FUNCTION_NAMES[kind] : "Function";
    return name === "" ? `[${label} (anonymous)]` : `[${label}: ${name}]`;
  }
  const parent = companion?.proto?.owner;
  const parentName = parent instanceof Closure ? nameOf(m, parent) : "";
  return `[class ${name || "(anonymous)"}${parentName && ` extends ${parentName}`}]`;
}

/** The first lines of an error's stack, with the name of its class where that says more than its own. */
export function errorLabel(m: Machine, error: JsObject, made: string): string {
  const part = (key: string): string => {
    const value = shownProperty(m, error, key);
    return value === null || isObjectValue(value) ? "" : toText(m, value);
  };
  const name = part("name");
  const stack = shownText(m, error, "stack") || [name, part("message")].filter(Boolean).join(": ");
  const isPlainName = name.endsWith("Error") && stack.startsWith(name);
  if (!isPlainName || made === name || name.includes(made)) return stack;
  return (made.includes(name) ? made : `${made} [${name}]`) + stack.slice(name.length);
}
