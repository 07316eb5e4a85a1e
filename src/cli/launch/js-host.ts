/** The command as the host of a script. */
import type { Vm } from "../../candle/vm/index.js";
import type { HostOptions } from "../../js/host/options.js";
import { Script } from "../../js/host/script.js";
import { provideRegExpEngine } from "../../js/regexp/linear.js";
import type { ProgramOutput } from "./program-output.js";

export { jsPlugin } from "../../js/plugin.js";

/** Gives a script what was `given`, the real clock, and a `console` that writes where Node's does. */
export function hostScript(vm: Vm, given: HostOptions, output: ProgramOutput, restore?: () => void): Script {
  // Most patterns do not need this library, which is large.
  provideRegExpEngine(() => (require("re2js") as typeof import("re2js")).RE2JS);
  const options: HostOptions = {
    ...given,
    clock: Date.now,
    console(level, text): void {
      if (level === "warn" || level === "error") output.writeErrorAndWait(`${text}\n`);
      else output.writeAndWait(`${text}\n`);
    },
  };
  return new Script(vm, options, restore);
}
