import { dirname } from "node:path";
import { type Command, Option } from "commander";
import { printable } from "../../bytes/text.js";
import { locate } from "../../candle/format/debug-info.js";
import { FuelExhausted, type LoadOptions, RuntimeError, Timeout, type Vm, WickError } from "../../candle/vm/index.js";
import { FileError, readBytes, refuseToOverwrite, statOf, writeAtomically } from "../../node/files.js";
import type { ProgramFile } from "../../node/program-file.js";
import { stdout, writeError } from "../../node/stdio.js";
import { flushOutput, reportFailure } from "../failure.js";
import { launchProgram } from "../launch/launcher.js";
import { addPluginOption, repeatable } from "../options.js";
import { parseDuration, parseFuel, parseSize } from "../quantities.js";
import type { DebugTrace } from "../run/debug-trace.js";
import type { startProfile } from "../run/profile.js";
import { Interrupted, runToExit } from "../run/run-to-exit.js";

interface RunOptions {
  plugin?: string[];
  debug?: boolean;
  jit: LoadOptions["jit"];
  fuel?: number;
  maxMemory: number;
  timeout?: number;
  save?: string;
  resume?: string;
  profile?: boolean;
  cpuprofile?: string;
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
    .option("--save <file>", "write a snapshot if the fuel or the time runs out")
    .option("--resume <file>", "go on from a snapshot of this program")
    .addOption(new Option("--profile", "print calls and fuel by function and line on stderr").conflicts("debug"))
    .addOption(new Option("--cpuprofile <file>", "profile, and write a .cpuprofile").conflicts("debug"))
    .addOption(repeatable("--allow-read <dir>", "let std read files under this folder"))
    .addOption(repeatable("--allow-write <dir>", "let std write files under this folder"))
    .action(async (path: string, args: string[], options: RunOptions) => {
      const separator = process.argv.indexOf("--");
      if (args.length > (separator < 0 ? 0 : process.argv.length - separator - 1)) {
        command.error(`error: unexpected argument '${args[0]}'; a program's own arguments go after --`);
      }
      if (options.save !== undefined && options.fuel === undefined && options.timeout === undefined) {
        command.error("error: --save needs --fuel or --timeout, since it saves when one of them runs out");
      }
      await new Run(options).toEnd(path, args);
    });
}

/** Finds out before the run, not after it, that its result could not be kept. */
function checkOutput(path: string, inputs: readonly string[]): void {
  refuseToOverwrite(inputs, path);
  if (statOf(path)?.isDirectory()) throw new FileError("write", path, new Error("it is a folder"));
  if (!statOf(dirname(path))?.isDirectory()) throw new FileError("write", path, new Error("its folder does not exist"));
}

class Run {
  private trace: DebugTrace | undefined;
  private file: ProgramFile | undefined;
  private vm: Vm | undefined;
  private snapshots: typeof import("../../candle/snapshot/index.js") | undefined;
  private wake: AbortController | undefined;
  private profile: ReturnType<typeof startProfile> | undefined;

  constructor(private readonly options: RunOptions) {}

  async toEnd(path: string, args: string[]): Promise<void> {
    try {
      process.exitCode = await runToExit(await this.prepare(path, args));
    } catch (error) {
      await this.addSourcePositions(error);
      this.report(error);
      if (error instanceof FuelExhausted || error instanceof Timeout) await this.save().catch(reportFailure);
    }
    this.attempt(() => this.profile?.report());
    this.end();
  }

  private async prepare(path: string, args: string[]): Promise<Vm> {
    const { plugin: paths = [], allowRead = [], allowWrite = [], debug, jit, fuel, maxMemory, timeout } = this.options;
    const { save, resume, profile, cpuprofile } = this.options;
    for (const output of [save, cpuprofile]) if (output !== undefined) checkOutput(output, [path, ...paths]);
    const trace = debug
      ? new (await import("../run/debug-trace.js")).DebugTrace((text) => stdout.write(text))
      : undefined;
    this.trace = trace;
    trace?.say("Reading file");
    // A VM that is waiting cannot be saved.
    const timed = timeout !== undefined && save === undefined;
    if (save !== undefined) this.wake = new AbortController();
    const wake = this.wake?.signal;
    const settings = { program: path, plugins: paths, args, allowRead, allowWrite, timed, wake };
    const launched = await launchProgram(settings, (error) => {
      this.report(error);
      this.end();
    });
    const { file, plugins } = launched;
    this.file = file;
    trace?.say(`Read ${file.bytes.length} bytes!`);
    trace?.say("Loading program");
    const profiled = profile || cpuprofile !== undefined;
    const program = launched.load({ jit, debugInfo: profiled ? await this.file.debugInfo() : undefined });
    const profiler = profiled ? (await import("../run/profile.js")).startProfile(program, cpuprofile) : undefined;
    trace?.loadedPlugins(plugins, paths);
    trace?.loadedProgram(program.executable);
    const watching = trace?.vmOptions(program.executable.code) ?? { observer: profiler?.observer };
    const vmOptions = { fuel: fuel ?? Number.POSITIVE_INFINITY, maxMemory, timeout, ...watching };
    if ((save ?? resume) !== undefined) this.snapshots = await import("../../candle/snapshot/index.js");
    this.vm =
      resume === undefined
        ? program.createVm(vmOptions)
        : this.snapshots!.restoreSnapshot(program, readBytes(resume), vmOptions);
    profiler?.attach(this.vm);
    this.profile = profiler;
    launched.attach(this.vm);
    return this.vm;
  }

  private async save(): Promise<void> {
    const { save } = this.options;
    if (save === undefined) return;
    const vm = this.vm!;
    if (vm.state === "waiting") {
      // A sleep is cut short, and its result handed over without running another instruction.
      this.wake!.abort();
      await new Promise(setImmediate);
      vm.fuel = vm.timeout = Number.POSITIVE_INFINITY;
      vm.runFor(0);
    }
    writeAtomically(save, this.snapshots!.saveSnapshot(vm));
    writeError(printable(`Saved to ${save}; go on with --resume\n`));
  }

  /** Debug information is read only now, to keep it out of the way of a run that goes well. */
  private async addSourcePositions(error: unknown): Promise<void> {
    const info = error instanceof WickError && error.trace.length > 0 ? await this.file?.debugInfo() : undefined;
    if (!(error instanceof WickError) || info === undefined) return;
    error.trace = error.trace.map((frame) => ({ ...frame, source: locate(info, frame.address ?? -1) }));
  }

  private report(error: unknown): void {
    this.attempt(() => {
      if (error instanceof Interrupted) {
        process.exitCode = 130;
        writeError("\nReceived Ctrl+C, terminating Wick...\n");
        return;
      }
      reportFailure(error);
      if (error instanceof RuntimeError && this.trace && this.vm) writeError(this.trace.errorDetails(this.vm));
    });
  }

  /** Runs a closing step. If it fails, that is reported and the others still run. */
  private attempt(step: () => void): void {
    try {
      step();
    } catch (failure) {
      reportFailure(failure);
    }
  }

  /** The program has ended, so the process does too, whatever timers its plugins have left running. */
  private end(): never {
    this.attempt(() => this.trace?.say(`Exiting with code ${process.exitCode ?? 0}`));
    flushOutput();
    process.exit();
  }
}
