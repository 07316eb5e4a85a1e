import type { Source } from "../../source/source.js";
import type { CompileError, Problems, Range } from "./problems.js";

/** The deepest syntax tree. Each operand of a chain such as `a + b + c` counts, and so does each `else if`. */
export const MAX_NESTING = 1000;

export function tooDeep(problems: Problems, source: Source, range: Range): CompileError {
  const message = `This code is nested too deeply: the limit is ${MAX_NESTING} levels`;
  return problems.fatal("E_LIMIT", message, source, range, "split it into several statements");
}
