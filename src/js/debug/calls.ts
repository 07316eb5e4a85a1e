/** The built-ins that an expression may call. They only read, so the debugger does their work itself. */

import type { StoppedProgram } from "../../candle/debug/language.js";
import { elementAt } from "../../candle/runtime/values/elements.js";
import { Closure, StringObject, type Value } from "../../candle/runtime/values/values.js";
import { LIBRARY_MODULE } from "../abi.js";
import { Collection, MAP, WEAK_MAP } from "../natives/collections.js";
import { holderOf } from "../natives/inspect/names.js";
import { Field, hashOf, NOWHERE } from "../natives/table.js";
import { HOLE, NAN } from "../runtime/values.js";
import { memberOf, primitiveOf, runsCode, searchStart } from "./members.js";
import { strictlyEqual } from "./operators.js";
import { fromHost, type Primitive } from "./primitives.js";

type HostFunction = (...args: Primitive[]) => Primitive;

const STRING_METHODS =
  "at charAt charCodeAt codePointAt endsWith includes indexOf lastIndexOf slice startsWith substring toLowerCase toUpperCase trim";
const NUMBER_TESTS = ["isFinite", "isInteger", "isNaN", "isSafeInteger"] as const;

/** A constant such as `Math.PI`, which a script that does not name it has not linked. */
export function builtInConstant(owner: string, name: string): Value | undefined {
  const value: unknown = owner === "Math" ? Reflect.get(Math, name) : owner === "Number" && Reflect.get(Number, name);
  return typeof value === "number" ? fromHost(value) : undefined;
}

/** `owner.name(...args)`, where no variable is called `owner`. Gives nothing if that is not one of those allowed. */
export function callBuiltIn(owner: string, name: string, args: Value[], program: StoppedProgram): Value | undefined {
  const [first = null] = args;
  if (owner === "Array" && name === "isArray") return Array.isArray(first);
  const test = NUMBER_TESTS.find((it) => owner === "Number" && it === name);
  if (test) return first === NAN ? test === "isNaN" : Number[test](first);
  const math: unknown = owner === "Math" && name !== "random" && Object.hasOwn(Math, name) && Reflect.get(Math, name);
  return typeof math === "function" ? fromHost(math(...args.map((it) => primitiveOf(it, program)))) : undefined;
}

/** `self.name(...args)`. */
export function callMethod(self: Value, name: string, args: Value[], program: StoppedProgram): Value {
  const method = holderOf(searchStart(self, program), name)?.props[name];
  const isBuiltIn = method === undefined || (method instanceof Closure && method.fn.module.name === LIBRARY_MODULE);
  const result = isBuiltIn ? resultOf(self, name, args, program) : undefined;
  if (result === undefined) throw runsCode(`Calling ${name}`);
  return result;
}

function resultOf(self: Value, name: string, args: Value[], program: StoppedProgram): Value | undefined {
  const [first = null] = args;
  if (self instanceof StringObject && STRING_METHODS.split(" ").includes(name)) {
    const method = Reflect.get(String.prototype, name) as HostFunction;
    return fromHost(method.call(self.text, ...args.map((it) => primitiveOf(it, program))));
  }
  if (self instanceof Collection) {
    const at = self.table.find(first, hashOf(first));
    if (name === "has") return at !== NOWHERE;
    if (name !== "get" || (self.type !== MAP && self.type !== WEAK_MAP)) return undefined;
    return at === NOWHERE ? null : self.table.entries[at + Field.Value]!;
  }
  if (!Array.isArray(self) || args.length > 1) return undefined;
  if (name === "at") {
    const offset = Math.trunc(Number(primitiveOf(first, program))) || 0;
    const index = offset < 0 ? self.length + offset : offset;
    return index < 0 ? null : memberOf(self, index, program);
  }
  const isSought = (element: Value): boolean =>
    strictlyEqual(element, first) || (name === "includes" && first === (element === HOLE ? null : element));
  let index = 0;
  while (index < self.length && !isSought(elementAt(self, index))) index++;
  if (name === "includes") return index < self.length;
  return name === "indexOf" ? (index < self.length ? index : -1) : undefined;
}
