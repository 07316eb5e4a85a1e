/** The one way in which `wick run` and `wick dap` start a program. */
import { type LoadOptions, load, type Plugin, type Program, type Vm } from "../../candle/vm/index.js";
import type { ProgramFile } from "../../node/program-file.js";
import { flushOutput } from "../failure.js";
import { hostOf, openCandleProgram, pluginsFor } from "./program.js";
import { ProgramOutput } from "./program-output.js";
import type { StdSettings } from "./std-host.js";
import { Waits } from "./waits.js";

export interface LaunchSettings extends StdSettings {
  /** An executable, or a source or project to build in memory. */
  readonly program: string;
  /** The paths of JavaScript plugins. */
  readonly plugins: readonly string[];
}

/** A program with its plugins, joined to this process's streams. */
export interface Launched {
  readonly file: ProgramFile;
  readonly plugins: readonly Plugin[];
  /** It was compiled from JavaScript, now or earlier. */
  readonly isScript: boolean;
  readonly output: ProgramOutput;
  readonly waits: Waits;
  load(options?: Omit<LoadOptions, "plugins">): Program;
  /** Joins a VM that has not run to the streams, and a script to its plugins. `restore` may fill it from a snapshot. */
  attach(vm: Vm, restore?: () => void): void;
}

/** `fail` must end the process. It is called if a plugin fails outside any call, or cannot print. */
export async function launchProgram(settings: LaunchSettings, fail: (error: unknown) => void): Promise<Launched> {
  const waits = new Waits();
  const output = new ProgramOutput(waits);
  if (settings.plugins.length > 0) {
    output.capturePlugins(fail);
    process.on("uncaughtException", fail).on("exit", flushOutput);
  }
  const host = await hostOf({ plugin: settings.plugins });
  const file = await openCandleProgram(settings.program, host);
  const given = host.plugins?.forScript(file.bytes);
  let scriptHost: typeof import("./js-host.js") | undefined;
  const plugins = await pluginsFor(file.bytes, host, {
    std: async () => (await import("./std-host.js")).stdForCommand(settings, output, waits),
    async js() {
      scriptHost = await import("./js-host.js");
      return scriptHost.jsPlugin();
    },
  });
  return {
    file,
    plugins,
    isScript: scriptHost !== undefined,
    output,
    waits,
    load: (options) => load(file.bytes, { ...options, plugins }),
    attach(vm, restore): void {
      if (scriptHost) scriptHost.hostScript(vm, { ...given, onError: fail }, output, restore);
      else restore?.();
      output.attach(vm);
    },
  };
}
