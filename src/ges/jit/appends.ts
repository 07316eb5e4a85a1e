/**
 * A fold that builds a list with `list + item` would copy it at every turn. While the register holds the only
 * reference to a list that this same sum made, it can grow in place. For register 3, the variable `o3` says so.
 */
import type { Instruction } from "../format/model.js";
import { Flag } from "../format/opcodes.js";
import type { Action } from "../interpreter/routine.js";
import { spendOnItems } from "../runtime/limits.js";
import { insert } from "../runtime/sets.js";
import type { Value } from "../runtime/values.js";
import { targetsOf } from "./analysis.js";
import type { Context, Shortcut, Term } from "./shortcuts.js";

/** The opcodes that look into a list and keep no reference to it. */
const GLANCES = /^(Count|Contains|IndexAccess|PropertyAccess|First|Last|CheckType|HasValue|IsEmpty)$/;

export function isAppend({ shortcut, target, operands: [list, item], detail }: Action): boolean {
  if (shortcut !== "Add" || list !== target || item === target) return false;
  return ((detail as Instruction).unitAndFlags & Flag.StrictNumeric) === 0;
}

/** The code that must come before an action: it gives up the lists that the action may share or replace. */
export function disown(action: Action, owned: ReadonlySet<number>): string {
  const reads = GLANCES.test(action.shortcut ?? "") ? [] : action.operands.flat();
  const touched = isAppend(action) ? reads.slice(1) : [...reads, ...targetsOf(action)];
  return touched.map((register) => (owned.has(register) ? `o${register}=false;` : "")).join("");
}

/** It costs the work of a copy either way, so that no limit can tell. */
function append(list: Value[], item: Value, isOwn: boolean): Value {
  if (!isOwn) return insert(list, item);
  spendOnItems(list.length + 1);
  list.push(item);
  return list;
}

/** Any other sum leaves no list in the register, or a new one, so the variable need not change. */
export function appendShortcut({ action, name, blame }: Context, list: Term, item: Term): Shortcut {
  const isOwn = `o${action.target}`;
  return {
    tests: [`Array.isArray(${list.code})`, `${item.code}!==null`, `typeof ${item.code}!=="string"`],
    value: `t=${blame(`${name(append)}(${list.code},${item.code},${isOwn})`)},${isOwn}=true,t`,
  };
}
