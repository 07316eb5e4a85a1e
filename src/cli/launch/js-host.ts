/** The command as the host of a script. */
import type { Vm } from "../../candle/vm/index.js";
import type { HostOptions } from "../../js/host/options.js";
import { Script } from "../../js/host/script.js";
import { provideRegExpEngine } from "../../js/regexp/linear.js";
import { Unsupported } from "../../js/runtime/errors.js";
import type { ProgramOutput } from "./program-output.js";

export { jsPlugin } from "../../js/plugin.js";

/** Gives a script what was `given`, the real clocks, and a `console` that writes where Node's does. */
export function hostScript(vm: Vm, given: HostOptions, output: ProgramOutput, restore?: () => void): Script {
  // Most patterns do not need this library, which is large.
  provideRegExpEngine(() => (require("re2js") as typeof import("re2js")).RE2JS);
  const options: HostOptions = {
    ...given,
    globals: withPerformance(given.globals ?? {}),
    clock: Date.now,
    console(level, text): void {
      if (level === "warn" || level === "error") output.writeErrorAndWait(`${text}\n`);
      else output.writeAndWait(`${text}\n`);
    },
  };
  return new Script(vm, options, restore);
}

/** Ordinary code times itself with `performance.now()`. A plugin's own `performance` takes the place of this one. */
function withPerformance(globals: object): object {
  const value = { now: () => performance.now() };
  for (const name of ["mark", "measure", "timeOrigin"]) {
    const get = (): never => {
      throw new Unsupported(`performance.${name} is not supported; use performance.now()`);
    };
    Object.defineProperty(value, name, { get, enumerable: true });
  }
  const members = { performance: { value, enumerable: true }, ...Object.getOwnPropertyDescriptors(globals) };
  return Object.create(Object.getPrototypeOf(globals), members);
}
