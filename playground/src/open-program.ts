/** Keeps the program in the editor and its stored copy in step, while other tabs may be editing it too. */
import { type Draft, sameDraft } from "./draft.js";
import * as library from "./library.js";
import { notify } from "./notice.js";
import { parseBreakpoints } from "./panes/breakpoints.js";
import type { CodePane } from "./panes/code.js";
import type { ConsolePane } from "./panes/console.js";
import { lasting, thisTab } from "./storage.js";

const BREAKPOINTS_KEY = "breakpoints.";
const MEMENTO_KEY = "editor.";
const CURRENT_KEY = "current";

/** The program that this tab had open last, or else the one that any tab had. */
export function lastOpened(): string | undefined {
  return thisTab.get(CURRENT_KEY) ?? lasting.get(CURRENT_KEY);
}

export class OpenProgram {
  /** What the panes held when the program was last loaded or saved. */
  private saved: Draft;
  private savedBreakpoints: string | undefined;

  /** Puts the program in the panes as the user left it. The library must have it. */
  constructor(
    name: string,
    private readonly code: CodePane,
    private readonly console: ConsolePane,
  ) {
    const draft = library.checkOut(name)!;
    console.input = draft;
    code.open({ language: draft.language, name, source: draft.source }, thisTab.get(MEMENTO_KEY + name));
    code.breakpoints.restore(parseBreakpoints(lasting.get(BREAKPOINTS_KEY + name)));
    this.saved = this.draft;
    this.savedBreakpoints = this.breakpoints;
    this.makeCurrent();
  }

  get name(): string {
    return this.code.name;
  }

  get draft(): Draft {
    return { language: this.code.language.id, source: this.code.editor.text, ...this.console.input };
  }

  /** Stores only what has changed here, so a tab that merely shows a program never writes over it. */
  save(): void {
    const { name, breakpoints } = this;
    if (this.hasOwnEdits) {
      this.saved = this.draft;
      this.code.name = library.save(name, this.saved);
      this.makeCurrent();
    }
    const moved = this.name !== name;
    if (moved) notify("info", `Another tab changed ${name} too, so the version in this tab is now ${this.name}.`);
    if (moved || breakpoints !== this.savedBreakpoints) lasting.set(BREAKPOINTS_KEY + this.name, breakpoints);
    this.savedBreakpoints = breakpoints;
  }

  /** The editor is about to show something else, or the page may be about to close. */
  leave(): void {
    this.save();
    thisTab.set(MEMENTO_KEY + this.name, this.code.editor.memento);
  }

  /** Takes in what another tab has done to the program. */
  catchUp(): void {
    if (!library.changedElsewhere(this.name)) return;
    if (this.hasOwnEdits) this.save();
    else if (!this.reload()) notify("info", `Another tab deleted ${this.name}. Edit it here to keep it.`);
  }

  /** An example goes back to how it came, and a program of the user's leaves the library. */
  discard(): void {
    library.discard(this.name);
    if (this.reload()) return;
    lasting.set(BREAKPOINTS_KEY + this.name, undefined);
    thisTab.set(MEMENTO_KEY + this.name, undefined);
  }

  private get hasOwnEdits(): boolean {
    return !sameDraft(this.draft, this.saved) || library.isAtRisk(this.name);
  }

  /** As they are stored. */
  private get breakpoints(): string | undefined {
    const { breakpoints } = this.code;
    return breakpoints.any ? JSON.stringify(breakpoints.saved) : undefined;
  }

  /** Changes the panes to the library's copy, as an edit that can be undone. Gives false if there is none. */
  private reload(): boolean {
    const draft = library.checkOut(this.name);
    if (!draft) return false;
    this.console.input = draft;
    this.code.editor.replace(draft.source);
    this.saved = this.draft;
    return true;
  }

  private makeCurrent(): void {
    for (const store of [thisTab, lasting]) store.set(CURRENT_KEY, this.name);
  }
}
