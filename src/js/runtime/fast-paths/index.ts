/**
 * The common cases of the plugin's functions, which the interpreter tries first and the JIT writes in line. The bodies
 * in `operations/` and `natives/` define the meaning; test/js/fast-paths.test.ts holds each case to its body.
 */
import type { FastPath } from "../../../candle/runtime/host/fast-path.js";
import { COMMON_SHAPE, JsObject, PLAIN, SHAPE } from "../objects.js";
import { HOLE, isNumber, NAN, NULL } from "../values.js";
import { ELEMENT_PATHS } from "./elements.js";
import { FUNCTION_PATHS, HAS_INSTANCE, inheritsFrom } from "./functions.js";
import { OPERATOR_PATHS } from "./operators.js";
import { PROPERTY_PATHS } from "./properties.js";

/** Raise this with any change to a template, a helper, or a field that a template names. */
const REVISION = 1;

const helpers = { COMMON_SHAPE, HAS_INSTANCE, HOLE, inheritsFrom, isNumber, JsObject, NAN, NULL, PLAIN, SHAPE };

const PATHS = { ...OPERATOR_PATHS, ...PROPERTY_PATHS, ...ELEMENT_PATHS, ...FUNCTION_PATHS };

/** By the name of the function. */
export const FAST_PATHS: ReadonlyMap<string, FastPath> = new Map(
  Object.entries(PATHS).map(([name, path]) => [name, { ...path, helpers, revision: REVISION }]),
);
