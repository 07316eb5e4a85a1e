/** Hot reloading: moves a running script's state into a new version of it, whose top level has made the new code. */
import { UsageError } from "../../../candle/runtime/errors.js";
import { readGlobal, writeGlobal } from "../../../candle/runtime/globals.js";
import type { Value } from "../../../candle/runtime/values/values.js";
import type { Loss } from "../../../candle/snapshot/reload.js";
import { allTasks } from "../../../candle/snapshot/save.js";
import { realmOf } from "../../runtime/realm.js";
import { Script, type ScriptTask } from "../script.js";
import { ScriptMover } from "./mover.js";
import { planReload } from "./plan.js";
import { redirect } from "./redirect.js";

export type ScriptLoss = Loss<ScriptTask>;

/** The kept values travel as one Array in this global. */
const CARRIER = "js:moved";

/**
 * Gives `next` the variables, tasks and slots of `old`, and reports what could not move. `next` is a script of the changed
 * source that has run its top level and nothing else. `old` is left as it was, even if this throws.
 */
export function reloadScript(old: Script<unknown>, next: Script<unknown>): ScriptLoss[] {
  if (!(old instanceof Script && next instanceof Script) || old === next) {
    throw new UsageError("reloadScript needs the running script, then a script of the changed source");
  }
  if (next.vm.state === "ready" || next.vm.state === "failed") {
    throw new UsageError("The new script must run its top level, without failing, before reloadScript");
  }
  const [from, to] = [old.vm.machine, next.vm.machine];
  const tasks = allTasks(old.vm).slice(1);
  for (const task of allTasks(next.vm).slice(1)) next.vm.scheduler.cancel(task);
  const { twins, kept, lost } = planReload(from, to, new Set(Object.keys(next.options.globals ?? {})));
  const mover = new ScriptMover(old, next, twins);
  const fresh = kept.map((place) => place.fresh);
  mover.move(tasks, new Map([[CARRIER, kept.map((place) => place.old)]]));
  const moved = readGlobal(to, CARRIER) as Value[];
  writeGlobal(to, CARRIER, null);
  for (const task of tasks) if (!next.vm.scheduler.tasks.unfinished.has(task.id)) next.bridge.jobs.forget(task);
  redirect(next.vm, fresh, moved);
  for (const [i, place] of kept.entries()) place.store(moved[i]!);
  realmOf(to).serial = Math.max(realmOf(from).serial, realmOf(to).serial);
  return [...lost, ...(mover.lost as ScriptLoss[])];
}
