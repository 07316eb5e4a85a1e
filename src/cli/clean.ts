import type { Command } from "commander";

export function define(command: Command): void {
  command.action(() => command.error("error: wick clean is not available yet"));
}
