/** Starts, steps and stops the program in the runner, and keeps the controls and panes in step with it. */
import type { ViewUpdate } from "@codemirror/view";
import type { ErrorBreaks } from "wickvm/debug";
import { drawControls, markStepsBusy, type Phase, STEP_BUTTONS } from "./controls.js";
import { byId, onPress } from "./dom.js";
import { EditTrail } from "./editor/edit-trail.js";
import { type Failure, type Frame, hasCode, type Motion, type Outcome, type Pause } from "./languages/run.js";
import { dismissNotice } from "./notice.js";
import type { CodePane } from "./panes/code.js";
import type { ConsolePane } from "./panes/console.js";
import { DebuggerPane } from "./panes/debugger.js";
import { clearMeasures, showMeasures, showStatus } from "./status.js";
import { framePlace } from "./text.js";
import { runner } from "./workers.js";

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

/** The frame to point the user to: the innermost that is not native. */
function culprit(frames: readonly Frame[]): Frame | undefined {
  return frames.find((frame) => hasCode(frame) || frame.gone);
}

function where(frames: readonly Frame[]): string {
  const frame = culprit(frames);
  return frame ? ` in ${frame.name}, ${framePlace(frame)}` : "";
}

export class Execution {
  private phase: Phase = "idle";
  private debugging = false;
  private edits = new EditTrail();
  /** Of the latest pause. */
  private frames: readonly Frame[] = [];
  /** What ended the latest run, with the lines that it had when the run began. */
  private failure: Failure | undefined;
  /** The motion in progress, then those that were asked for meanwhile. */
  private motions: Motion[] = [];
  /** What the controls show. During a quick step that is still `paused`. */
  private shown: Phase = "idle";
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
    onPress("continue", () => (this.shown === "paused" ? this.request("continue") : this.pause()));
    for (const [id, motion] of Object.entries(STEP_BUTTONS)) onPress(id, () => this.request(motion));
    this.breakOn.addEventListener("change", () => this.configure());
  }

  /** Another program or file is on show. */
  reset(): void {
    this.clear(false);
    this.debuggerPane.forgetWatches();
    showStatus("idle", "Ready");
    void runner.call("preload", this.code.language.id);
  }

  sourceEdited(update: ViewUpdate): void {
    this.edits.add(update);
    if (this.failure) this.showFailure(this.failure);
    if (!this.debugging) return;
    this.abandon();
    showStatus("idle", "Debugging ended, since the source changed");
  }

  /** Hands the breakpoints to the debugger, which moves any that are not on code. */
  async configure(): Promise<void> {
    if (!this.debugging) return;
    const { breakpoints } = this.code;
    const { wanted } = breakpoints;
    const placed = await runner.call("configure", { ...wanted, errors: this.breakOn.value as ErrorBreaks });
    if (placed && `${wanted.lines}` === `${breakpoints.wanted.lines}`) breakpoints.moveTo(placed);
  }

  private clear(running: boolean): void {
    this.abandon();
    this.edits = new EditTrail();
    this.failure = undefined;
    this.console.reset(running, this.code.language);
    clearMeasures();
  }

  private async start(debug: boolean): Promise<void> {
    this.clear(true);
    dismissNotice();
    this.debugging = debug;
    if (debug) this.debuggerPane.reset(this.code.language.debugger!);
    this.code.mark(undefined);
    this.enter("loading");
    showStatus("busy", "Running…");
    const options = { debug, stdin: this.console.input.stdin, args: this.console.argumentList };
    const refusal = await runner.call("prepare", this.code.subject, options).catch(crashed);
    if (refusal) return this.finish(refusal);
    await this.configure();
    await this.request(debug && !this.code.breakpoints.any ? "enter" : "continue");
  }

  /** A motion that is asked for during a step waits its turn, so that quick presses do the same as slow ones. */
  private async request(motion: Motion): Promise<void> {
    const waits = this.phase === "running";
    if (waits && !this.inStep) return;
    this.motions.push(motion);
    if (!waits) await this.move(motion);
  }

  /** Whether the program is running only until the steps that were asked for have ended. */
  private get inStep(): boolean {
    return this.motions.length > 0 && !this.motions.includes("continue");
  }

  private async move(motion: Motion): Promise<void> {
    const quiet = this.phase === "paused";
    this.phase = "running";
    markStepsBusy(true);
    if (!quiet) this.enter("running");
    this.moving = new AbortController();
    const watch = async (signal: AbortSignal): Promise<void> => {
      this.enter("running");
      this.code.mark(undefined);
      const wantsInput = await this.takeProgress();
      if (signal.aborted) return;
      showStatus(
        "busy",
        wantsInput ? `Waiting for ${this.code.language.takesMessages ? "a message" : "input"}` : "Running…",
      );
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
    this.console.showProgress(progress);
    showMeasures(progress.milliseconds, progress.fuel, this.code.language.takesMessages ? "Opcodes" : "Fuel");
    return progress.input === "wanted";
  }

  private pause(): void {
    this.motions = [];
    void runner.call("pause");
  }

  private stop(): void {
    const force = (frames: readonly Frame[]): void => {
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
    this.motions = [];
    this.enter("idle");
  }

  private finish(outcome: Outcome): void {
    if (outcome.kind === "paused") {
      this.showPause(outcome);
      return;
    }
    const ignored = !this.debugging && this.code.breakpoints.any ? ". Only Debug stops at breakpoints" : "";
    this.end();
    void runner.call("release");
    this.code.mark(undefined);
    this.console.output.setHint("No output.");
    if (outcome.kind === "exited") {
      showStatus(outcome.status === 0 ? "good" : "bad", `Exited with status ${outcome.status}${ignored}`);
    } else if (outcome.kind === "stopped") {
      showStatus("idle", `Stopped${where(this.edits.follow(outcome.frames))}`);
    } else if (outcome.kind === "unbuilt") {
      showStatus("bad", "Not run: the source has errors");
      this.console.tabs.select("problems");
    } else {
      this.failure = outcome.failure;
      this.console.tabs.select("output-panel");
      this.code.mark(culprit(this.showFailure(outcome.failure)), "error");
    }
  }

  private showPause(pause: Pause): void {
    this.frames = pause.frames;
    // The user must get to see an error, so the motions that were waiting are dropped.
    this.motions = pause.raised ? [] : this.motions.slice(1);
    markStepsBusy(false);
    this.enter("paused");
    this.debuggerPane.show(pause);
    showStatus("paused", PAUSES[pause.reason] + where(pause.frames));
    if (this.motions[0]) void this.move(this.motions[0]);
  }

  /** Gives the trace as it is shown: with the lines that its frames are on now. */
  private showFailure(failure: Failure): Frame[] {
    const trace = this.edits.follow(failure.trace);
    showStatus("bad", `Failed with ${failure.type}${where(trace)}`);
    this.console.showFailure({ ...failure, trace });
    return trace;
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    this.shown = phase;
    drawControls(phase, this.debugging, this.inStep);
    if (phase === "idle") this.console.showPrompt(false);
  }
}

function crashed({ message }: Error): Outcome {
  return { kind: "failed", failure: { type: "Internal", message, trace: [] } };
}
