/** One run of a CandleVM executable, at full speed or in the debugger. */
import { AbortError, load, type StackFrame, type Vm } from "wickvm";
import { mainEntry } from "wickvm/casm";
import { Debugger, type Granularity, type Stop } from "wickvm/debug";
import { excerpt } from "../../text.js";
import type { Terminal } from "../../worker/terminal.js";
import { failed, failureOf } from "../failure.js";
import type { Debugging, Expanded, Frame, Inspection, Motion, Outcome, Pauses, Run, RunOptions } from "../run.js";
import type { Built } from "../toolchain.js";
import { Inspector } from "./inspection.js";
import { pluginsFor, type Runtime, surroundings } from "./plugins.js";

class Session implements Debugging {
  private readonly inspector: Inspector;

  /** `file` is how the debug information names the text in the editor. */
  constructor(
    readonly target: Debugger,
    private readonly file: string,
  ) {
    this.inspector = new Inspector(target);
  }

  move(motion: Motion, by: Granularity): Promise<Stop> {
    if (motion === "enter") return this.enter();
    this.inspector.remember();
    return this.target[motion](by);
  }

  pause(): void {
    this.target.pause();
  }

  configure({ lines, addresses, errors }: Pauses): number[] {
    this.target.breakOnErrors = errors;
    this.target.setAddressBreakpoints(addresses);
    return this.target.setBreakpoints(this.file, lines).flatMap((breakpoint) => breakpoint?.line ?? []);
  }

  inspect(frame: number, expanded: Expanded, watches: readonly string[]): Inspection | undefined {
    return this.target.running ? undefined : this.inspector.inspect(frame, expanded, watches);
  }

  /** An executable has no lines to tell the assembler's start-up code from the user's, so that is stepped through. */
  private async enter(): Promise<Stop> {
    const { target } = this;
    const { executable, debugInfo } = target.vm.program;
    const entry = debugInfo ? undefined : mainEntry(executable);
    for (;;) {
      const stop = await target.stepIn();
      if (entry === undefined || stop.reason !== "step" || target.frames()[0]?.address === entry) return stop;
    }
  }
}

export class CandleRun implements Run {
  readonly debugging: Session | undefined;
  readonly vm: Vm;
  private readonly file: string;
  private readonly stopping = new AbortController();
  /** The outcome of any further motion, once the program is paused at a failure that it cannot go on from. */
  private ending: Outcome | undefined;

  constructor({ name, bytes, debugInfo }: Built, options: RunOptions, terminal: Terminal, runtime: Runtime) {
    const program = load(bytes, { debugInfo, plugins: pluginsFor(bytes, runtime, surroundings(options, terminal)) });
    this.file = name;
    this.debugging = options.debug
      ? new Session(new Debugger(program, { languages: runtime.languages }), name)
      : undefined;
    this.vm = this.debugging?.target.vm ?? program.createVm();
  }

  get fuelUsed(): number {
    return this.vm.fuelUsed;
  }

  async move(motion: Motion, by: Granularity): Promise<Outcome> {
    const { debugging, ending } = this;
    if (ending) return ending;
    try {
      if (debugging) return this.outcomeOf(await debugging.move(motion, by), debugging.target);
      return { kind: "exited", status: await this.vm.runAsync({ signal: this.stopping.signal }) };
    } catch (error) {
      return error instanceof AbortError ? { kind: "stopped", frames: this.framesOf(error.trace) } : this.failed(error);
    }
  }

  stop(): void {
    this.stopping.abort();
    this.debugging?.pause();
  }

  private outcomeOf(stop: Stop, target: Debugger): Outcome {
    if (stop.reason === "exited") return { kind: "exited", status: stop.status };
    const frames = this.framesOf(target.frames());
    if ("error" in stop) {
      // The memory limit and a plugin's fault end the run with its frames in place, so those can be looked at first.
      if (frames.length === 0 || target.breakOnErrors === "none") return this.failed(stop.error);
      this.ending = this.failed(stop.error);
      return { kind: "paused", reason: "error", frames, raised: failureOf(stop.error) };
    }
    if (this.stopping.signal.aborted) return { kind: "stopped", frames };
    return {
      kind: "paused",
      reason: stop.reason,
      frames,
      raised: stop.reason === "error" ? failureOf(stop) : undefined,
    };
  }

  private failed(error: unknown): Outcome {
    return failed(error, ({ trace }) => this.framesOf(trace));
  }

  private framesOf(trace: readonly (StackFrame & { displayName?: string })[]): Frame[] {
    return trace.map((frame) => {
      const plainName = frame.function === undefined ? "top level" : `${frame.module}::${frame.function}`;
      const source = frame.source?.file === this.file ? frame.source : undefined;
      return {
        name: excerpt(frame.displayName ?? plainName),
        line: source?.line,
        column: source?.column,
        address: frame.address,
      };
    });
  }
}
