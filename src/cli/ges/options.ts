/** The options that the subcommands for Game Event Script share. */
import { type Command, Option } from "commander";
import { repeatable } from "../options.js";

export interface CommonFlags {
  readonly plugin?: string[];
  readonly quiet?: boolean;
  readonly verbose?: boolean;
}

export function addInputs(command: Command, description: string): Command {
  return command
    .argument("<files...>", description)
    .addOption(repeatable("-p, --plugin <path>", "load extensions, types and handlers from a JavaScript module"));
}

export function addVerbosity(command: Command, verbose: string): Command {
  return command
    .addOption(new Option("-q, --quiet", "print no summary").conflicts("verbose"))
    .option("-v, --verbose", verbose);
}
