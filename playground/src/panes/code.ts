/** The source, with the tabs that are made from it. */
import type { Extension } from "@codemirror/state";
import { highlightActiveLineGutter, lineNumbers } from "@codemirror/view";
import { byId, onPress } from "../dom.js";
import { breakpointGutter, markLine, onlyMarks, type Standing } from "../editor/marks.js";
import { relatedLines, showRelated } from "../editor/related-lines.js";
import { type EditorEvents, SourceEditor } from "../editor/source-editor.js";
import { Viewer } from "../editor/viewer.js";
import { LANGUAGES } from "../languages/index.js";
import type { Language } from "../languages/language.js";
import type { Frame } from "../languages/run.js";
import type { CodeMap, Listing, Place, Subject } from "../languages/toolchain.js";
import { lasting } from "../storage.js";
import { Tabs } from "../tabs.js";
import { tools } from "../workers.js";
import { Breakpoints } from "./breakpoints.js";

const DERIVED = ["disassembly", "generated"] as const;
type Derived = (typeof DERIVED)[number];

const BLANK: Listing = { text: "" };
const UNBUILT: Listing = { text: "", note: "The source has errors. They are listed under Problems." };
const WORKING: Listing = { text: "", note: "Working…" };
const WORKING_DELAY = 150;
const BESIDE_KEY = "beside";
/** A narrower window has no room for two columns of code. */
const WIDE = matchMedia("(min-width: 1000px)");

export class CodePane {
  readonly editor: SourceEditor;
  readonly breakpoints: Breakpoints;
  /** Of the program on show. Both are set by `open`. */
  language!: Language;
  name = "";
  private readonly tabs = new Tabs<"source" | Derived>("code-tabs", () => void this.refresh());
  private readonly viewers = { disassembly: new Viewer(byId("disassembly")), generated: new Viewer(byId("generated")) };
  private readonly breakpointGutter: Extension;
  /** The tabs that have been asked for since the program last changed. */
  private fresh = new Set<Derived>();
  private executable: Blob | undefined;
  private map: CodeMap | undefined;
  private standing: { frame: Frame; kind: Standing } | undefined;

  constructor(events: Omit<EditorEvents, "check" | "cursorMoved">) {
    this.editor = new SourceEditor(byId("source"), {
      edited: (update) => {
        this.invalidate();
        events.edited(update);
      },
      check: (source) => tools.call("check", this.language.id, source, this.name),
      checked: (problems) => {
        events.checked(problems);
        if (this.isBeside && !this.fresh.has("disassembly")) void this.refresh();
      },
      cursorMoved: () => this.drawRelated(),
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
    this.breakpointGutter = breakpointGutter((_, row) => this.breakpoints.holdsCode(row), toggled);
    onPress("beside", () => {
      lasting.set(BESIDE_KEY, this.isBeside ? undefined : "on");
      this.tabs.select("source");
    });
    WIDE.addEventListener("change", () => this.tabs.select(this.tabs.selected));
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

  /** Whether the disassembly is on show next to the source. */
  private get isBeside(): boolean {
    return this.tabs.selected === "source" && WIDE.matches && lasting.get(BESIDE_KEY) !== undefined;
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
    byId("beside").title = `Show the ${this.language.listings.disassembly.title} tab beside the source`;
    this.invalidate();
    this.clearListings();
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
    // Beside the source, the old listing stays until typing pauses, so that it does not flicker.
    if (!this.isBeside) this.clearListings();
    if (this.tabs.selected !== "source") queueMicrotask(() => void this.refresh());
  }

  private clearListings(): void {
    for (const tab of DERIVED) this.show(tab, BLANK);
  }

  private drawRelated(): void {
    const { map } = this;
    if (!map || !this.isBeside) return;
    const { cursorLine } = this.editor;
    const rows = Array.from(map.lines.keys()).filter((index) => map.lines[index] === cursorLine);
    showRelated(
      this.viewers.disassembly.view,
      rows.map((index) => index + 1),
    );
  }

  private gutterOf(tab: Derived): Extension {
    if (tab === "generated") return lineNumbers();
    return [this.language.debugger ? this.breakpointGutter : onlyMarks, highlightActiveLineGutter(), relatedLines];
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
    this.viewers[tab].show(listing, title, [syntax, this.gutterOf(tab)]);
    if (tab !== "disassembly") return;
    this.map = listing.map;
    this.breakpoints.listed(listing.map);
  }

  private async refresh(): Promise<void> {
    const { fresh, isBeside } = this;
    const tab = isBeside ? "disassembly" : this.tabs.selected;
    byId("code").classList.toggle("beside", isBeside);
    byId("beside").ariaPressed = String(isBeside);
    if (isBeside) byId("disassembly").hidden = false;
    if (tab !== "source" && !fresh.has(tab)) {
      fresh.add(tab);
      const waiting = setTimeout(() => fresh === this.fresh && !isBeside && this.show(tab, WORKING), WORKING_DELAY);
      const listing = await tools
        .call("listing", this.subject, tab)
        .catch(({ message }): Listing => ({ text: "", note: message }));
      clearTimeout(waiting);
      if (fresh !== this.fresh) return;
      this.show(tab, listing ?? UNBUILT);
      this.drawRelated();
    }
    this.drawMark();
  }
}
