import type { Subcommand, Subcommands } from "../subcommand.js";

/** Each takes the place of the subcommand of its name when the command line names a `.ges` or `.gesb` file. */
export const GES_SUBCOMMANDS: Subcommands = new Map<string, () => Promise<Subcommand>>([
  ["run", () => import("./run.js")],
  ["build", () => import("./build.js")],
  ["check", () => import("./check.js")],
  ["disasm", () => import("./disasm.js")],
]);
