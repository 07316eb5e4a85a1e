/**
 * The common cases of the plugin's functions, which the interpreter tries first and the JIT writes in line. The bodies
 * in `operations/` and `natives/` define the meaning; test/js/fast-paths/ holds each case to its body.
 */
import type { FastPath } from "../../../candle/runtime/host/fast-path.js";
import { PlainObject } from "../objects.js";
import { LITERAL_SHAPES, SHAPE } from "../shapes.js";
import { HOLE, isNumber, NAN, NULL, typeName } from "../values.js";
import { BUILT_IN_PATHS } from "./built-ins.js";
import { ELEMENT_PATHS } from "./elements.js";
import { FUNCTION_PATHS, HAS_INSTANCE, inheritsFrom } from "./functions.js";
import { OPERATOR_PATHS } from "./operators.js";
import { inheritsOnlyWritable, PROPERTY_PATHS } from "./properties.js";
import { TEXT_PATHS } from "./texts.js";

/** Raise this when code from earlier templates would no longer work: for a changed helper, field or number of a case. */
const REVISION = 1;

const helpers = {
  ...{ HAS_INSTANCE, HOLE, NAN, NULL, SHAPE },
  ...{ inheritsFrom, inheritsOnlyWritable, isNumber, PlainObject, typeName },
  ...LITERAL_SHAPES,
};

const PATHS = {
  ...OPERATOR_PATHS,
  ...TEXT_PATHS,
  ...PROPERTY_PATHS,
  ...ELEMENT_PATHS,
  ...FUNCTION_PATHS,
  ...BUILT_IN_PATHS,
};

/** By the name of the function. */
export const FAST_PATHS: ReadonlyMap<string, FastPath> = new Map(
  Object.entries(PATHS).map(([name, path]) => [name, { ...path, helpers, revision: REVISION }]),
);
