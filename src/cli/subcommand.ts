import type { Command } from "commander";

/** A subcommand declares its arguments and action on the command that it is given, and sets `process.exitCode`. */
export interface Subcommand {
  define(command: Command): void;
}

/** By name. Each is loaded only when it is needed, for a quick start. */
export type Subcommands = ReadonlyMap<string, () => Promise<Subcommand>>;
