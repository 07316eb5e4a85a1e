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
