/** The messages under the toolbar: one that comes and goes, and a warning that stays for as long as it is true. */
import { button, byId, type Child, el, fill } from "./dom.js";
import { icon } from "./icons.js";

/** A `link` is information about a link to the program on show, which the next edit makes untrue. */
type Kind = "info" | "link" | "error";

export function notify(kind: Kind, text: string, extra?: Child): void {
  const close = button({ class: "quiet", "aria-label": "Dismiss", click: () => dismissNotice() }, icon("close"));
  fill(byId("message"), el("div", { "data-kind": kind }, el("p", {}, text), extra, close));
}

/** With a kind, it dismisses only a message of that kind. */
export function dismissNotice(kind?: Kind): void {
  byId("message")
    .querySelector(kind ? `[data-kind="${kind}"]` : "[data-kind]")
    ?.remove();
}

/** Warns of the programs that the browser has refused to store. With none, it takes the warning away. */
export function warnOfLoss(names: readonly string[]): void {
  const list = new Intl.ListFormat("en").format(names);
  const text = list && `The browser's storage is full or blocked, so ${list} will be lost when the page closes.`;
  // Writing the same text again would make a screen reader repeat it at each edit.
  if (byId("unsaved").textContent === text) return;
  fill(byId("unsaved"), text !== "" && el("div", { "data-kind": "error" }, el("p", {}, text)));
}
