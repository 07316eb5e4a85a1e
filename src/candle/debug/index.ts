export type { AddressRequest, Breakpoint, LineRequest } from "./breakpoints.js";
export type { CpuProfile } from "./cpu-profile.js";
export { Debugger, type DebuggerOptions, type NumberedCollection, type Stop } from "./debugger.js";
export type { Variable } from "./inspector.js";
export type { Language } from "./language.js";
export { type FunctionProfile, type LineProfile, type Profile, Profiler } from "./profiler.js";
export type { ErrorBreaks, Granularity } from "./stepper.js";
