/** The `js` plugin as the command offers it. */
import type { Vm } from "../../candle/vm/index.js";
import { configureBuiltins } from "../../js/natives/settings.js";
import type { ProgramOutput } from "./program-output.js";

export { jsPlugin } from "../../js/plugin.js";

/** Gives a script the real clock, and a `console` that writes where Node's does. */
export function connectScript(vm: Vm, output: ProgramOutput): void {
  configureBuiltins(vm.machine, {
    clock: Date.now,
    console(level, text): void {
      if (level === "warn" || level === "error") output.writeErrorAndWait(`${text}\n`);
      else output.writeAndWait(`${text}\n`);
    },
  });
}
