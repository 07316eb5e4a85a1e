/** Scripts as the debugger sees them. Nothing in this folder runs a script's code, changes its values or uses its fuel. */
import type { Language } from "../../candle/debug/language.js";
import { isTruthy } from "../runtime/values.js";
import { childrenOf } from "./children.js";
import { parseExpression } from "./expression.js";
import { flowOf } from "./flow.js";
import { show } from "./show.js";
import { localsOf, moduleVariables } from "./variables.js";

/** For the `languages` of a `Debugger`. */
export const JAVASCRIPT: Language = {
  name: "javascript",
  show,
  children: (object, start, end, program) => childrenOf(object, program).page(start, end),
  parse: parseExpression,
  isTrue: isTruthy,
  locals: localsOf,
  globals: moduleVariables,
  flow: flowOf,
};
