/** The status bar. */
import { byId, fill, span } from "./dom.js";
import { duration, grouped } from "./text.js";

type Tone = "idle" | "busy" | "paused" | "good" | "bad";

export function showStatus(tone: Tone, text: string): void {
  const status = byId("status");
  status.dataset.tone = tone;
  if (status.textContent !== text) status.textContent = text;
}

export function showMeasures(milliseconds: number, fuel: number, fuelName: string): void {
  const measure = (name: string, value: string): HTMLElement => span("measure", span("muted", `${name} `), value);
  fill(byId("measures"), measure("Time", duration(milliseconds)), " ", measure(fuelName, grouped(fuel)));
}

export function clearMeasures(): void {
  fill(byId("measures"));
}
