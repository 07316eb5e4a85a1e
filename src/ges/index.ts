/** Runs Game Event Script programs. It needs neither the compiler nor Candle. */
export type { Program } from "./format/model.js";
export { type SourceLocation, sourceLocation } from "./format/source-lookup.js";
export { type ExternalField, ExternalType, type ExternalTypeOptions } from "./host/external.js";
export { Host } from "./host/host.js";
export { decodeMessage, decodeValue, encodeMessage, encodeValue } from "./host/json.js";
export { MessageFormatError } from "./host/json-syntax.js";
export type { Extensions } from "./host/link.js";
export { type Arguments, GesRecord, Message, type Plain, parseValue, toText, valuesEqual } from "./host/plain.js";
export type { Instance } from "./host/routes.js";
export type { Runner, RunnerOptions } from "./host/runner.js";
export type {
  Counts,
  Dispatch,
  Handler,
  HandlerOptions,
  HostOptions,
  LimitEvent,
  Observer,
  PublishResult,
  RunResult,
  StartResult,
  Subscription,
} from "./host/types.js";
export { type Diagnostic, Fault, GesError, type Place } from "./runtime/errors.js";
export { DEFAULT_LIMITS, LimitError, type LimitName, type Limits } from "./runtime/limits.js";
export type { RandomSource } from "./runtime/random.js";
export {
  Dice,
  Percentage,
  Point,
  Quantity,
  Range,
  Series,
  Signature,
  Tag,
  type UnitName,
  Vector,
} from "./runtime/values.js";
