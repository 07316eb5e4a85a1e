/**
 * Prototypes for the host's Maps, Dates and typed arrays in a script that has not linked their class. Such a script names
 * none of the class's own members, but it can still index, iterate and compare. Anything else is refused by name.
 */
import { readGlobal, writeGlobal } from "../../candle/runtime/globals.js";
import type { Machine } from "../../candle/runtime/machine.js";
import { Closure } from "../../candle/runtime/values/values.js";
import { wellKnownKey } from "../abi.js";
import { newObject, storeOf } from "../runtime/companions.js";
import { BUILTIN_NAME } from "../runtime/missing.js";
import { Attribute, Flag, JsObject } from "../runtime/objects.js";
import { realmOf } from "../runtime/realm.js";
import { newString } from "../runtime/values.js";
import { builtinPrototype, libraryFunction } from "./library.js";

/** Starts the name of the Candle global that keeps a stand-in. The name of the class follows. */
export const STAND_IN = "js:stand-in ";

/** These do the same for a typed array as for an array. */
const ARRAY_METHODS = `at every find findIndex findLast findLastIndex forEach includes indexOf join lastIndexOf
  reduce reduceRight some keys values entries toString ${wellKnownKey("iterator")}`.split(/\s+/);

/** The prototype for an instance of a built-in class that comes from the host. */
export function prototypeForGiven(m: Machine, name: string): JsObject {
  const known = builtinPrototype(m, name) ?? readGlobal(m, STAND_IN + name);
  if (known instanceof JsObject && known.becomePrototype()) return known;
  const isTypedArray = name.endsWith("Array");
  const prototype = sealed(m, `${name}.prototype`, isTypedArray ? typedArrayBase(m) : newObject(m));
  const Class = Closure.of(libraryFunction(m, "standInClass"), []);
  storeOf(m, Class).put("name", newString(m, name), 0);
  storeOf(m, Class).put("prototype", prototype, 0);
  sealed(m, name, storeOf(m, Class));
  prototype.put("constructor", Class, Attribute.Hidden);
  prototype.put(wellKnownKey("toStringTag"), newString(m, name), 0);
  if (name === "Date")
    prototype.put(wellKnownKey("toPrimitive"), Closure.of(libraryFunction(m, "dateToPrimitive"), []), 0);
  writeGlobal(m, STAND_IN + name, prototype);
  return prototype;
}

/** An empty object under the stand-in for what all typed arrays share. */
function typedArrayBase(m: Machine): JsObject {
  const base = newObject(m);
  const { props } = realmOf(m).prototypes.Array;
  for (const key of ARRAY_METHODS) if (Object.hasOwn(props, key)) base.put(key, props[key]!, Attribute.Hidden);
  base.put("length", Closure.of(libraryFunction(m, "typedArrayLength"), []), Attribute.Accessor);
  return newObject(m, sealed(m, "TypedArray.prototype", base));
}

function sealed(m: Machine, name: string, object: JsObject): JsObject {
  object.props[BUILTIN_NAME] = newString(m, name);
  object.flags |= Flag.Builtin;
  object.becomePrototype();
  return object;
}
