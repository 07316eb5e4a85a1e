import { CONTROL } from "./control.js";
import { FUNCTIONS } from "./functions.js";
import { ITERATION } from "./iteration.js";
import { OPERATORS } from "./operators.js";
import { PROPERTIES } from "./properties.js";

/** The functions of the plugin that the language itself compiles to. Those behind the built-ins are in `natives/`. */
export const LANGUAGE = { ...OPERATORS, ...PROPERTIES, ...FUNCTIONS, ...ITERATION, ...CONTROL };

export type OperationName = keyof typeof LANGUAGE;
