import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { statOf } from "../node/files.js";
import { stdout, writeError } from "../node/stdio.js";
import * as run from "./commands/run.js";
import { flushOutput, reportFailure } from "./failure.js";

/** A subcommand declares its arguments and action on the command that it is given, and sets `process.exitCode`. */
interface Subcommand {
  define(command: Command): void;
}

const SUBCOMMANDS = new Map<string, () => Promise<Subcommand>>([
  ["run", async () => run],
  ["build", () => import("./commands/build.js")],
  ["check", () => import("./commands/check.js")],
  ["clean", () => import("./commands/clean.js")],
  ["compile", () => import("./commands/compile.js")],
  ["disasm", () => import("./commands/disasm.js")],
  ["inspect", () => import("./commands/inspect.js")],
  ["gesb", () => import("./commands/gesb.js")],
  ["dap", () => import("./commands/dap.js")],
]);

/** `word` names no file. If it is nearly a subcommand, that is the likelier mistake. */
async function refuseMisspeltCommand(program: Command, word: string): Promise<void> {
  const hint = (await import("../source/suggest.js")).didYouMean(word, [...SUBCOMMANDS.keys()]);
  if (hint) program.error(`error: '${word}' is neither a command nor a file; ${hint}`);
}

async function main(args: string[]): Promise<void> {
  const program = new Command("wick")
    .description("Run, build and inspect CandleVM programs, and check .gesb files. `wick FILE` means `wick run FILE`.")
    .version(`Wick ${manifest.version}`)
    .enablePositionalOptions()
    .configureOutput({ writeOut: (text) => stdout.write(text), writeErr: writeError })
    .exitOverride();
  const [first] = args;
  const wantsOverview = first === undefined || ["help", "-h", "--help"].includes(first);
  const isCommand = wantsOverview || first === "-V" || first === "--version" || SUBCOMMANDS.has(first);
  if (!isCommand && /^[a-z]+$/.test(first) && !statOf(first)) await refuseMisspeltCommand(program, first);
  // Commander's own default command would drop a `--`, and take the program's arguments for options.
  const line = isCommand ? args : ["run", ...args];
  for (const [name, load] of SUBCOMMANDS) {
    if (wantsOverview || name === line[0]) (await load()).define(program.command(name));
  }
  await program.parseAsync(line, { from: "user" });
}

main(process.argv.slice(2))
  .catch((error) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else reportFailure(error);
  })
  .then(flushOutput);
