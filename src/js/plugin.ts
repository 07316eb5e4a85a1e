/** The `js` plugin, which every compiled script requires. */

import type { Plugin } from "../candle/runtime/host/plugin.js";
import { PLUGIN_MODULE, PLUGIN_NAME, PLUGIN_VERSION } from "./abi.js";
import { explainError } from "./host/errors.js";
import { EVENT_LOOP } from "./host/event-loop.js";
import { HOST_CALLS, HOST_FUNCTION } from "./host/host-functions.js";
import { HOST_OBJECT } from "./host/host-objects.js";
import { NATIVE_TYPES, NATIVES } from "./natives/index.js";
import { ARGUMENTS_COMPANION, ARRAY_COMPANION, FUNCTION_COMPANION, PLAIN } from "./runtime/objects.js";
import { declare } from "./runtime/operations/declare.js";
import { LANGUAGE } from "./runtime/operations/index.js";
import { REALM_TYPE } from "./runtime/realm.js";
import { SYMBOL_TYPE } from "./runtime/symbols.js";
import { TYPED_ARRAY } from "./runtime/typed-arrays.js";

const CORE_TYPES = [
  PLAIN,
  ARRAY_COMPANION,
  ARGUMENTS_COMPANION,
  FUNCTION_COMPANION,
  TYPED_ARRAY,
  SYMBOL_TYPE,
  REALM_TYPE,
  HOST_FUNCTION,
  HOST_OBJECT,
];

/** Recursion goes 10,000 deep, with room for the built-ins' own frames in between. */
const MAX_DEPTH = 20_000;

export function jsPlugin(): Plugin {
  return {
    name: PLUGIN_NAME,
    version: PLUGIN_VERSION,
    modules: { [PLUGIN_MODULE]: { ...declare({ ...LANGUAGE, ...NATIVES }), ...HOST_CALLS, ...EVENT_LOOP } },
    maxDepth: MAX_DEPTH,
    explain: explainError,
    nativeTypes: [...CORE_TYPES, ...NATIVE_TYPES],
  };
}
