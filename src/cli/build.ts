import type { Command } from "commander";

export function define(command: Command): void {
  command.action(() => command.error("error: wick build is not available yet"));
}
