/** The source, with the tabs that are made from it. */
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { highlightActiveLineGutter, lineNumbers } from "@codemirror/view";
import type { StackFrame } from "wickvm";
import { byId } from "../dom.js";
import { opcodeHelp } from "../editor/completion.js";
import { casm } from "../editor/languages.js";
import { breakpointGutter, breakpointLines, markLine, type Standing, setBreakpointLines } from "../editor/marks.js";
import { type EditorEvents, type Place, SourceEditor } from "../editor/source-editor.js";
import { Viewer } from "../editor/viewer.js";
import { Tabs } from "../tabs.js";
import type { Subject } from "../worker/build.js";
import type { Listing } from "../worker/listings.js";
import { tools } from "../workers.js";

type Derived = "disassembly" | "javascript";

const UNBUILT: Listing = { text: "", note: "The source has errors. They are listed under Problems." };
const WORKING: Listing = { text: "", note: "Working…" };
const WORKING_DELAY = 150;

export class CodePane {
  readonly editor: SourceEditor;
  private readonly tabs = new Tabs<"source" | Derived>("code-tabs", () => void this.refresh());
  private readonly viewers: Record<Derived, Viewer>;
  /** The tabs that have been asked for since the program last changed. */
  private fresh = new Set<Derived>();
  private name = "";
  private executable: Blob | undefined;
  /** By line of the disassembly, from 0. */
  private addresses: Int32Array = new Int32Array();
  private standing: { frame: StackFrame; kind: Standing } | undefined;

  constructor(events: EditorEvents) {
    const edited = (): void => {
      this.invalidate();
      events.edited();
    };
    this.editor = new SourceEditor(byId("source"), { ...events, edited });
    const gutter = breakpointGutter((_, line) => this.addresses[line - 1]! >= 0, events.breakpointsChanged);
    this.viewers = {
      disassembly: new Viewer(byId("disassembly"), "Disassembly", [
        casm,
        opcodeHelp,
        gutter,
        highlightActiveLineGutter(),
      ]),
      javascript: new Viewer(byId("javascript"), "Generated JavaScript", [javascriptLanguage, lineNumbers()]),
    };
  }

  get subject(): Subject {
    const { name, executable } = this;
    return executable ? { name, executable } : { name, source: this.editor.text };
  }

  /** Whether a step should be one instruction and not one line. */
  get showsDisassembly(): boolean {
    return this.tabs.selected === "disassembly";
  }

  get breakpoints(): { lines: number[]; addresses: number[] } {
    return {
      lines: this.executable ? [] : breakpointLines(this.editor.view),
      addresses: breakpointLines(this.viewers.disassembly.view).map((line) => this.addresses[line - 1]!),
    };
  }

  moveBreakpoints(lines: readonly number[]): void {
    setBreakpointLines(this.editor.view, lines);
  }

  open(subject: Subject): void {
    this.name = subject.name;
    this.executable = "executable" in subject ? subject.executable : undefined;
    if ("source" in subject) this.editor.load(subject.source);
    this.tabs.offer("source", !this.executable);
    this.invalidate();
    this.tabs.select(this.executable ? "disassembly" : "source");
  }

  /** Marks where a frame stands, in the source and in the disassembly. */
  mark(frame: StackFrame | undefined, kind: Standing = "current"): void {
    this.standing = frame && { frame, kind };
    if (frame && this.tabs.selected === "javascript") this.showCodeOf(frame);
    else this.drawMark();
  }

  showCodeOf({ source }: StackFrame): void {
    this.tabs.select(source ? "source" : "disassembly");
  }

  goTo(place: Place): void {
    this.tabs.select("source");
    this.editor.goTo(place);
  }

  private invalidate(): void {
    this.standing = undefined;
    if (this.fresh.size === 0) return;
    this.fresh = new Set();
    this.addresses = new Int32Array();
    for (const viewer of Object.values(this.viewers)) viewer.show({ text: "" });
    if (this.tabs.selected !== "source") queueMicrotask(() => void this.refresh());
  }

  private drawMark(): void {
    const { frame, kind = "current" } = this.standing ?? {};
    const line = frame?.address === undefined ? 0 : this.addresses.indexOf(frame.address) + 1;
    markLine(this.editor.view, frame?.source?.line, kind);
    markLine(this.viewers.disassembly.view, line || undefined, kind);
  }

  private async refresh(): Promise<void> {
    const { fresh } = this;
    const tab = this.tabs.selected;
    if (tab !== "source" && !fresh.has(tab)) {
      fresh.add(tab);
      const viewer = this.viewers[tab];
      const waiting = setTimeout(() => fresh === this.fresh && viewer.show(WORKING), WORKING_DELAY);
      const listing = await tools
        .call(tab, this.subject)
        .catch(({ message }): Listing => ({ text: "", note: message }));
      clearTimeout(waiting);
      if (fresh !== this.fresh) return;
      viewer.show(listing ?? UNBUILT);
      if (listing?.addresses) this.addresses = listing.addresses;
    }
    this.drawMark();
  }
}
