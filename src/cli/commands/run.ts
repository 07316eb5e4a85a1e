import { type Command, Option } from "commander";
import { addPluginOption, repeatable } from "../options.js";
import { parseDuration, parseFuel, parseSize } from "../quantities.js";
import { Run, type RunOptions } from "../run/run.js";

export function define(command: Command): void {
  addPluginOption(command)
    .description("run a script (.js, .mjs, .ts), CASM, an executable, or .ges and .gesb files")
    .usage("[options] <file> [-- arguments...]")
    .argument("<file>", "the program")
    .argument("[arguments...]", "the program's own arguments; they go after --")
    .option("-d, --debug", "trace each instruction, allocation and collection on stdout")
    .addOption(new Option("--jit <mode>", "when to compile").choices(["auto", "always", "off"]).default("auto"))
    .option("--fuel <n>", "stop after this many instructions", parseFuel)
    .addOption(new Option("--max-memory <size>", "limit live data").argParser(parseSize).default(2 ** 30, "1GiB"))
    .option("--timeout <time>", "stop after this long, such as 500ms or 2s", parseDuration)
    .option("--save <file>", "write a snapshot if the fuel or the time runs out, or at Ctrl+C")
    .option("--resume <file>", "go on from a snapshot of this program")
    .option("--new-input", "with --resume: standard input holds only what follows what was read")
    .addOption(new Option("--profile", "print calls and fuel by function and line on stderr").conflicts("debug"))
    .addOption(new Option("--cpuprofile <file>", "profile, and write a .cpuprofile").conflicts("debug"))
    .addOption(repeatable("--allow-read <dir>", "let the program read files under this folder"))
    .addOption(repeatable("--allow-write <dir>", "let the program write files under this folder"))
    .action(async (path: string, args: string[], options: RunOptions) => {
      const separator = process.argv.indexOf("--");
      if (args.length > (separator < 0 ? 0 : process.argv.length - separator - 1)) {
        command.error(`error: unexpected argument '${args[0]}'; a program's own arguments go after --`);
      }
      if (options.newInput && options.resume === undefined) command.error("error: --new-input needs --resume");
      await new Run(options).toEnd(path, args);
    });
}
