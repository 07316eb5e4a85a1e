/** The keys that work anywhere on the page, and the dialog that lists all keys. */
import { byId, el, fill, onPress } from "./dom.js";

/** The keys, what they do, and the id of the button that they press. The editor handles those without one. */
const SHORTCUTS: readonly (readonly [keys: string, meaning: string, button?: string])[] = [
  ["Ctrl+Enter", "Run", "run"],
  ["Ctrl+Shift+Enter", "Debug", "debug"],
  ["Ctrl+.", "Stop", "stop"],
  ["F8", "Continue or pause", "continue"],
  ["F10", "Step over", "over"],
  ["F11", "Step in", "in"],
  ["Shift+F11", "Step out", "out"],
  ["F9", "Set or clear a breakpoint"],
  ["Ctrl+O", "Open a file", "open"],
  ["Ctrl+Space", "Complete"],
  ["Ctrl+/", "Comment lines in or out"],
  ["Ctrl+F", "Find"],
  ["Esc, Tab", "Leave the editor"],
];

/** A Mac takes either key, but keeps Command and Space for itself. */
function label(keys: string): string {
  return navigator.userAgent.includes("Mac") ? keys.replace(/Ctrl(?!\+Space)/, "⌘") : keys;
}

export const RUN_KEYS = label(SHORTCUTS[0]![0]);

export function setUpShortcuts(): void {
  const buttons = new Map<string, HTMLElement>();
  for (const [keys, meaning, id] of SHORTCUTS) {
    if (id === undefined) continue;
    buttons.set(keys.toLowerCase(), byId(id));
    byId(id).title = `${byId(id).title || meaning} (${label(keys)})`;
  }
  const onKey = (event: KeyboardEvent): void => {
    const modifiers = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.shiftKey ? "shift+" : ""}`;
    const target = event.altKey ? undefined : buttons.get(`${modifiers}${event.key}`.toLowerCase());
    // With no debugger on show, the browser keeps its own meaning for a key such as F11.
    if (!target?.checkVisibility()) return;
    event.preventDefault();
    event.stopPropagation();
    // A key that is held down must not pile up steps faster than they can be taken.
    if (!event.repeat || target.ariaBusy !== "true") target.click();
  };
  addEventListener("keydown", onKey, { capture: true });

  const dialog = byId<HTMLDialogElement>("shortcuts");
  const rows = SHORTCUTS.map(([keys, meaning]) => [el("dt", {}, meaning), el("dd", {}, el("kbd", {}, label(keys)))]);
  fill(byId("shortcut-list"), ...rows.flat());
  onPress("help", () => dialog.showModal());
  onPress("close-shortcuts", () => dialog.close());
}
