/** The code of a module itself. */
import type { Fn } from "../analysis/scopes.js";
import type { acorn, Statement } from "../ast.js";
import { describeModule } from "./describe.js";
import { beginFunction, writeFunction } from "./functions.js";
import type { Output } from "./output.js";
import { statement } from "./statements.js";
import { enterScope, markFragment } from "./variables.js";

/** With `isHoisted`, its variables and functions have been set up already, before any module ran. */
export function writeModule(output: Output, fn: Fn, body: readonly Statement[], isHoisted: boolean): void {
  const e = beginFunction(output, fn, 0);
  if (!isHoisted) enterScope(e, fn.body);
  const from = e.code.count;
  for (const node of body) {
    // In the library, any other statement belongs to the declaration before it.
    if (node.type === "VariableDeclaration") markFragment(e, (node.declarations[0]!.id as acorn.Identifier).name);
    statement(e, node);
  }
  markFragment(e, "");
  e.code.ret();
  describeModule(e, from);
  e.suspensions?.finish();
}

/** Writes every function that the code so far refers to, and those that they refer to. */
export function writePending(output: Output): void {
  for (const fn of output.pending) if (fn.node) writeFunction(output, fn);
}
