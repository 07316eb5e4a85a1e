import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { assemble } from "./built.js";
import { NODE, timeProcess, WICK } from "./processes.js";
import { duration, type Findings, ratio } from "./report.js";
import { medians } from "./statistics.js";

export async function measureStartup(workFolder: string, runs: number): Promise<Findings> {
  const [program, script] = [join(workFolder, "empty.candle"), join(workFolder, "empty.cjs")];
  writeFileSync(program, assemble("function main():\n    ret\n").bytes);
  writeFileSync(script, "");
  const [wick, node] = await medians(
    [() => timeProcess([...WICK, "run", program]), () => timeProcess([NODE, script])],
    10 * runs,
  );
  const measured = `${ratio(wick / node)} (${duration(wick)} to ${duration(node)})`;
  return {
    targets: [{ what: "Start-up", target: "at most 1.35x an empty Node script", measured, met: wick / node <= 1.35 }],
  };
}
