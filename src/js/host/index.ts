export {
  AbortError,
  FuelExhausted,
  LimitError,
  MemoryLimit,
  Timeout,
  UsageError,
} from "../../candle/runtime/errors.js";
export type { Slot } from "../../candle/runtime/host/plugin.js";
export { SnapshotError } from "../../candle/snapshot/errors.js";
export { describeError } from "../../source/stack.js";
export { jsPlugin } from "../plugin.js";
export { loadRegExpEngine } from "../regexp/linear.js";
export { Unsupported } from "../runtime/errors.js";
export { ScriptError } from "./errors.js";
export type { HostClass } from "./host-objects.js";
export { attachScript, type BuiltScript, loadScript, runScript, suspend } from "./load.js";
export type { HostOptions, ScriptOptions } from "./options.js";
export { reloadScript, type ScriptLoss } from "./reload/reload.js";
export { restoreScript, saveScript } from "./saves.js";
export type { Script, ScriptTask } from "./script.js";
