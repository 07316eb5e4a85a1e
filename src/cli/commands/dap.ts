import { type Command, Option } from "commander";

export function define(command: Command): void {
  command
    .description("serve the Debug Adapter Protocol on stdio, for an editor")
    .addOption(new Option("--debuggee", "be the process that the adapter runs a program in").hideHelp())
    .action(async ({ debuggee }: { debuggee?: boolean }) => {
      if (debuggee) (await import("../dap/debuggee.js")).serveAdapter();
      else (await import("../dap/adapter.js")).serveEditor();
    });
}
