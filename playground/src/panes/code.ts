/** The source, with the tabs that are made from it. */
import type { Extension } from "@codemirror/state";
import { highlightActiveLineGutter, lineNumbers } from "@codemirror/view";
import { byId } from "../dom.js";
import { breakpointGutter, markLine, type Standing } from "../editor/marks.js";
import { type EditorEvents, SourceEditor } from "../editor/source-editor.js";
import { Viewer } from "../editor/viewer.js";
import { LANGUAGES } from "../languages/index.js";
import type { Language } from "../languages/language.js";
import type { Frame } from "../languages/run.js";
import type { CodeMap, Listing, Place, Subject } from "../languages/toolchain.js";
import { Tabs } from "../tabs.js";
import { tools } from "../workers.js";
import { Breakpoints } from "./breakpoints.js";

const DERIVED = ["disassembly", "generated"] as const;
type Derived = (typeof DERIVED)[number];

const BLANK: Listing = { text: "" };
const UNBUILT: Listing = { text: "", note: "The source has errors. They are listed under Problems." };
const WORKING: Listing = { text: "", note: "Working…" };
const WORKING_DELAY = 150;

export class CodePane {
  readonly editor: SourceEditor;
  readonly breakpoints: Breakpoints;
  /** Of the program on show. Both are set by `open`. */
  language!: Language;
  name = "";
  private readonly tabs = new Tabs<"source" | Derived>("code-tabs", () => void this.refresh());
  private readonly viewers = { disassembly: new Viewer(byId("disassembly")), generated: new Viewer(byId("generated")) };
  private readonly gutters: Record<Derived, Extension>;
  /** The tabs that have been asked for since the program last changed. */
  private fresh = new Set<Derived>();
  private executable: Blob | undefined;
  private map: CodeMap | undefined;
  private standing: { frame: Frame; kind: Standing } | undefined;

  constructor(events: Omit<EditorEvents, "check">) {
    this.editor = new SourceEditor(byId("source"), {
      edited: (update) => {
        this.invalidate();
        events.edited(update);
      },
      check: (source) => tools.call("check", this.language.id, source, this.name),
      checked: events.checked,
      breakpointsChanged: () => {
        this.breakpoints.toggledInSource();
        events.breakpointsChanged();
      },
    });
    this.breakpoints = new Breakpoints(this.editor.view, this.viewers.disassembly.view);
    const toggled = (): void => {
      this.breakpoints.toggledInDisassembly();
      events.breakpointsChanged();
    };
    const gutter = breakpointGutter((_, row) => this.breakpoints.holdsCode(row), toggled);
    this.gutters = { disassembly: [gutter, highlightActiveLineGutter()], generated: lineNumbers() };
  }

  get subject(): Subject {
    const { name, executable } = this;
    const language = this.language.id;
    return executable ? { language, name, executable } : { language, name, source: this.editor.text };
  }

  /** Whether a step should be one instruction and not one line. */
  get showsDisassembly(): boolean {
    return this.tabs.selected === "disassembly";
  }

  /** `memento` is the editor's, from when this program was last left. */
  open(subject: Subject, memento?: string): void {
    this.language = LANGUAGES[subject.language];
    this.name = subject.name;
    this.executable = "executable" in subject ? subject.executable : undefined;
    this.editor.load(this.language, "source" in subject ? subject.source : "", memento);
    this.tabs.offer("source", !this.executable);
    for (const tab of DERIVED) {
      const listing = this.language.listings[tab];
      this.tabs.offer(tab, listing !== undefined, listing?.title);
    }
    this.invalidate();
    this.tabs.select(this.executable ? "disassembly" : "source");
  }

  /** Marks where a frame stands, in the source and in the disassembly, and turns to a tab that shows it. */
  mark(frame: Frame | undefined, kind: Standing = "current"): void {
    this.standing = frame && { frame, kind };
    const { selected } = this.tabs;
    const wanted = frame?.line !== undefined ? "source" : frame?.address !== undefined ? "disassembly" : selected;
    if (selected === "disassembly" || selected === wanted) this.drawMark();
    else this.tabs.select(wanted);
  }

  /** Goes to a frame of an error's trace. */
  visit(frame: Frame): void {
    this.mark(frame, "error");
    if (frame.line !== undefined) this.goTo(frame);
  }

  goTo(place: Place): void {
    this.tabs.select("source");
    this.editor.goTo(place);
  }

  private invalidate(): void {
    this.standing = undefined;
    this.map = undefined;
    this.breakpoints.forgetAddresses();
    if (this.fresh.size === 0) return;
    this.fresh = new Set();
    for (const tab of DERIVED) this.show(tab, BLANK);
    if (this.tabs.selected !== "source") queueMicrotask(() => void this.refresh());
  }

  private drawMark(): void {
    const { frame, kind = "current" } = this.standing ?? {};
    markLine(this.editor.view, frame?.line, kind);
    markLine(this.viewers.disassembly.view, frame && this.rowOf(frame), kind);
  }

  /** In the disassembly, from 1. A frame from before an edit has only its line to go by. */
  private rowOf({ address, line }: Frame): number | undefined {
    const { map } = this;
    if (!map) return undefined;
    const index = address !== undefined ? map.addresses.indexOf(address) : line ? map.lines.indexOf(line) : -1;
    return index < 0 ? undefined : index + 1;
  }

  private show(tab: Derived, listing: Listing): void {
    const { title = "", syntax = [] } = this.language.listings[tab] ?? {};
    this.viewers[tab].show(listing, title, [syntax, this.gutters[tab]]);
    if (tab !== "disassembly") return;
    this.map = listing.map;
    this.breakpoints.listed(listing.map);
  }

  private async refresh(): Promise<void> {
    const { fresh } = this;
    const tab = this.tabs.selected;
    if (tab !== "source" && !fresh.has(tab)) {
      fresh.add(tab);
      const waiting = setTimeout(() => fresh === this.fresh && this.show(tab, WORKING), WORKING_DELAY);
      const listing = await tools
        .call("listing", this.subject, tab)
        .catch(({ message }): Listing => ({ text: "", note: message }));
      clearTimeout(waiting);
      if (fresh !== this.fresh) return;
      this.show(tab, listing ?? UNBUILT);
    }
    this.drawMark();
  }
}
