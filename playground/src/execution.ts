/** Starts, steps and stops the program in the runner, and keeps the controls and panes in step with it. */
import type { StackFrame } from "wickvm";
import type { ErrorBreaks } from "wickvm/debug";
import { byId, enable, fill, onPress, span } from "./dom.js";
import { icon } from "./icons.js";
import { dismissNotice } from "./notice.js";
import type { CodePane } from "./panes/code.js";
import type { ConsolePane } from "./panes/console.js";
import { DebuggerPane } from "./panes/debugger.js";
import { duration, frameName, framePlace, grouped } from "./text.js";
import type { Motion, Outcome, Pause } from "./worker/run.js";
import { runner } from "./workers.js";

type Tone = "idle" | "busy" | "paused" | "good" | "bad";

const POLL_MILLISECONDS = 50;
/** A worker that has not answered Stop by now is in one long instruction, and is ended from outside. */
const STOP_MILLISECONDS = 500;
/** A step that ends sooner than this never shows as running. */
const QUICK_STEP_MILLISECONDS = 100;

const PAUSES: Record<Pause["reason"], string> = {
  breakpoint: "Paused at a breakpoint",
  step: "Paused",
  pause: "Paused",
  error: "Paused at an error",
};

export function showStatus(tone: Tone, text: string): void {
  const status = byId("status");
  status.dataset.tone = tone;
  if (status.textContent !== text) status.textContent = text;
}

function innermostCode(frames: readonly StackFrame[]): StackFrame | undefined {
  return frames.find(({ address }) => address !== undefined);
}

function where(frames: readonly StackFrame[]): string {
  const frame = innermostCode(frames);
  return frame ? ` in ${frameName(frame)}, ${framePlace(frame)}` : "";
}

export class Execution {
  private phase: "idle" | "loading" | "running" | "paused" = "idle";
  private debugging = false;
  /** The source has changed since the run began, so the run's lines are not the editor's. */
  private stale = false;
  private frames: readonly StackFrame[] = [];
  /** Aborted when the program is next not running. */
  private moving = new AbortController();
  private readonly debuggerPane = new DebuggerPane((frame, kind) => this.code.mark(frame, kind));
  private readonly breakOn = byId<HTMLSelectElement>("break-on");

  constructor(
    private readonly code: CodePane,
    private readonly console: ConsolePane,
  ) {
    onPress("run", () => this.start(false));
    onPress("debug", () => this.start(true));
    onPress("stop", () => this.stop());
    onPress("continue", () => (this.phase === "paused" ? this.move("continue") : runner.call("pause")));
    onPress("over", () => this.step("stepOver"));
    onPress("in", () => this.step("stepIn"));
    onPress("out", () => this.step("stepOut"));
    this.breakOn.addEventListener("change", () => this.configure());
  }

  /** Another program or file is on show. */
  reset(): void {
    this.abandon();
    this.console.reset(false);
    showStatus("idle", "Ready");
    fill(byId("measures"));
  }

  sourceEdited(): void {
    this.stale = true;
    if (!this.debugging) return;
    this.abandon();
    showStatus("idle", "Debugging ended, since the source changed");
  }

  /** Hands the breakpoints to the debugger, which moves any that are not on code. */
  async configure(): Promise<void> {
    if (!this.debugging) return;
    const { lines, addresses } = this.code.breakpoints;
    const placed = await runner.call("configure", lines, addresses, this.breakOn.value as ErrorBreaks);
    if (placed && `${lines}` === `${this.code.breakpoints.lines}`) this.code.moveBreakpoints(placed);
  }

  private async start(debug: boolean): Promise<void> {
    this.abandon();
    dismissNotice();
    this.debugging = debug;
    this.stale = false;
    this.console.reset(true);
    this.debuggerPane.reset();
    this.code.mark(undefined);
    fill(byId("measures"));
    this.enter("loading");
    showStatus("busy", "Running…");
    const options = { debug, stdin: this.console.input.stdin, args: this.console.argumentList };
    const refusal = await runner.call("prepare", this.code.subject, options).catch(crashed);
    if (refusal) return this.finish(refusal);
    await this.configure();
    await this.move(debug && !this.hasBreakpoints ? "stepIn" : "continue");
  }

  private get hasBreakpoints(): boolean {
    return Object.values(this.code.breakpoints).some(({ length }) => length > 0);
  }

  private async step(motion: Motion): Promise<void> {
    if (this.phase === "paused") await this.move(motion);
  }

  private async move(motion: Motion): Promise<void> {
    const quiet = this.phase === "paused";
    this.phase = "running";
    if (!quiet) this.enter("running");
    this.moving = new AbortController();
    const watch = async (signal: AbortSignal): Promise<void> => {
      this.enter("running");
      this.code.mark(undefined);
      const wantsInput = await this.takeProgress();
      if (signal.aborted) return;
      showStatus("busy", wantsInput ? "Waiting for input" : "Running…");
      this.whileMoving(POLL_MILLISECONDS, watch);
    };
    this.whileMoving(quiet ? QUICK_STEP_MILLISECONDS : POLL_MILLISECONDS, watch);
    const outcome = await runner
      .call("move", motion, this.code.showsDisassembly ? "instruction" : "line")
      .catch(crashed);
    this.moving.abort();
    await this.takeProgress();
    this.finish(outcome);
  }

  private whileMoving(delay: number, action: (signal: AbortSignal) => unknown): void {
    const { signal } = this.moving;
    setTimeout(() => signal.aborted || action(signal), delay);
  }

  /** Gives whether the program is waiting for input. */
  private async takeProgress(): Promise<boolean> {
    const progress = await runner.call("progress").catch(() => undefined);
    if (!progress) return false;
    this.console.output.append(progress.output);
    const measure = (name: string, value: string): HTMLElement => span("measure", span("muted", `${name} `), value);
    fill(
      byId("measures"),
      measure("Time", duration(progress.milliseconds)),
      " ",
      measure("Fuel", grouped(progress.fuel)),
    );
    this.console.showPrompt(progress.input !== "closed");
    return progress.input === "wanted";
  }

  private stop(): void {
    const force = (frames: readonly StackFrame[]): void => {
      this.abandon();
      this.finish({ kind: "stopped", frames });
    };
    if (this.phase === "running" && !this.moving.signal.aborted) {
      void runner.call("stop");
      this.whileMoving(STOP_MILLISECONDS, () => force([]));
    } else force(this.phase === "paused" ? this.frames : []);
  }

  /** Ends the run at once, with no more news from it. */
  private abandon(): void {
    if (this.phase !== "idle") runner.restart();
    this.end();
  }

  private end(): void {
    this.moving.abort();
    this.debugging = false;
    this.enter("idle");
  }

  private finish(outcome: Outcome): void {
    if (outcome.kind === "paused") {
      this.frames = outcome.frames;
      this.enter("paused");
      this.debuggerPane.show(outcome);
      showStatus("paused", PAUSES[outcome.reason] + where(outcome.frames));
      return;
    }
    const ignored = !this.debugging && this.hasBreakpoints ? ". Only Debug stops at breakpoints" : "";
    this.end();
    void runner.call("release");
    this.code.mark(undefined);
    this.console.output.setHint("No output.");
    if (outcome.kind === "exited") {
      showStatus(outcome.status === 0 ? "good" : "bad", `Exited with status ${outcome.status}${ignored}`);
    } else if (outcome.kind === "stopped") {
      showStatus("idle", `Stopped${where(outcome.frames)}`);
    } else if (outcome.kind === "unbuilt") {
      showStatus("bad", "Not run: the source has errors");
      this.console.tabs.select("problems");
    } else {
      const { type, trace } = outcome.failure;
      showStatus("bad", `Failed with ${type}${where(trace)}`);
      this.console.showFailure(outcome.failure);
      if (!this.stale) this.code.mark(innermostCode(trace), "error");
    }
  }

  private enter(phase: Execution["phase"]): void {
    const paused = phase === "paused";
    const stepping = byId("stepping");
    const losesFocus = [stepping, byId("debugger")].some((part) => part.contains(document.activeElement));
    if (!this.debugging && losesFocus) byId("debug").focus();
    this.phase = phase;
    document.body.dataset.phase = phase;
    // The debugger stays away until the source is known to assemble.
    stepping.hidden = !this.debugging || phase === "loading";
    byId("debugger").hidden = stepping.hidden;
    byId("inspection").inert = !paused;
    enable(byId("stop"), phase !== "idle");
    for (const id of ["over", "in", "out"]) enable(byId(id), paused);
    const label = paused ? "Continue" : "Pause";
    // Replacing the button's content in the middle of a click would lose the click.
    if (byId("continue").textContent !== label)
      fill(byId("continue"), icon(paused ? "resume" : "pause"), span("", label));
    if (phase === "idle") this.console.showPrompt(false);
  }
}

function crashed({ message }: Error): Outcome {
  return { kind: "failed", failure: { type: "Internal", message, trace: [] } };
}
