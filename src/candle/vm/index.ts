export { type SourcePosition, type StackFrame, WickError } from "../../source/errors.js";
export type { DebugInfo } from "../format/debug-info.js";
export { LoadError } from "../format/errors.js";
export type { Executable } from "../format/executable.js";
export type { CompiledProgram } from "../jit/precompiled.js";
export {
  AbortError,
  ExitError,
  FuelExhausted,
  LimitError,
  MemoryLimit,
  PluginError,
  RuntimeError,
  Timeout,
  UsageError,
} from "../runtime/errors.js";
export { ObjectRef } from "../runtime/host/object-ref.js";
export {
  type Callback,
  type CandleValue,
  type Data,
  type Input,
  type NativeFunction,
  type NativeResult,
  type NativeType,
  native,
  type ParameterKind,
  type Plugin,
  type PluginContext,
} from "../runtime/host/plugin.js";
export type { Collection, CollectorListener } from "../runtime/memory/collector.js";
export { FunctionRef, ModuleRef } from "../runtime/values/functions.js";
export { type ApiVersion, Char } from "../runtime/values/values.js";
export type { AsyncOptions, LoadOptions, VmOptions } from "./options.js";
export { load, type Program } from "./program.js";
export type { RunState } from "./task.js";
export type { InspectedFrame, Vm } from "./vm.js";
