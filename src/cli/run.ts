import { type Command, Option } from "commander";
import { locate } from "../format/debug-info.js";
import type { ProgramFile } from "../node/program-file.js";
import { writeError } from "../node/stdio.js";
import { type LoadOptions, load, RuntimeError, type Vm, WickError } from "../vm/index.js";
import type { DebugTrace } from "./debug-trace.js";
import { flushOutput, reportFailure } from "./failure.js";
import { addPluginOption, openCandleProgram, pluginsFor, repeatable } from "./plugins.js";
import { ProgramOutput } from "./program-output.js";
import { parseDuration, parseFuel, parseSize } from "./quantities.js";
import { Interrupted, runToExit } from "./run-to-exit.js";

interface RunOptions {
  plugin?: string[];
  debug?: boolean;
  jit: LoadOptions["jit"];
  fuel?: number;
  maxMemory: number;
  timeout?: number;
  allowRead?: string[];
  allowWrite?: string[];
}

export function define(command: Command): void {
  addPluginOption(command)
    .description("run an executable, a .casm file or a project")
    .usage("[options] <file> [-- arguments...]")
    .argument("<file>", "the program")
    .argument("[arguments...]", "what std::args gives the program; they go after --")
    .option("-d, --debug", "trace each instruction, allocation and collection on stdout")
    .addOption(new Option("--jit <mode>", "when to compile").choices(["auto", "always", "off"]).default("auto"))
    .option("--fuel <n>", "stop after this many instructions", parseFuel)
    .addOption(new Option("--max-memory <size>", "limit live data").argParser(parseSize).default(2 ** 30, "1GiB"))
    .option("--timeout <time>", "stop after this long, such as 500ms or 2s", parseDuration)
    .addOption(repeatable("--allow-read <dir>", "let std read files under this folder"))
    .addOption(repeatable("--allow-write <dir>", "let std write files under this folder"))
    .action(async (path: string, args: string[], options: RunOptions) => {
      const separator = process.argv.indexOf("--");
      if (args.length > (separator < 0 ? 0 : process.argv.length - separator - 1)) {
        command.error(`error: unexpected argument '${args[0]}'; a program's own arguments go after --`);
      }
      await new Run(options).toEnd(path, args);
    });
}

class Run {
  private readonly output = new ProgramOutput();
  private trace: DebugTrace | undefined;
  private file: ProgramFile | undefined;
  private vm: Vm | undefined;

  constructor(private readonly options: RunOptions) {}

  async toEnd(path: string, args: string[]): Promise<void> {
    try {
      process.exitCode = await runToExit(await this.prepare(path, args));
    } catch (error) {
      await this.addSourcePositions(error);
      this.report(error);
    }
    this.end();
  }

  private async prepare(path: string, args: string[]): Promise<Vm> {
    const { plugin: paths = [], allowRead = [], allowWrite = [], debug, jit, fuel, maxMemory, timeout } = this.options;
    const { write } = this.output;
    const trace = debug ? new (await import("./debug-trace.js")).DebugTrace(write) : undefined;
    this.trace = trace;
    trace?.say("Reading file");
    this.file = await openCandleProgram(path);
    const { bytes } = this.file;
    trace?.say(`Read ${bytes.length} bytes!`);
    trace?.say("Loading program");
    if (paths.length > 0) this.guardAgainstPlugins();
    const plugins = await pluginsFor(bytes, paths, { args, allowRead, allowWrite, write });
    const program = load(bytes, { plugins, jit });
    trace?.loadedPlugins(plugins, paths);
    trace?.loadedProgram(program.executable);
    this.vm = program.createVm({ fuel, maxMemory, timeout, ...trace?.vmOptions(program.executable.code) });
    this.output.attach(this.vm);
    return this.vm;
  }

  /** A plugin may print by itself, or fail outside any call. */
  private guardAgainstPlugins(): void {
    const fail = (error: unknown): void => {
      this.report(error);
      this.end();
    };
    this.output.capturePlugins(fail);
    process.on("uncaughtException", fail).on("exit", flushOutput);
  }

  /** Debug information is read only now, to keep it out of the way of a run that goes well. */
  private async addSourcePositions(error: unknown): Promise<void> {
    const info = error instanceof WickError && error.trace.length > 0 ? await this.file?.debugInfo() : undefined;
    if (!(error instanceof WickError) || info === undefined) return;
    error.trace = error.trace.map((frame) => ({ ...frame, source: locate(info, frame.address ?? -1) }));
  }

  private report(error: unknown): void {
    try {
      if (error instanceof Interrupted) {
        process.exitCode = 130;
        writeError("\nReceived Ctrl+C, terminating Wick...\n");
        return;
      }
      reportFailure(error);
      if (error instanceof RuntimeError && this.trace && this.vm) writeError(this.trace.errorDetails(this.vm));
    } catch (failure) {
      reportFailure(failure);
    }
  }

  /** The program has ended, so the process does too, whatever timers its plugins have left running. */
  private end(): never {
    try {
      this.trace?.say(`Exiting with code ${process.exitCode ?? 0}`);
    } catch (error) {
      reportFailure(error);
    }
    flushOutput();
    process.exit();
  }
}
