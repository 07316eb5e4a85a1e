/** One `wick run` of a Candle program, from opening it to the end of the process. */
import { printable } from "../../bytes/text.js";
import { type DebugInfo, locate } from "../../candle/format/debug-info.js";
import { sourceFrames } from "../../candle/format/source-frames.js";
import {
  FuelExhausted,
  type LoadOptions,
  RuntimeError,
  type StackFrame,
  Timeout,
  type Vm,
  WickError,
} from "../../candle/vm/index.js";
import { dropBlockedOutput, isOutputBlocked, limitWaits, stdout, writeError } from "../../node/stdio.js";
import { errorsTakeColor, flushOutput, Refusal, reportFailure } from "../failure.js";
import { Interrupted, interruptibly, STOP_SIGNALS } from "../launch/interrupts.js";
import { type Launched, launchProgram } from "../launch/launcher.js";
import type { DebugTrace } from "./debug-trace.js";
import type { startProfile } from "./profile.js";
import { runToExit } from "./run-to-exit.js";

/** As Commander gives them. */
export interface RunOptions {
  readonly plugin?: string[];
  readonly debug?: boolean;
  readonly jit: LoadOptions["jit"];
  readonly fuel?: number;
  readonly maxMemory: number;
  readonly timeout?: number;
  readonly save?: string;
  readonly resume?: string;
  readonly newInput?: boolean;
  readonly profile?: boolean;
  readonly cpuprofile?: string;
  readonly allowRead?: string[];
  readonly allowWrite?: string[];
}

/** How long a reader that is behind is waited for, after Ctrl+C or the time limit. */
const GRACE_MILLISECONDS = 200;

export class Run {
  private trace: DebugTrace | undefined;
  private launched: Launched | undefined;
  private vm: Vm | undefined;
  private profile: ReturnType<typeof startProfile> | undefined;
  /** When to stop waiting for the program or for its reader, on the clock of `performance.now`. */
  private deadline = Number.POSITIVE_INFINITY;
  /** What went wrong, in order. All are reported once the program's own output has been delivered. */
  private readonly failures: unknown[] = [];
  /** The text for a failure that is not reported in the usual way. */
  private readonly reports = new Map<unknown, string>();
  private isSaved = false;

  constructor(private readonly options: RunOptions) {}

  async toEnd(path: string, args: string[]): Promise<never> {
    const { save, timeout = Number.POSITIVE_INFINITY } = this.options;
    try {
      const vm = await this.prepare(path, args);
      this.deadline = this.launched!.output.deadline = performance.now() + timeout;
      process.exitCode = await runToExit(vm, this.deadline, save !== undefined);
    } catch (error) {
      await this.addFailure(error);
      const canGoOn = error instanceof FuelExhausted || error instanceof Timeout || error instanceof Interrupted;
      if (canGoOn && save !== undefined) await this.save(save).catch((failure) => this.failures.push(failure));
    }
    this.end();
  }

  private async prepare(path: string, args: string[]): Promise<Vm> {
    const {
      plugin: plugins = [],
      allowRead = [],
      allowWrite = [],
      debug,
      jit,
      fuel,
      maxMemory,
      timeout,
    } = this.options;
    const { save, resume, newInput, profile, cpuprofile } = this.options;
    const print = (text: string): void =>
      this.launched ? this.launched.output.writeAndWait(text) : stdout.write(text);
    const trace = debug ? new (await import("./debug-trace.js")).DebugTrace(print) : undefined;
    this.trace = trace;
    trace?.say("Reading file");
    const settings = { program: path, plugins, args, allowRead, allowWrite, isSaved: save !== undefined, newInput };
    const launched = await launchProgram(settings, (error) => this.failAside(error));
    this.launched = launched;
    const { file } = launched;
    if ((save ?? cpuprofile) !== undefined) {
      (await import("./outputs.js")).checkRunOutputs(this.options, [...file.inputs, ...plugins]);
    }
    trace?.say(`Read ${file.bytes.length} bytes!`);
    trace?.say("Loading program");
    const isProfiled = profile || cpuprofile !== undefined;
    const program = launched.load({ jit, debugInfo: isProfiled ? await file.debugInfo() : undefined });
    const profiler = isProfiled ? (await import("./profile.js")).startProfile(program, cpuprofile) : undefined;
    trace?.loadedPlugins(launched.plugins, plugins);
    trace?.loadedProgram(program.executable);
    const watching = trace?.vmOptions(program.executable.code) ?? { observer: profiler?.observer };
    const vmOptions = { fuel: fuel ?? Number.POSITIVE_INFINITY, maxMemory, timeout, ...watching };
    const restore = resume === undefined ? undefined : (await import("./saving.js")).restorerOf(resume);
    const vm = program.createVm(vmOptions);
    launched.attach(vm, restore && (() => restore(vm)));
    profiler?.attach(vm);
    this.profile = profiler;
    this.vm = vm;
    return vm;
  }

  private async save(path: string): Promise<void> {
    await (await import("./saving.js")).saveTo(path, this.vm!, this.launched!.waits);
    this.isSaved = true;
  }

  /** Ends the run for an error from outside it, as in a function that a plugin's timer has called. */
  private failAside(error: unknown): void {
    const isAdded = this.addFailure(error);
    if (hasFrames(error)) void isAdded.finally(() => this.end());
    else this.end();
  }

  /** Debug information is read only now, to keep it out of the way of a run that goes well. */
  private async addFailure(error: unknown): Promise<void> {
    // The VM knew only of the time that was left.
    if (error instanceof Timeout) error.message = new Timeout(this.options.timeout!).message;
    this.failures.push(error);
    if (!hasFrames(error) || this.launched === undefined) return;
    const { file, isScript } = this.launched;
    const info = await file.debugInfo();
    if (info) placeInSource(error, info);
    if (!isScript || error.cause instanceof Refusal) return;
    const { describeScriptError } = await import("./script-errors.js");
    this.reports.set(error, describeScriptError(error, info, errorsTakeColor()));
  }

  /** The program has ended, so the process does too, whatever timers its plugins have left running. */
  private end(): never {
    // Anything that is left to do may be cut short by a signal.
    for (const signal of Object.keys(STOP_SIGNALS)) process.removeAllListeners(signal);
    this.deliverOutput();
    for (const failure of this.failures) this.attempt(() => this.report(failure));
    if (this.isSaved) this.attempt(() => writeError(printable(`Saved to ${this.options.save}; go on with --resume\n`)));
    this.attempt(() => this.profile?.report());
    this.attempt(() => this.trace?.say(`Exiting with code ${process.exitCode ?? 0}`));
    flushOutput();
    process.exit();
  }

  /** Waits for the reader to take what the program printed, for as long as the user allows. */
  private deliverOutput(): void {
    const { failures, isSaved } = this;
    // A resumed program will not print this again, so only another Ctrl+C gives it up.
    if (isSaved) this.deadline = Number.POSITIVE_INFINITY;
    else if (failures[0] instanceof Interrupted) this.deadline = 0;
    this.waitUntilDeadline();
    try {
      if (this.vm !== undefined && isOutputBlocked()) interruptibly(() => stdout.flush());
      else stdout.flush();
    } catch (error) {
      if (error instanceof Interrupted) this.deadline = 0;
      if (!(error instanceof Interrupted && failures[0] instanceof Interrupted)) failures.push(error);
    }
    if (!dropBlockedOutput()) return;
    if (failures.length === 0) failures.push(new Timeout(this.options.timeout!));
    if (isSaved) failures.push(new Error("Some of the output from before the snapshot was never read"));
    this.waitUntilDeadline();
  }

  private waitUntilDeadline(): void {
    const limit = Math.max(this.deadline, performance.now() + GRACE_MILLISECONDS);
    limitWaits(() => limit);
  }

  private report(error: unknown): void {
    if (error instanceof Interrupted) {
      process.exitCode = STOP_SIGNALS[error.signal];
      writeError(`\n${error.message}\n`);
      return;
    }
    reportFailure(error, this.reports.get(error));
    if (error instanceof RuntimeError && this.trace && this.vm) writeError(this.trace.errorDetails(this.vm));
  }

  /** Runs a closing step. If it fails, that is reported and the others still run. */
  private attempt(step: () => void): void {
    try {
      step();
    } catch (failure) {
      reportFailure(failure);
    }
  }
}

function hasFrames(error: unknown): error is WickError {
  return error instanceof WickError && error.trace.length > 0;
}

/** Gives the frames of `error` their positions and names, and drops those that the source language hides. */
function placeInSource(error: WickError, info: DebugInfo): void {
  const placed = (frames: readonly StackFrame[]): StackFrame[] =>
    sourceFrames(
      frames.map((frame) => ({ ...frame, source: locate(info, frame.address ?? -1) })),
      info,
    );
  error.trace = placed(error.trace);
  if (error.origin) error.origin = placed(error.origin);
}
