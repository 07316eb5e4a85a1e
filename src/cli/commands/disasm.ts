import type { Command } from "commander";
import { disassembleLines } from "../../candle/casm/disassemble.js";
import { openProgram } from "../../node/program-file.js";
import { stdout } from "../../node/stdio.js";
import { hostOf } from "../launch/program.js";
import { addHostOptions, type HostFlags } from "../options.js";

export function define(command: Command): void {
  addHostOptions(command)
    .description("print an executable as CASM that builds to the same bytes, or list a .gesb file")
    .argument("<file>", "an executable, a .gesb file, a script or CASM source")
    .option("--addresses", "note the address of each instruction")
    .option("--top-level", "list the top-level code even if it only calls main")
    .option("--no-debug-info", "leave out the register names and source lines of the debug information")
    .action(
      async (path: string, flags: HostFlags & { addresses?: boolean; topLevel?: boolean; debugInfo: boolean }) => {
        const program = await openProgram(path, await hostOf(flags));
        if (program.kind === "gesb") {
          stdout.write((await import("../ges/describe.js")).disassembleGesb(program.bytes, flags.debugInfo));
          return;
        }
        const debugInfo = flags.debugInfo ? await program.debugInfo() : undefined;
        for (const { text } of disassembleLines(program.bytes, { ...flags, debugInfo })) {
          stdout.write(`${text}\n`);
        }
      },
    );
}
