/** A property that JavaScript lacks reads as `undefined`, but one that only Wick lacks must be refused. */
import type { Machine } from "../../candle/runtime/machine.js";
import { StringObject } from "../../candle/runtime/values/values.js";
import { privateKey } from "../abi.js";
import { hostHas } from "../host-names.js";
import type { Key } from "../keys.js";
import { refuse } from "./errors.js";
import { ARGUMENTS_COMPANION, Flag, type JsObject } from "./objects.js";
import { isHiddenKey, JsSymbol } from "./symbols.js";

/** A built-in object's name, such as `Array.prototype`, is its property of this key. */
export const BUILTIN_NAME = privateKey("", "builtin");

export function builtinName(object: JsObject): string | undefined {
  const name = object.flags & Flag.Builtin ? object.props[BUILTIN_NAME] : undefined;
  return name instanceof StringObject ? name.text : undefined;
}

/** Refuses a key that `object` does not have, if it is a built-in that would have it in JavaScript. */
export function refuseIfMissing(m: Machine, object: JsObject, key: Key): void {
  if (key === "callee" && object.type === ARGUMENTS_COMPANION) refuse(m, "arguments.callee", "name the function");
  if (!(object.flags & Flag.Builtin) || typeof key === "number") return;
  if (!hostHas(builtinName(object) ?? "", key)) return;
  const member = isHiddenKey(key) ? `[${new JsSymbol(key).description}]` : `.${key}`;
  refuse(m, `${builtinName(object)}${member}`, "Wick leaves it out, or no text of the script names it");
}
