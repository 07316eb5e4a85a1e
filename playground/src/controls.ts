/** The buttons that run and step a program, and the debugger's panes, in each phase of a run. */
import { byId, enable, fill, span } from "./dom.js";
import { icon } from "./icons.js";

export type Phase = "idle" | "loading" | "running" | "paused";

/** The motion of each step button, by its id. */
export const STEP_BUTTONS = { over: "stepOver", in: "stepIn", out: "stepOut" } as const;

/** `inStep` tells that the program is running only until a step ends, so that the next step can be asked for. */
export function drawControls(phase: Phase, debugging: boolean, inStep: boolean): void {
  const paused = phase === "paused";
  const stepping = byId("stepping");
  const losesFocus = [stepping, byId("debugger")].some((part) => part.contains(document.activeElement));
  if (!debugging && losesFocus) byId("debug").focus();
  document.body.dataset.phase = phase;
  // The debugger stays away until the source is known to build.
  stepping.hidden = !debugging || phase === "loading";
  byId("debugger").hidden = stepping.hidden;
  byId("inspection").inert = !paused;
  enable(byId("stop"), phase !== "idle");
  for (const id of Object.keys(STEP_BUTTONS)) enable(byId(id), paused || inStep);
  const label = paused ? "Continue" : "Pause";
  // Replacing the button's content in the middle of a click would lose the click.
  if (byId("continue").textContent !== label)
    fill(byId("continue"), icon(paused ? "resume" : "pause"), span("", label));
}

export function markStepsBusy(busy: boolean): void {
  for (const id of Object.keys(STEP_BUTTONS)) byId(id).ariaBusy = String(busy);
}
