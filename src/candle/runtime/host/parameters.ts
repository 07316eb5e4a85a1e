import { type Machine, Signal } from "../machine.js";
import {
  asArray,
  asBool,
  asBytes,
  asCallable,
  asIndex,
  asMap,
  asNumber,
  asString,
  wrongKind,
  wrongType,
} from "../operations/checks.js";
import { display } from "../values/display.js";
import type { FunctionRef } from "../values/functions.js";
import { textOf } from "../values/text.js";
import { Char, NativeObject, type Value } from "../values/values.js";
import { toData } from "./exporter.js";
import { declaredType } from "./native-types.js";
import { expose, type ObjectRef } from "./object-ref.js";
import type { NativeFunction, Parameter, ParameterKind, PluginContext } from "./plugin.js";

/** Checks an argument and gives it the form that a native function asked for. */
export const PARAMETERS: Record<ParameterKind, (machine: Machine, value: Value) => unknown> = {
  value: expose,
  data: toData,
  display(m, value) {
    const text = display(m, value);
    m.work(text.length);
    return text;
  },
  number: (m, value) => asNumber(m, value) + 0,
  index: asIndex,
  bool: asBool,
  char: (m, value) => (value instanceof Char ? value : wrongType(m, "Char", value)),
  string: (m, value) => textOf(m, asString(m, value)),
  bytes: asBytes,
  array: (m, value) => expose(m, asArray(m, value)),
  map: (m, value) => expose(m, asMap(m, value)),
  native: (m, value) => expose(m, value instanceof NativeObject ? value : wrongKind(m, "Native", value)),
  stringRef: (m, value) => expose(m, asString(m, value)),
  callable: (m, value) => expose(m, asCallable(m, value)),
};

/** The kind that checks a parameter before its function starts. A Native type is checked further by `withNativeData`. */
export function kindOfParameter(parameter: Parameter): ParameterKind {
  return typeof parameter === "object" && typeof parameter?.name === "string" ? "native" : (parameter as ParameterKind);
}

export function qualifiedName({ module, name }: Pick<FunctionRef, "module" | "name">): string {
  return `${module.name}::${name}`;
}

function aboutArgument(name: string, index: number, message: string): string {
  return `Argument ${index + 1} of ${name}: ${message}`;
}

/** Makes a function that has Native types among its parameters receive the data of those arguments. */
export function withNativeData(name: string, definition: NativeFunction): NativeFunction {
  const { params } = definition;
  if (params.every((parameter) => typeof parameter === "string")) return definition;
  const call = (vm: PluginContext, ...args: unknown[]): unknown => {
    for (let i = 0; i < params.length; i++) {
      const type = params[i]!;
      if (typeof type === "string") continue;
      const object = (args[i] as ObjectRef).target as NativeObject;
      if (declaredType(object) !== type) {
        const message = `Expected ${type.name} object, but found ${object.type.name} object`;
        throw vm.error("ObjectTypeMismatch", aboutArgument(name, i, message));
      }
      args[i] = object.data;
    }
    return definition.call(vm, ...(args as never[]));
  };
  return { params, call, resume: definition.resume?.bind(definition) } as NativeFunction;
}

/** The kinds that take any value. */
const UNCHECKED: readonly ParameterKind[] = ["value", "data", "display"];

/**
 * If the machine's error is that one of `args` has the wrong type, makes it name the function and the argument. Finding
 * that out afterwards keeps the cost away from calls that succeed.
 */
export function explainBadArgument(m: Machine, fn: FunctionRef, args: readonly Value[]): void {
  const { error, traceLength, hint } = m;
  m.clearSignal();
  const index = fn.native!.kinds.findIndex((kind, i) => {
    // Reading a String's text could cost fuel, and its type is all that matters here.
    if (!UNCHECKED.includes(kind)) PARAMETERS[kind === "string" ? "stringRef" : kind](m, args[i]!);
    return m.signal !== Signal.None;
  });
  const cause = m.error!;
  m.clearSignal();
  if (index >= 0) m.fail(cause.errorType, aboutArgument(qualifiedName(fn), index, cause.message.text));
  else {
    m.throw(error!, hint);
    m.traceLength = traceLength;
  }
}
