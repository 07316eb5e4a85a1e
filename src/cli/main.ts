import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { stdout, writeError } from "../node/stdio.js";
import { flushOutput, reportFailure } from "./failure.js";
import * as run from "./run.js";

/** A subcommand declares its arguments and action on the command that it is given, and sets `process.exitCode`. */
interface Subcommand {
  define(command: Command): void;
}

const SUBCOMMANDS = new Map<string, () => Promise<Subcommand>>([
  ["run", async () => run],
  ["build", () => import("./build.js")],
  ["check", () => import("./check.js")],
  ["clean", () => import("./clean.js")],
  ["compile", () => import("./compile.js")],
  ["disasm", () => import("./disasm.js")],
  ["inspect", () => import("./inspect.js")],
  ["gesb", () => import("./gesb.js")],
  ["dap", () => import("./dap.js")],
]);

async function main(args: string[]): Promise<void> {
  const program = new Command("wick")
    .description("Run, build and inspect CandleVM programs, and check .gesb files. `wick FILE` means `wick run FILE`.")
    .version(`Wick ${manifest.version}`)
    .enablePositionalOptions()
    .configureOutput({ writeOut: (text) => stdout.write(text), writeErr: writeError })
    .exitOverride();
  const first = args[0] ?? "help";
  const wantsOverview = ["help", "-h", "--help"].includes(first);
  const wanted = SUBCOMMANDS.has(first) ? first : "run";
  for (const [name, load] of SUBCOMMANDS) {
    if (wantsOverview || name === wanted) (await load()).define(program.command(name, { isDefault: name === "run" }));
  }
  await program.parseAsync(args.length > 0 ? args : ["--help"], { from: "user" });
}

main(process.argv.slice(2))
  .catch((error) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else reportFailure(error);
  })
  .then(flushOutput);
