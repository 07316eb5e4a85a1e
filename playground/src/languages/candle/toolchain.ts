/** The part of a toolchain that is the same for every language that compiles to a CandleVM executable. */
import type { Toolchain } from "../toolchain.js";
import { disassembly, generated } from "./listings.js";
import { CandleRun } from "./run.js";

export const candleTools: Pick<Toolchain, "disassembly" | "generated" | "start"> = {
  disassembly,
  generated,
  start: (built, options, terminal) => new CandleRun(built, options, terminal),
};
