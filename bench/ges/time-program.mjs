// Node and the browser both time a program with this.
import { Host } from "../../dist/ges.js";

/** The milliseconds from the bytes of a `.gesb` file to its result, in frames of `budget` opcodes. */
export function timeProgram(bytes, { budget = Infinity } = {}) {
  const start = performance.now();
  const host = new Host({ seed: 1, limits: { maxProcessedEventsPerRun: 1e9 } });
  let hasResult = false;
  host.on("ConsoleOut", () => {
    hasResult = true;
  });
  host.load(bytes);
  host.send("Main", { args: [] });
  while (host.run(budget).state === "paused");
  if (!hasResult) throw new Error("The program ended without a result");
  return performance.now() - start;
}
