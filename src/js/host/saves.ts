/** Saving a script, and going on from a save. */
import type { Bytes } from "../../bytes/view.js";
import { UsageError } from "../../candle/runtime/errors.js";
import { restoreInto } from "../../candle/snapshot/restore.js";
import { saveSnapshot } from "../../candle/snapshot/save.js";
import { type BuiltScript, newVm } from "./load.js";
import type { ScriptOptions } from "./options.js";
import { Script, type Untyped } from "./script.js";

/** The script's variables, tasks and slots as bytes. The script is left as it was. */
export function saveScript(script: Script<unknown>): Uint8Array {
  if (!(script instanceof Script)) throw new UsageError("saveScript needs a script");
  return saveSnapshot(script.vm);
}

/** A new script in the state that `saveScript` saved. Its top level is not run again. The host's functions are found by name. */
export async function restoreScript<Exports = Record<string, Untyped>>(
  built: BuiltScript,
  saved: Bytes,
  options: ScriptOptions = {},
): Promise<Script<Exports>> {
  const vm = await newVm(built, options);
  return new Script(vm, options, () => restoreInto(vm, saved));
}
