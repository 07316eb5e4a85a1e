/** One run of a program, at full speed or in the debugger. */
import { AbortError, type Program, type StackFrame, type Vm, WickError } from "wickvm";
import { Debugger, type Granularity, type Stop } from "wickvm/debug";
import type { FileAccess } from "wickvm/std";
import { excerpt } from "../text.js";
import { type Built, loadToRun } from "./build.js";
import { type Output, OutputBuffer } from "./output-buffer.js";
import { type InputState, TypedInput } from "./typed-input.js";

export interface RunOptions {
  readonly debug: boolean;
  /** If it is empty, the user is asked for each line. */
  readonly stdin: string;
  readonly args: readonly string[];
}

export type Motion = "continue" | "stepIn" | "stepOver" | "stepOut";

export interface Failure {
  readonly type: string;
  readonly message: string;
  readonly trace: readonly StackFrame[];
}

export interface Pause {
  readonly kind: "paused";
  readonly reason: "breakpoint" | "step" | "pause" | "error";
  readonly frames: readonly StackFrame[];
  readonly raised?: Failure | undefined;
}

export type Outcome =
  | Pause
  | { readonly kind: "exited"; readonly status: number }
  | { readonly kind: "failed"; readonly failure: Failure }
  | { readonly kind: "stopped"; readonly frames: readonly StackFrame[] }
  /** The source has errors. */
  | { readonly kind: "unbuilt" };

export interface Progress {
  readonly output: Output;
  readonly fuel: number;
  /** Without the time spent paused or waiting for the user. */
  readonly milliseconds: number;
  readonly input: InputState;
}

const INPUT_FILE = "/dev/stdin";

/** Lets a program that takes a file's name be given the page's input. */
function onlyStandardInput(text: string): FileAccess {
  const refuse = (): never => {
    throw new Error(`The playground has one file, ${INPUT_FILE}, which can only be read`);
  };
  return {
    read: (path) => (path === INPUT_FILE ? new TextEncoder().encode(text) : refuse()),
    exists: (path) => path === INPUT_FILE,
    write: refuse,
    list: refuse,
  };
}

function failureOf({ type, message, trace }: Failure): Failure {
  return { type: excerpt(type), message: excerpt(message, 2000), trace };
}

export function failed(error: unknown): Outcome {
  if (!(error instanceof WickError)) throw error;
  return { kind: "failed", failure: failureOf(error) };
}

export class Run {
  readonly debugger: Debugger | undefined;
  private readonly program: Program;
  private readonly vm: Vm;
  private readonly output = new OutputBuffer();
  private readonly stopping = new AbortController();
  private readonly typed = new TypedInput();
  private moving = false;
  private milliseconds = 0;
  private countedUntil = 0;

  constructor(built: Built, { debug, stdin, args }: RunOptions) {
    this.program = loadToRun(built, {
      stdout: (text) => this.output.write("stdout", text),
      stderr: (text) => this.output.write("stderr", text),
      stdin: stdin || (() => this.ask()),
      args,
      files: onlyStandardInput(stdin),
      seed: Math.random(),
      time: Date.now,
      clock: () => performance.now(),
      sleep: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
    });
    this.debugger = debug ? new Debugger(this.program) : undefined;
    this.vm = this.debugger?.vm ?? this.program.createVm();
  }

  /** Without the debugger, every motion runs to the end. */
  async move(motion: Motion, by: Granularity): Promise<Outcome> {
    this.countTime();
    this.moving = true;
    try {
      if (this.debugger) return this.outcomeOf(await this.debugger[motion](by), this.debugger.frames());
      return { kind: "exited", status: await this.vm.runAsync({ signal: this.stopping.signal }) };
    } catch (error) {
      return error instanceof AbortError ? { kind: "stopped", frames: error.trace } : failed(error);
    } finally {
      this.countTime();
      this.moving = false;
    }
  }

  stop(): void {
    this.stopping.abort();
    this.debugger?.pause();
  }

  /** Gives the lines at which the breakpoints came to rest. */
  setBreakpoints(lines: readonly number[], addresses: readonly number[]): number[] {
    this.debugger!.setAddressBreakpoints(addresses);
    const placed = this.debugger!.setBreakpoints(this.program.debugInfo?.files[0] ?? "", lines);
    return placed.flatMap((breakpoint) => breakpoint?.line ?? []);
  }

  /** `null` ends the input. */
  answer(text: string | null): void {
    this.countTime();
    this.output.write("stdin", text ?? "");
    this.typed.add(text);
  }

  progress(): Progress {
    this.countTime();
    const { output, vm, milliseconds } = this;
    return { output: output.take(), fuel: vm.fuelUsed, milliseconds, input: this.typed.state };
  }

  private outcomeOf(stop: Stop, frames: StackFrame[]): Outcome {
    if (stop.reason === "exited") return { kind: "exited", status: stop.status };
    if ("error" in stop) return failed(stop.error);
    if (this.stopping.signal.aborted) return { kind: "stopped", frames };
    const raised = stop.reason === "error" ? failureOf({ ...stop, trace: [] }) : undefined;
    return { kind: "paused", reason: stop.reason, frames, raised };
  }

  private ask(): Promise<string | null> {
    this.countTime();
    return this.typed.read();
  }

  /** Call this before any change to whether the clock runs. */
  private countTime(): void {
    const now = performance.now();
    if (this.moving && this.typed.state !== "wanted") this.milliseconds += now - this.countedUntil;
    this.countedUntil = now;
  }
}
