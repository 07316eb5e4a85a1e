/** The part of a toolchain that is the same for every language that compiles to a CandleVM executable. */
import type { Toolchain } from "../toolchain.js";
import { disassembly, generated } from "./listings.js";
import { NO_RUNTIME, type Runtime } from "./plugins.js";
import { CandleRun } from "./run.js";

export function candleTools(runtime: Runtime = NO_RUNTIME): Pick<Toolchain, "disassembly" | "generated" | "start"> {
  return {
    disassembly,
    generated: (built) => generated(built, runtime),
    async start(built, options, terminal) {
      const run = new CandleRun(built, options, terminal, runtime);
      await runtime.connect?.(run.vm, terminal);
      return run;
    },
  };
}
