export { type SourcePosition, type StackFrame, WickError } from "../../source/errors.js";
export { describeError } from "../../source/stack.js";
export type { DebugInfo } from "../format/debug-info.js";
export { LoadError } from "../format/errors.js";
export type { Executable } from "../format/executable.js";
export type { CompiledProgram } from "../jit/precompiled.js";
export {
  AbortError,
  Cancelled,
  ExitError,
  FuelExhausted,
  InternalError,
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
  type Parameter,
  type ParameterKind,
  type Plugin,
  type PluginContext,
  type Slot,
  type Suspension,
} from "../runtime/host/plugin.js";
export type { AsyncOptions, InspectedFrame, RunState, StopState, Task } from "../runtime/host/task.js";
export type { Collection, CollectorListener } from "../runtime/memory/collector.js";
export { FunctionRef, ModuleRef } from "../runtime/values/functions.js";
export { type ApiVersion, Char } from "../runtime/values/values.js";
export type { LoadOptions, VmOptions } from "./options.js";
export { load, type Program } from "./program.js";
export type { Vm } from "./vm.js";
