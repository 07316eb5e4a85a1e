/** The one message under the toolbar. */
import { button, byId, type Child, el, fill } from "./dom.js";
import { icon } from "./icons.js";

export function notify(tone: "info" | "error", text: string, extra?: Child): void {
  const close = button({ class: "quiet", "aria-label": "Dismiss", click: dismissNotice }, icon("close"));
  fill(byId("notice"), el("div", { class: tone }, el("p", {}, text), extra, close));
}

export function dismissNotice(): void {
  fill(byId("notice"));
}
