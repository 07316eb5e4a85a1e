import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { statOf } from "../node/files.js";
import { stdout, writeError } from "../node/stdio.js";
import * as run from "./commands/run.js";
import { flushOutput, reportFailure } from "./failure.js";
import { GES_SUBCOMMANDS } from "./ges/index.js";
import { namesGesFile } from "./route.js";
import type { Subcommand, Subcommands } from "./subcommand.js";

const SUBCOMMANDS: Subcommands = new Map<string, () => Promise<Subcommand>>([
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

/** The top of the command line, with no subcommands yet. */
function newProgram(): Command {
  return new Command("wick")
    .description(
      "Run, build and inspect JavaScript, CandleVM programs and Game Event Script. `wick FILE` means `wick run FILE`.",
    )
    .version(`Wick ${manifest.version}`)
    .enablePositionalOptions()
    .configureOutput({ writeOut: (text) => stdout.write(text), writeErr: writeError })
    .exitOverride();
}

async function addSubcommand(program: Command, name: string): Promise<Command> {
  const command = program.command(name);
  (await SUBCOMMANDS.get(name)!()).define(command);
  if (GES_SUBCOMMANDS.has(name)) {
    command.addHelpText("after", `\nGame Event Script (.ges, .gesb) has its own options: wick ${name} game.ges --help`);
  }
  return command;
}

/** The program that reads `line`, which starts with a subcommand's name. Only that subcommand is loaded. */
async function programFor([name, ...words]: readonly string[]): Promise<Command> {
  const program = newProgram();
  const command = await addSubcommand(program, name!);
  const loadForGes = GES_SUBCOMMANDS.get(name!);
  if (loadForGes === undefined || !namesGesFile(command, words)) return program;
  const gesProgram = newProgram();
  (await loadForGes()).define(gesProgram.command(name!));
  return gesProgram;
}

async function overview(): Promise<Command> {
  const program = newProgram();
  for (const name of SUBCOMMANDS.keys()) await addSubcommand(program, name);
  return program;
}

async function main(args: string[]): Promise<void> {
  const [first] = args;
  if (first === undefined || ["help", "-h", "--help"].includes(first)) (await overview()).parse(args, { from: "user" });
  else if (first === "-V" || first === "--version") newProgram().parse(args, { from: "user" });
  else {
    const isCommand = SUBCOMMANDS.has(first);
    if (!isCommand && /^[a-z]+$/.test(first) && !statOf(first)) await refuseMisspeltCommand(newProgram(), first);
    // Commander's own default command would drop a `--`, and take the program's arguments for options.
    const line = isCommand ? args : ["run", ...args];
    await (await programFor(line)).parseAsync(line, { from: "user" });
  }
}

main(process.argv.slice(2))
  .catch((error) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else reportFailure(error);
  })
  .then(flushOutput);
