import type { NativeType } from "../../candle/runtime/host/plugin.js";
import type { Bodies } from "../runtime/operations/declare.js";

/** The functions of the plugin that the built-ins are written on. */
export const NATIVES = {} satisfies Bodies;

/** The kinds of object that those make. */
export const NATIVE_TYPES: readonly NativeType[] = [];
