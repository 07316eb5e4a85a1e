import { readGlobal } from "../../candle/runtime/globals.js";
import type { Machine } from "../../candle/runtime/machine.js";
import { Closure } from "../../candle/runtime/values/values.js";
import { libraryGlobal } from "../abi.js";
import { existingCompanion } from "../runtime/companions.js";
import { JsObject } from "../runtime/objects.js";

/** The prototype of a class of the library, ready to be inherited from, or undefined if the script does not link it. */
export function builtinPrototype(m: Machine, name: string): JsObject | undefined {
  const made = readGlobal(m, libraryGlobal(name));
  const prototype = made instanceof Closure ? existingCompanion(made)?.props.prototype : undefined;
  return prototype instanceof JsObject && prototype.becomePrototype() ? prototype : undefined;
}
