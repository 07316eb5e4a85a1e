/** The host's way to a script's own copy of the built-ins. */
import { UsageError } from "../../candle/runtime/errors.js";
import { readGlobal } from "../../candle/runtime/globals.js";
import type { Machine } from "../../candle/runtime/machine.js";
import type { FunctionRef } from "../../candle/runtime/values/functions.js";
import { callNow } from "../../candle/vm/run-sync.js";
import type { Vm } from "../../candle/vm/vm.js";
import { LIBRARY_INIT, LIBRARY_MODULE, libraryGlobal } from "../abi.js";
import { builtinPrototype as linkedPrototype } from "../natives/prototypes.js";
import type { JsObject } from "../runtime/objects.js";
import { functionIn } from "../runtime/realm.js";

/** The functions of library/core/host.js that the host uses, and so every script has. */
type HostEntry =
  | typeof LIBRARY_INIT
  | "hostFunction.callHost"
  | "runCall"
  | "finishCall"
  | "constructThis"
  | "staleBody"
  | "standInClass"
  | "typedArrayLength"
  | "dateToPrimitive";

export function libraryFunction(m: Machine, name: HostEntry): FunctionRef {
  const fn = functionIn(m, LIBRARY_MODULE, name);
  if (fn !== undefined && fn.native === undefined) return fn;
  throw new UsageError("This executable is not a compiled script; run it with load from wickvm");
}

export function vmOf(m: Machine): Vm {
  return m.host as Vm;
}

/** The prototype of a built-in class, unless the script has no use for the class and so has not linked it. */
export function builtinPrototype(m: Machine, name: string): JsObject | undefined {
  if (readGlobal(m, libraryGlobal(LIBRARY_INIT)) === null) {
    callNow(vmOf(m).scheduler, { callee: libraryFunction(m, LIBRARY_INIT), args: [] });
  }
  return linkedPrototype(m, name);
}
