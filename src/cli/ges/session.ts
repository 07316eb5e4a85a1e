/** One run of the command: a host with its programs, from their start to the exit status. */
import { counted } from "../../bytes/text.js";
import type { Counts, Diagnostic, Host, HostOptions, Instance, Program, RunResult } from "../../ges/index.js";
import { FileError } from "../../node/files.js";
import { OutputClosed, stdout, writeError } from "../../node/stdio.js";
import { flushOutput, reportFailure } from "../failure.js";
import { Interrupted, interruptibly, STOP_SIGNALS } from "../launch/interrupts.js";
import { Console } from "./console.js";
import type { Library, Plugins } from "./plugins.js";
import { Problems } from "./problems.js";
import { Profiler } from "./profile.js";
import { TRACER } from "./trace.js";

export interface SessionOptions extends Pick<HostOptions, "seed" | "limits" | "jit" | "profile"> {
  readonly verbose: boolean | undefined;
  readonly quiet: boolean | undefined;
}

export class Session {
  private readonly host: Host;
  private readonly console: Console;
  private readonly problems: Problems;
  private readonly profiler: Profiler | undefined;
  private readonly instances: Instance[] = [];
  private readonly totals = { processed: 0, opcodes: 0, emitted: 0, published: 0 };

  /** `files` has the programs in the order of loading, each with its path. */
  constructor(
    private readonly library: Library,
    private readonly plugins: Plugins,
    private readonly files: ReadonlyMap<Program, string>,
    private readonly options: SessionOptions,
  ) {
    const { seed, limits, jit, profile, verbose } = options;
    const { extensions, externalTypes } = plugins;
    this.problems = new Problems(files);
    this.profiler = profile ? new Profiler(files) : undefined;
    const observer = {
      ...(verbose && TRACER),
      ...this.profiler?.observer,
      limit: this.problems.limit.bind(this.problems),
      error: this.noteFailure.bind(this),
    };
    this.host = new library.Host({ seed, limits, jit, profile, extensions, externalTypes, observer });
    this.console = new Console(library, this.hasPlugins);
    this.console.subscribe(this.host);
  }

  private get hasPlugins(): boolean {
    return this.plugins.library !== undefined;
  }

  /** Runs until nothing is left or something fails, and sets the exit status. Without `args`, Main is not sent. */
  async toEnd(args: readonly string[] | undefined): Promise<void> {
    let isComplete = false;
    try {
      isComplete = this.load() && (await this.run(args));
      if (isComplete) process.exitCode = this.console.status;
      if (isComplete && !this.options.quiet) writeError(this.summary());
    } catch (error) {
      reportFailure(error);
      if (error instanceof Interrupted) process.exitCode = STOP_SIGNALS.SIGINT;
    }
    if (this.profiler && this.instances.length === this.files.size) writeError(this.profiler.report(this.instances));
    if (isComplete || !this.hasPlugins) return;
    // A plugin's timers and streams would keep the process alive.
    flushOutput();
    process.exit();
  }

  private load(): boolean {
    for (const program of this.files.keys()) {
      try {
        this.instances.push(this.host.load(program));
      } catch (error) {
        if (!(error instanceof this.library.GesError)) throw error;
        for (const diagnostic of error.diagnostics) this.problems.failure(diagnostic);
      }
    }
    return !this.problems.any;
  }

  /** Tells whether all went well. */
  private async run(args: readonly string[] | undefined): Promise<boolean> {
    const { host } = this;
    await this.plugins.install(host);
    if (!this.count(interruptibly(() => host.start())) || !(await this.drain())) return false;
    if (args) {
      host.send("Main", { args });
      if (!(await this.drain())) return false;
    }
    return !this.hasPlugins || this.runByTimer("untilExit");
  }

  /** Handles all messages, and waits for the delayed ones. */
  private async drain(): Promise<boolean> {
    const { host } = this;
    if (!host.isIdle) this.count(interruptibly(() => host.run()));
    return !this.problems.any && (host.isIdle || this.runByTimer("untilIdle"));
  }

  /** A plugin may send messages for as long as it keeps the process alive, which `untilExit` waits out. */
  private async runByTimer(end: "untilIdle" | "untilExit"): Promise<boolean> {
    let stop!: () => void;
    let fail!: (error: unknown) => void;
    const stopped = new Promise<void>((resolve, reject) => {
      [stop, fail] = [resolve, reject];
    });
    const interrupt = (): void => fail(new Interrupted());
    const onResult = (result: RunResult): void => {
      if (!this.count(result)) stop();
    };
    const runner = this.host.autoRun({ opcodeBudget: Infinity, onResult });
    if (end === "untilIdle") void runner.idle().then(stop);
    process.on("beforeExit", stop).on("uncaughtException", fail);
    // Unheard, Ctrl+C ends the process even in a long handler. It is listened for only so that a profile is not lost.
    if (this.profiler) process.on("SIGINT", interrupt);
    try {
      await stopped;
      return !this.problems.any;
    } finally {
      runner.stop();
      process.off("beforeExit", stop).off("uncaughtException", fail).off("SIGINT", interrupt);
    }
  }

  /** Takes note of one run of the host, and tells whether all is still well. */
  private count(counts: Counts): boolean {
    for (const key of Object.keys(this.totals) as (keyof Counts)[]) this.totals[key] += counts[key];
    stdout.flush();
    return !this.problems.any;
  }

  /** Output that cannot be written is no fault of the program's, and ends the command at once. */
  private noteFailure(diagnostic: Diagnostic): void {
    const { cause } = diagnostic;
    if (cause instanceof OutputClosed || cause instanceof FileError) throw cause;
    this.problems.failure(diagnostic);
  }

  private summary(): string {
    const { processed, opcodes, emitted, published } = this.totals;
    const counts = `${counted(processed, "message")}, ${counted(opcodes, "opcode")}`;
    return `Run completed: ${counts}, ${emitted} emitted, ${published} published.\n`;
  }
}
