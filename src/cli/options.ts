/** Options that several subcommands share. */
import { type Command, Option } from "commander";

/** An option that may be given several times. */
export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser((value, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);
}

export function addPluginOption(command: Command): Command {
  return command.addOption(repeatable("-p, --plugin <path>", "load a JavaScript plugin"));
}

/** The options of `addHostOptions`, as Commander gives them. */
export interface HostFlags {
  readonly plugin?: readonly string[];
  readonly hostModule?: readonly string[];
}

/** For a command that reads a program without running it. */
export function addHostOptions(command: Command): Command {
  return addPluginOption(command).addOption(
    repeatable("--host-module <name>", "let a script import this module, which its host will give"),
  );
}
