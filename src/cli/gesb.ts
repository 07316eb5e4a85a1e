import type { Command } from "commander";

export function define(command: Command): void {
  command.action(() => command.error("error: wick gesb is not available yet"));
}
